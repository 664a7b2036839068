package views

import (
	"net/url"
	"slices"
	"time"

	"essence/internal/news"
	"essence/summarizer"
	"essence/web/charts"
	"essence/web/worddiff"
)

// Story is a story's page, as it stands or as it stood.
type Story struct {
	news.Story

	Choices Choices
	Version news.SummaryID // set on a version's permanent page

	Sentences []news.Sentence
	ReadFrom  int  // how many articles a tailored summary had to be limited to, or 0
	Sealed    bool // retention has dropped the text, so no summary can be tailored
	Facts     []Fact

	Versions  []news.Summary // oldest first
	Preceding *news.Summary  // the version before those, if there is one
	History   []Difference   // of those versions
	Absorbed  []news.Summary // the last versions of stories merged into this one
	Corrected map[Quotation]bool

	Sources        []Source // one page of them
	HasMoreSources bool
	RelatedStories []news.Story
	Tree           *Tree // nil until asked for
}

// Choices are what a reader asked of a story's page. The zero value is the plain page.
type Choices struct {
	Length   string // "short", "long", or empty for medium
	Method   string // empty for the default
	AsOf     time.Time
	Articles []news.ArticleID
	Tree     bool
	Page     int // of the sources, counting from 1
}

// MinuteLayout is how browsers write the value of a date-and-time field.
const MinuteLayout = "2006-01-02T15:04"

// Source is an article with its copies and its edits.
type Source struct {
	news.Article

	Copies []news.Article
	Edits  []Edit
}

// Edit is the difference between two texts of an article.
type Edit struct {
	At              time.Time
	Headline, Hunks []worddiff.Hunk
	More            int
}

// Quotation identifies a summary's sentence in its source.
type Quotation struct {
	news.Ref

	Start int
}

// QuotationOf returns the identity of a sentence.
func QuotationOf(line news.Sentence) Quotation { return Quotation{line.Ref, line.Start} }

// Tree is a dendrogram with its articles.
type Tree struct {
	charts.Tree

	Articles []news.Article // one for each leaf, in order
}

func (s Site) minute(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.In(s.Location).Format(MinuteLayout)
}

// query writes the choices as names and values in turn.
func (s Site) query(c Choices) []string {
	query := []string{"length", c.Length, "method", c.Method, "at", s.minute(c.AsOf)}
	for _, id := range c.Articles {
		query = append(query, "article", digits(id))
	}
	return query
}

func (p Story) route() string { return "/story/" + digits(p.ID) }

func (s Site) lengthLink(p Story, length string) string {
	p.Choices.Length = length
	return s.Path(p.route(), s.query(p.Choices)...)
}

func (s Site) treeLink(p Story) string {
	return s.Path(p.route(), append(s.query(p.Choices), "tree", "1")...) + "#tree"
}

func (s Site) sourcePages(p Story) (previous, next string) {
	previous, next = s.pagerLinks(p.Choices.Page, p.HasMoreSources, p.route(), s.query(p.Choices)...)
	anchored := func(link string) string {
		if link == "" {
			return ""
		}
		return link + "#sources"
	}
	return anchored(previous), anchored(next)
}

// since returns the earliest of the latest versions that all hold a sentence, or 0 if the latest does not.
func (p Story) since(line news.Sentence) (first news.SummaryID) {
	for _, v := range slices.Backward(p.Versions) {
		if !slices.ContainsFunc(v.Sentences, func(held news.Sentence) bool { return held.Text == line.Text }) {
			return first
		}
		first = v.ID
	}
	if p.Preceding != nil {
		return min(first, p.Preceding.ID)
	}
	return first
}

func (p Story) latestVersion() news.SummaryID {
	if len(p.Versions) == 0 {
		return 0
	}
	return p.Versions[len(p.Versions)-1].ID
}

// methodNames are the summarizer's methods as readers see them.
var methodNames = map[summarizer.Method]string{
	summarizer.Coverage:          "Coverage (the default)",
	summarizer.LexRank:           "LexRank",
	summarizer.ContinuousLexRank: "Continuous LexRank",
	summarizer.Degree:            "Degree centrality",
	summarizer.Centroid:          "Centroid",
	summarizer.CLASSY:            "CLASSY",
	summarizer.SumBasic:          "SumBasic",
	summarizer.Lead:              "Lead sentences",
}

// foldSources sets aside the middle of a long list, which leaves how the story began and where it stands.
func (p Story) foldSources() (first, folded, last []Source) {
	const head, tail, leastFolded = 4, 8, 5
	n := len(p.Sources)
	if n < head+leastFolded+tail || len(p.Choices.Articles) > 0 {
		return p.Sources, nil, nil
	}
	return p.Sources[:head], p.Sources[head : n-tail], p.Sources[n-tail:]
}

var kindNames = map[news.Kind]string{
	news.Opinion: "opinion", news.Sponsored: "sponsored", news.LiveBlog: "live blog", news.Gallery: "gallery", news.Index: "index page",
}

func times(n int) string {
	if n == 1 {
		return "once"
	}
	return Grouped(n) + " times"
}

// titleOf gives an untitled article something to be linked by.
func titleOf(a news.Article) string {
	if address, err := url.Parse(a.URL); a.Title == "" && err == nil {
		return address.Host + address.Path
	}
	return a.Title
}
