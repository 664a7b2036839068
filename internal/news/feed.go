package news

import "time"

// FeedID identifies a feed.
type FeedID int64

// Feed is an address that lists articles: a real feed, a news sitemap or a section page.
type Feed struct {
	ID      FeedID
	URL     string // may hold credentials, so never log or show it as it is
	Title   string
	Section string
	IsPage  bool // a web page followed by its article links; otherwise HTML here is a fault

	ETag         string
	LastModified string
	LastFullPoll time.Time // the last answer that was not 304

	Interval    time.Duration // between polls while it works; zero until the first
	NextPoll    time.Time
	LastSuccess time.Time
	LastError   string // in plain words; empty after a success
	Failures    int    // in a row
	Paused      bool   // by the operator
	Retired     bool   // by the publisher, with 410 Gone
}

// Entry is what a feed says about one article.
type Entry struct {
	URL        string    `json:"url"`
	GUID       string    `json:"guid,omitempty"` // empty unless it is unique within the feed
	Title      string    `json:"title,omitempty"`
	Text       string    `json:"text,omitempty"` // plain text: a teaser or the whole article
	Published  time.Time `json:"published,omitzero"`
	Updated    time.Time `json:"updated,omitzero"`
	VagueZone  bool      `json:"vague_zone,omitempty"` // Published has no zone, or one with several meanings
	Language   string    `json:"language,omitempty"`
	Author     string    `json:"author,omitempty"`
	Categories []string  `json:"categories,omitempty"`
	Image      string    `json:"image,omitempty"`

	// An aggregator's <source>: the outlet behind a link that cannot be followed.
	SourceName string `json:"source_name,omitempty"`
	SourceURL  string `json:"source_url,omitempty"`
}

// Picture is a small re-encoded copy of an article's lead image.
type Picture struct {
	JPEG          []byte
	Width, Height int
}
