package views

import (
	"slices"
	"strings"
	"time"

	"essence/internal/edition"
	"essence/internal/news"
	"essence/internal/store"
	"essence/internal/store/fulltext"
	"essence/summarizer/facts"
)

// SearchForm is a search as it stands in an address.
type SearchForm struct {
	Query           string
	From, To        string // the first and last day
	Before          string // where an earlier part of the same search stopped
	Outlet, Section string
}

// Fields returns the form as names and values in turn, for Links.Path.
func (f SearchForm) Fields() []string {
	return []string{"q", f.Query, "from", f.From, "to", f.To, "before", f.Before, "outlet", f.Outlet, "section", f.Section}
}

func (f SearchForm) filtered() bool { return f.From+f.To+f.Outlet+f.Section != "" }

// Widened returns the same search at any date, and then with no filter at all, where those differ from it.
func (f SearchForm) Widened() []SearchForm {
	anyDate := SearchForm{Query: f.Query, Outlet: f.Outlet, Section: f.Section}
	return slices.Compact([]SearchForm{f, anyDate, {Query: f.Query}})[1:]
}

// relativeTo says in words how a suggested search differs in its filters from the one that found nothing.
func (f SearchForm) relativeTo(tried SearchForm) string {
	switch {
	case f.Query != tried.Query:
		return ""
	case f.Outlet == tried.Outlet && f.Section == tried.Section:
		return "at any date"
	}
	return "with no filters"
}

// Results is one page of a search.
type Results struct {
	Form   SearchForm
	Pasted bool // the query is an article's address

	Answer   *Answer
	Summary  []news.Sentence
	Language string // of the summary

	Stories        []Result
	Total          int // stories on all pages
	Page           int
	HasAnotherPage bool
	Published      []time.Time // of each matching article, newest first

	Stopped time.Time  // how far back the search read, unless that was to the end
	Older   SearchForm // goes on from there

	Suggestions []SearchForm // when nothing was found
}

// Result is a story that a search found.
type Result struct {
	store.Result

	Headline, Snippet fulltext.Marked
}

// Answer is a tracked fact that a search asked for.
type Answer struct {
	Story    news.Story
	Position int
	Fact     news.Fact
	Report   news.Report // the latest that gives its present value
}

// Value writes the fact's present value for readers.
func (a *Answer) Value() string { return facts.Format(a.Fact.Current, a.Fact.Unit) }

// Quote is the sentence that the answer rests on.
func (a *Answer) Quote() news.Sentence {
	return news.Sentence{Citation: a.Report.Citation, Text: a.Report.Quote}
}

func (s Site) searchLink(f SearchForm) string { return s.Path("/search", f.Fields()...) }

func (s Site) resultsPage(r Results) Page {
	page := Page{Title: r.Form.Query, Query: r.Form.Query}
	if !r.Pasted {
		lasting := SearchForm{Query: r.Form.Query, Outlet: r.Form.Outlet, Section: r.Form.Section}
		page.Feed = s.Path("/search.atom", lasting.Fields()...)
	}
	return page
}

// choices lists the different values that the results have, for a filter to suggest.
func (r Results) choices(of func(*Result) string) []string {
	var values []string
	for i := range r.Stories {
		if value := of(&r.Stories[i]); value != "" {
			values = append(values, value)
		}
	}
	slices.SortFunc(values, strings.Compare)
	return slices.Compact(values)
}

func outletOf(r *Result) string  { return r.Article.Outlet.Name }
func sectionOf(r *Result) string { return r.Story.Section }

// bar is some whole days of a histogram.
type bar struct {
	first, last time.Time // when those days begin
	articles    int
	percent     int // of the tallest bar
}

// A histogram has enough bars to read as a chart, and few enough that each can be tapped on a phone.
const leastBars, mostBars = 7, 14

// histogram counts articles, given newest first, by day, or by equal runs of days when there are many.
func (s Site) histogram(published []time.Time) []bar {
	if len(published) < 2 {
		return nil
	}
	start := edition.Midnight(published[len(published)-1].In(s.Location), 0)
	end := edition.Midnight(published[0].In(s.Location), 1)
	if weekAgo := edition.Midnight(end, -leastBars); weekAgo.Before(start) {
		start = weekAgo
	}
	const day = 24 * 60 * 60
	days := int((end.Unix() - start.Unix() + day/2) / day) // some days are an hour short
	width := (days + mostBars - 1) / mostBars

	var bars []bar
	tallest := 0
	for offset := 0; offset < days; offset += width {
		b := bar{first: edition.Midnight(start, offset), last: edition.Midnight(start, min(offset+width, days)-1)}
		for next := edition.Midnight(b.last, 1); len(published) > 0 && published[len(published)-1].Before(next); b.articles++ {
			published = published[:len(published)-1]
		}
		bars, tallest = append(bars, b), max(tallest, b.articles)
	}
	for i := range bars {
		bars[i].percent = (100*bars[i].articles + tallest - 1) / tallest
	}
	return bars
}

func (s Site) barLabel(b bar) string {
	days := s.Date(b.first)
	if !b.last.Equal(b.first) {
		days += " to " + s.Date(b.last)
	}
	return days + ": " + Count(b.articles, "article", "articles")
}

func (s Site) barLink(f SearchForm, b bar) string {
	f.From, f.To, f.Before = b.first.Format(time.DateOnly), b.last.Format(time.DateOnly), ""
	return s.searchLink(f)
}
