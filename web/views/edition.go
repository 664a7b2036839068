package views

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"essence/internal/edition"
	"essence/internal/news"
	"essence/internal/store"
)

// Edition is a front page: the latest, a past day's or a week's.
type Edition struct {
	edition.Edition

	Route   string // of this edition, such as "/day/2026-04-16"
	Week    bool
	Section string
	Crawl   store.CrawlStatus

	Earlier, Later time.Time // the last days of the neighbouring editions; zero if there is none
	Features       []Feature // the first is the lead
	Briefs         []edition.Item
	Page           int // counts from 1
	HasAnotherPage bool
}

// Feature is a story with a full slot.
type Feature struct {
	edition.Item

	Picture store.Illustration // zero if it has none
	Others  []news.Article     // other outlets' headlines
}

// stallAfter is how long a poll may be overdue, with none succeeding, before readers are told.
const stallAfter = 30 * time.Minute

func (s Site) stalled(c store.CrawlStatus) bool {
	since := s.Now().Add(-stallAfter)
	return c.Feeds > 0 && c.LastSuccess.Before(since) && (c.NextDue.Before(since) || c.Failing == c.Feeds)
}

func (s Site) editionTitle(e Edition) string {
	layout := "Monday, 2 January 2006"
	if e.Week {
		layout = "The week to 2 January 2006"
	}
	title := e.To.In(s.Location).Format(layout)
	if e.Section != "" {
		return capitalized(e.Section) + ": " + title
	}
	return title
}

func (s Site) editionPage(e Edition) Page {
	return Page{Title: s.editionTitle(e), Route: e.Route, Feed: s.Path("/feed.atom", "section", e.Section), Wide: true}
}

// neighbour links to the edition of the same kind and section that ends on another day.
func (s Site) neighbour(e Edition, last time.Time) string {
	route := "/day/"
	if e.Week {
		route = "/week/"
	}
	return s.Path(route+last.Format(time.DateOnly), "section", e.Section)
}

// pagerLinks returns the links to the pages around the given one, for Pager.
func (s Site) pagerLinks(page int, hasNext bool, route string, query ...string) (previous, next string) {
	link := func(n int) string {
		if n == 1 {
			return s.Path(route, query...)
		}
		return s.Path(route, append(slices.Clip(query), "page", digits(n))...)
	}
	if page > 1 {
		previous = link(page - 1)
	}
	if hasNext {
		next = link(page + 1)
	}
	return previous, next
}

// changes lists the facts that moved in the page's stories, the latest first.
func (e Edition) changes() []ChangedFact {
	const most, mostEach = 7, 2
	var all []ChangedFact
	for _, it := range e.Items {
		for _, c := range it.Changes[:min(mostEach, len(it.Changes))] {
			all = append(all, ChangedFact{c, it.Story})
		}
	}
	all = all[:min(most, len(all))]
	slices.SortStableFunc(all, func(a, b ChangedFact) int { return b.To.At.Compare(a.To.At) })
	return all
}

// outletsOf names a story's outlets: the headline's, then the others in the order that they reported. Copies do not count.
func outletsOf(it edition.Item) []string {
	names := []string{it.Story.Headline.Source}
	seen := map[string]bool{it.Story.Headline.Site: true}
	for _, p := range it.Coverage {
		if !p.Copy && !seen[p.Outlet.Site] {
			seen[p.Outlet.Site] = true
			names = append(names, p.Outlet.Name)
		}
	}
	return names
}

// byline writes "Northgate Wire, Valley Post +7".
func byline(outlets []string) string {
	const named = 2
	if len(outlets) <= named {
		return strings.Join(outlets, ", ")
	}
	return strings.Join(outlets[:named], ", ") + " +" + digits(len(outlets)-named)
}

// soleOutlet names the outlet of a story that has only one, so that muting it hides the story.
func soleOutlet(it edition.Item) string {
	if outlets := outletsOf(it); len(outlets) == 1 {
		return outlets[0]
	}
	return ""
}

func publicationTimes(pieces []store.Piece) []time.Time {
	times := make([]time.Time, len(pieces))
	for i, p := range pieces {
		times[i] = p.Published
	}
	return times
}

// opening returns the first sentences that are new. A story that returns only for a changed figure quotes that.
func opening(it edition.Item, most int) []news.Sentence {
	if len(it.Fresh) == 0 && len(it.Changes) > 0 {
		report := it.Changes[0].To
		return []news.Sentence{{Citation: report.Citation, Text: report.Quote}}
	}
	return it.Fresh[:min(most, len(it.Fresh))]
}

func capitalized(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	return strings.ToTitle(s[:size]) + s[size:]
}
