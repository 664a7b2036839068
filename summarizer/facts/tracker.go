// Package facts follows the figures and worded facts of a story across outlets and time.
//
// Package claim reads each text. This package picks each text's own figure for a measure, joins
// the claims about one thing into a series, labels each report against the value standing at
// its time, and keeps the few series that are worth a reader's attention. It reads English only.
package facts

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"essence/internal/news"
	"essence/internal/text"
	"essence/summarizer/facts/claim"
)

// Version changes when the same texts would give other facts.
const Version = 4

// Most is the most facts that a story shows.
const Most = 10

// Tracker holds one story's series. It does not change after Read, so goroutines may share it.
type Tracker struct {
	sources []*source // in time order
	series  []*series
}

// Read extracts the claims of a story's documents, which are every revision of every member with copies marked.
func Read(docs []*text.Document) *Tracker {
	t := &Tracker{}
	var reader claim.Reader
	for _, d := range docs {
		if d.Language == "en" && !d.Kind.Commentary() {
			t.sources = append(t.sources, &source{Document: d, Reading: reader.Read(d)})
		}
	}
	slices.SortStableFunc(t.sources, func(a, b *source) int {
		return cmp.Or(a.At().Compare(b.At()), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Revision, b.Revision))
	})
	numberSources(t.sources)
	t.series = slices.Concat(casualtySeries(t.sources), openSeries(t.sources), wordedSeries(t.sources))
	for _, s := range t.series {
		s.keepOneEvent()
		s.keepComparable()
		s.plot()
		s.dropLoneAsides()
	}
	return t
}

// upTo returns how many of n things in time order are no later than asOf. A zero asOf sets no limit.
func upTo(asOf time.Time, n int, at func(int) time.Time) int {
	if asOf.IsZero() {
		return n
	}
	return sort.Search(n, func(i int) bool { return at(i).After(asOf) })
}

// Facts returns the story's facts from the texts up to asOf, the most important first. A zero asOf sets no limit.
func (t *Tracker) Facts(asOf time.Time) []news.Fact {
	var facts []news.Fact
	for _, s := range t.shown(asOf) {
		f := news.Fact{
			Measure: s.measure, Label: s.label, Unit: s.unit, Current: s.current, Disputed: s.disputed,
			Reports: make([]news.Report, len(s.changes)),
		}
		for i, change := range s.changes {
			m := s.reports[i]
			citation, quote := m.cite()
			f.Reports[i] = news.Report{
				Citation: citation, Value: m.Value, Change: change, CopyOf: m.source.CopyOf, Quote: quote, Speaker: m.Speaker,
			}
		}
		facts = append(facts, f)
	}
	return facts
}

// Outdated returns every sentence and headline up to asOf that gives a replaced or outvoted
// value of a shown fact as current, and does not give the current one too.
func (t *Tracker) Outdated(asOf time.Time) []news.Citation {
	type place struct {
		source   *source
		sentence int
	}
	var outdated []news.Citation
	listed := map[place]bool{}
	for _, s := range t.shown(asOf) {
		if len(s.beaten) == 0 {
			continue
		}
		current := pointOf(s.current)
		mentions := s.mentions[:upTo(asOf, len(s.mentions), func(i int) time.Time { return s.mentions[i].source.At() })]
		upToDate := map[place]bool{}
		for _, m := range mentions {
			if pointOf(m.Value).repeats(current) {
				upToDate[place{m.source, m.Sentence}] = true
			}
		}
		for _, m := range mentions {
			if at := (place{m.source, m.Sentence}); s.beaten[keyOf(m.Value)] && !upToDate[at] && !listed[at] {
				citation, _ := m.cite()
				outdated, listed[at] = append(outdated, citation), true
			}
		}
	}
	return outdated
}
