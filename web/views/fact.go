package views

import (
	"slices"

	"essence/internal/news"
	"essence/summarizer/facts"
	"essence/web/charts"
)

// Fact is a fact with its place in the story, which links to it use.
type Fact struct {
	news.Fact

	Position int
	Abridged bool // some earlier reports that changed nothing may be left out
}

func (f Fact) rowAnchor(report int) string { return factAnchor(f.Position) + "-" + digits(report+1) }

// moved reports whether outlets ever gave a second value.
func (f Fact) moved() bool {
	return slices.ContainsFunc(f.Reports, func(r news.Report) bool { return r.Change == news.Revises || r.Change == news.Conflicts })
}

func (f Fact) worded() bool {
	return slices.ContainsFunc(f.Reports, func(r news.Report) bool { return r.Value.Worded() })
}

// outlets names those that reported the fact. As everywhere, a copy is not another voice.
func (f Fact) outlets() []string {
	var names []string
	for _, r := range f.Reports {
		if (r.CopyOf == 0 || names == nil) && !slices.Contains(names, r.Source) {
			names = append(names, r.Source)
		}
	}
	return names
}

func (s Site) chart(f Fact) charts.Fact {
	chart := charts.Fact{Title: facts.Finding(f.Fact), Zone: s.Location}
	for i, r := range f.Reports {
		if r.Value.Known() {
			label := facts.Format(r.Value, f.Unit) + ": " + r.Source + ", " + s.Moment(r.At)
			chart.Points = append(chart.Points, charts.Point{Report: r, Link: "#" + f.rowAnchor(i), Label: label})
		}
	}
	return chart
}

// span writes the days that a fact's reports cover, and their time zone.
func (s Site) span(f Fact) string {
	first, last := f.Reports[0].At, f.Reports[len(f.Reports)-1].At
	if s.Date(first) == s.Date(last) {
		return s.Date(last) + ", " + s.zone(last)
	}
	return s.Date(first) + " to " + s.Date(last) + ", " + s.zone(last)
}

var changeNames = map[news.Change]string{
	news.First: "first report", news.Confirms: "confirms", news.Revises: "revises", news.Conflicts: "conflicts", news.Stale: "out of date",
}
