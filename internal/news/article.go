// Package news is the vocabulary that every stage shares. It imports nothing of ours.
package news

import "time"

// ArticleID identifies an article. The file commands number articles from 1 in input order.
type ArticleID int64

// MaxText is the most bytes of text in one article: about 150,000 words.
const MaxText = 1 << 20

// Kind says what sort of piece an article is.
type Kind string

// The kinds of article. Plain reporting is the zero value.
const (
	Reporting Kind = ""
	Opinion   Kind = "opinion"
	Sponsored Kind = "sponsored"
	LiveBlog  Kind = "live"
	Gallery   Kind = "gallery"
	Index     Kind = "index"
)

// Commentary reports whether the piece argues or sells rather than reports.
func (k Kind) Commentary() bool { return k == Opinion || k == Sponsored }

// Sprawling reports whether only the headline and opening say what the page is about.
func (k Kind) Sprawling() bool { return k == LiveBlog || k == Gallery || k == Index }

// Article is one text of one article. An edited article has several, which share an ID.
type Article struct {
	ID       ArticleID
	Revision int // counts from 1
	Story    StoryID
	URL      string
	Outlet   Outlet

	Title    string
	Text     string // plain text, with a blank line between paragraphs
	Language string // ISO 639 code in lower case; empty when unknown

	Published time.Time // zero when unknown, which only the file commands allow
	Edited    time.Time // when this revision was seen; zero for the first

	Kind    Kind
	Partial bool // the page could not be had, so Text is the feed's teaser
	Author  string
	Section string
	Image   string // address of the lead picture

	CopyOf      ArticleID // the earlier article that this one nearly repeats, or 0
	Pinned      bool      // the operator chose its story
	Vector      string    // what the clusterer keeps of it; set only where a story is to be described
	TextDropped bool      // retention has left only the sentences that summaries quote
}

// At is the text's news time: publication for a first text, and when we saw it for an edit.
func (a *Article) At() time.Time {
	if a.Edited.IsZero() {
		return a.Published
	}
	return a.Edited
}

// Ref names this text.
func (a *Article) Ref() Ref { return Ref{Article: a.ID, Revision: a.Revision} }

// Ref names one text of one article.
type Ref struct {
	Article  ArticleID `json:"article"`
	Revision int       `json:"revision"`
}

// Citation is a stretch of one text, with what a reader needs to credit and find it.
type Citation struct {
	Ref

	Start  int       `json:"start"` // byte offsets into the text, or into the title when Title is set
	End    int       `json:"end"`
	Title  bool      `json:"title,omitempty"`
	Site   string    `json:"site"`
	Source string    `json:"source"`
	URL    string    `json:"url"`
	At     time.Time `json:"at,omitzero"`
}

// Cite credits bytes start to end of the text to this article.
func (a *Article) Cite(start, end int) Citation {
	return Citation{
		Ref: a.Ref(), Start: start, End: end,
		Site: a.Outlet.Site, Source: a.Outlet.Name, URL: a.URL, At: a.At(),
	}
}

// CiteTitle credits the whole headline to this article.
func (a *Article) CiteTitle() Citation {
	c := a.Cite(0, len(a.Title))
	c.Title = true
	return c
}
