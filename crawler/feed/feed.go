// Package feed reads the documents that list articles: RSS, Atom, JSON Feed, news sitemaps and section pages.
package feed

import (
	"bytes"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/mmcdole/gofeed"
	"github.com/mmcdole/gofeed/atom"
	"github.com/mmcdole/gofeed/json"
	"github.com/mmcdole/gofeed/rss"

	"essence/crawler/internal/plain"
	"essence/crawler/internal/xmltext"
	"essence/internal/news"
)

// Limits on one feed.
const (
	MaxBytes   = 16 << 20
	MaxEntries = 5000 // past which the newest are kept
	MaxDepth   = 200  // of nested elements
)

// What a document may be instead of a feed.
var (
	ErrWebPage = errors.New("this is a web page, not a feed")
	ErrNotFeed = errors.New("this is not an RSS, Atom or JSON feed, nor a news sitemap")
	ErrEmpty   = errors.New("the document is empty")
)

// Feed is what one document lists, in its own order.
type Feed struct {
	Title   string
	Entries []news.Entry
	TTL     time.Duration // how long the publisher asks us to wait between polls, if it says
}

// Parse reads a feed or a news sitemap, keeping the good items of a damaged one. Relative links are
// resolved against base, which may be nil. An item without an http or https link is left out.
func Parse(body []byte, contentType string, base *url.URL) (Feed, error) {
	if len(body) > MaxBytes {
		return Feed{}, fmt.Errorf("the feed is larger than %d MB", MaxBytes>>20)
	}
	document, err := xmltext.Decode(body, contentType)
	if err != nil {
		return Feed{}, err
	}
	var feed Feed
	switch document = bytes.TrimSpace(document); {
	case len(document) == 0:
		err = ErrEmpty
	case document[0] == '{':
		feed, err = parseJSON(document, base)
	default:
		feed, err = parseXML(document, base)
	}
	if err != nil {
		return Feed{}, err
	}
	feed.Entries = newest(feed.Entries, MaxEntries)
	dropSharedGUIDs(feed.Entries)
	return feed, nil
}

func parseXML(document []byte, base *url.URL) (Feed, error) {
	root, mended, err := mend(document)
	switch {
	case err != nil:
		return Feed{}, err
	case root == "feed":
		return parseAtom(mended, base)
	case root == "urlset":
		return parseSitemap(mended, base)
	case root == "sitemapindex":
		return Feed{}, parseSitemapIndex(mended, base)
	default:
		return parseRSS(mended, base)
	}
}

func parseRSS(document []byte, base *url.URL) (Feed, error) {
	original, err := new(rss.Parser).Parse(bytes.NewReader(document))
	if err != nil {
		return Feed{}, damaged(err)
	}
	feed, err := translate(&gofeed.DefaultRSSTranslator{DisableContentImageScan: true}, original, base,
		func(i int, entry *news.Entry) {
			if source := original.Items[i].Source; source != nil {
				entry.SourceName, entry.SourceURL = plain.Line(source.Title, plain.MaxName), plain.Link(nil, source.URL)
			}
		})
	if minutes, err := strconv.ParseUint(original.TTL, 10, 16); err == nil {
		feed.TTL = time.Duration(minutes) * time.Minute
	}
	return feed, err
}

func parseAtom(document []byte, base *url.URL) (Feed, error) {
	original, err := new(atom.Parser).Parse(bytes.NewReader(document))
	if err != nil {
		return Feed{}, damaged(err)
	}
	return translate(&gofeed.DefaultAtomTranslator{}, original, base, func(i int, entry *news.Entry) {
		if source := original.Entries[i].Source; source != nil && len(source.Links) > 0 {
			entry.SourceName, entry.SourceURL = plain.Line(source.Title, plain.MaxName), plain.Link(nil, source.Links[0].Href)
		}
	})
}

func parseJSON(document []byte, base *url.URL) (Feed, error) {
	original, err := new(json.Parser).Parse(bytes.NewReader(document))
	if err != nil {
		if original, err = salvageJSON(document, err); err != nil {
			return Feed{}, damaged(err)
		}
	}
	if original.Version == "" && original.Items == nil {
		return Feed{}, ErrNotFeed
	}
	original.Items = slices.DeleteFunc(original.Items, func(item *json.Item) bool { return item == nil })
	for _, item := range original.Items {
		item.Authors = slices.DeleteFunc(item.Authors, func(a *json.Author) bool { return a == nil })
		if item.ContentHTML == "" {
			item.ContentHTML = textAsHTML.Replace(item.ContentText)
		}
	}
	original.Authors = nil // unused, and gofeed would follow a null in it
	return translate(&gofeed.DefaultJSONTranslator{}, original, base, func(int, *news.Entry) {})
}

// translate turns a parsed document into entries. amend adds what gofeed's common form leaves out.
func translate(translator gofeed.Translator, original any, base *url.URL, amend func(item int, entry *news.Entry)) (Feed, error) {
	common, err := translator.Translate(original)
	if err != nil {
		return Feed{}, damaged(err)
	}
	base = linkBase(common, base)
	feed := Feed{Title: headline(common.Title), Entries: make([]news.Entry, 0, len(common.Items))}
	for i, item := range common.Items {
		if entry := entryOf(item, base); entry.URL != "" {
			entry.Language = plain.Line(common.Language, plain.MaxName)
			amend(i, &entry)
			feed.Entries = append(feed.Entries, entry)
		}
	}
	return feed, nil
}

// linkBase is the feed's own address or, when the feed is a file or is hosted elsewhere, that of its site.
func linkBase(feed *gofeed.Feed, address *url.URL) *url.URL {
	for _, link := range []string{feed.Link, feed.FeedLink} {
		if link = plain.Link(address, link); link == "" {
			continue
		}
		if address != nil && news.SiteOf(link) == news.SiteOf(address.String()) {
			break
		}
		if site, err := url.Parse(link); err == nil {
			return site
		}
	}
	return address
}

func damaged(err error) error {
	return fmt.Errorf("the feed is damaged: %s", plain.Line(err.Error(), plain.MaxName))
}

// newest keeps the latest entries, in their order.
func newest(entries []news.Entry, limit int) []news.Entry {
	if len(entries) <= limit {
		return entries
	}
	order := make([]int, len(entries))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return entries[b].Published.Compare(entries[a].Published) })
	slices.Sort(order[:limit])
	kept := make([]news.Entry, limit)
	for i := range kept {
		kept[i] = entries[order[i]]
	}
	return kept
}

// dropSharedGUIDs clears the GUIDs that identify nothing, because several items have them.
func dropSharedGUIDs(entries []news.Entry) {
	uses := make(map[string]int, len(entries))
	for i := range entries {
		uses[entries[i].GUID]++
	}
	for i := range entries {
		if uses[entries[i].GUID] > 1 {
			entries[i].GUID = ""
		}
	}
}
