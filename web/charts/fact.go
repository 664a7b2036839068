package charts

import (
	"math"
	"slices"
	"time"

	"essence/internal/news"
)

const (
	plotTop    = 14.0
	plotBottom = 184.0
	axisHeight = 26.0
	laneHeight = 44.0
	mostLanes  = 12
)

// Point is a report with a figure, and what the page says about it.
type Point struct {
	news.Report

	Link  string // to its row in the table
	Label string
}

// Fact is the chart of one figure over time.
type Fact struct {
	Title  string
	Points []Point // in time order; at least one
	Zone   *time.Location
}

type dot struct {
	Point

	x, y  float64
	shown string // its figure, where that is written beside it
}

// step is a stretch during which one value stood, and the rise or fall to the next.
type step struct{ from, to, y, next float64 }

type stepPlot struct {
	values, times []tick
	steps         []step
	dots          []dot
	last          tick
}

func (f Fact) timeScale() timeScale {
	return newTimeScale(f.Points[0].At, f.Points[len(f.Points)-1].At, f.Zone)
}

// simultaneous reports whether time cannot tell the reports apart, as when none came with a date.
func (f Fact) simultaneous() bool {
	return f.Points[len(f.Points)-1].At.Sub(f.Points[0].At) < time.Minute
}

// x places the i-th report: by its time or, failing that, by its turn.
func (f Fact) x(i int) float64 {
	if f.simultaneous() {
		return 4 + 90*float64(i)/float64(max(len(f.Points)-1, 1))
	}
	return f.timeScale().x(f.Points[i].At)
}

func (f Fact) timeTicks() []tick {
	if f.simultaneous() {
		return []tick{{50, "in order of arrival"}}
	}
	return f.timeScale().ticks()
}

func (f Fact) stepPlot() stepPlot {
	least, most, whole := 0.0, 0.0, true
	for _, p := range f.Points {
		least, most = min(least, p.Value.Number), max(most, p.Value.Number)
		whole = whole && p.Value.Number == math.Trunc(p.Value.Number)
	}
	up := newValueScale(least, most, whole)
	plot := stepPlot{values: up.ticks(), times: f.timeTicks()}
	for i, p := range f.Points {
		d := dot{Point: p, x: f.x(i), y: up.y(p.Value.Number)}
		plot.dots = append(plot.dots, d)
		if p.Change != news.First && p.Change != news.Revises {
			continue
		}
		if n := len(plot.steps); n > 0 {
			plot.steps[n-1].to, plot.steps[n-1].next = d.x, d.y
		}
		plot.steps = append(plot.steps, step{from: d.x, to: 100, y: d.y, next: d.y})
		plot.last = tick{d.y, brief(p.Value)}
	}
	return plot
}

type lane struct {
	y    float64
	dots []dot
}

func (l lane) name() string {
	if slices.ContainsFunc(l.dots, func(d dot) bool { return d.CopyOf == 0 }) {
		return l.dots[0].Source
	}
	return l.dots[0].Source + " (a copy)"
}

// lanes gives one to each of the first outlets to report.
func (f Fact) lanes() []lane {
	const labelWidth = 13 // percent of a phone's width
	var lanes []lane
	for n, p := range f.Points {
		i := slices.IndexFunc(lanes, func(l lane) bool { return l.dots[0].Site == p.Site })
		if i < 0 {
			if i = len(lanes); i == mostLanes {
				continue
			}
			lanes = append(lanes, lane{y: float64(i)*laneHeight + 30})
		}
		lanes[i].dots = append(lanes[i].dots, dot{Point: p, x: f.x(n), y: lanes[i].y})
	}
	for _, l := range lanes {
		for i := range l.dots {
			if d := &l.dots[i]; i == len(l.dots)-1 || l.dots[i+1].x-d.x >= labelWidth {
				d.shown = brief(d.Value)
			}
		}
	}
	return lanes
}

// revisions are the moments at which the standing value was replaced.
func (f Fact) revisions() []float64 {
	var xs []float64
	for i, p := range f.Points {
		if p.Change == news.Revises {
			xs = append(xs, f.x(i))
		}
	}
	return xs
}

var boundSigns = map[news.Bound]string{news.AtLeast: "≥", news.AtMost: "≤", news.About: "~"}

func brief(v news.Value) string {
	if v.Bound == news.Range {
		return compact(v.Number) + "+"
	}
	return boundSigns[v.Bound] + compact(v.Number)
}

func hollow(r news.Report) bool { return r.Value.Bound == news.About || r.Value.Bound == news.Range }

func apart(r news.Report) bool { return r.Change == news.Conflicts || r.Change == news.Stale }

// whisker is the length of the tick that points to where the true figure may lie.
func whisker(r news.Report) float64 {
	switch r.Value.Bound {
	case news.AtLeast, news.Range:
		return -11
	case news.AtMost:
		return 11
	}
	return 0
}

type legendEntry struct {
	sample  news.Report
	meaning string
}

// legend explains the kinds of dot that this chart has.
func (f Fact) legend() []legendEntry {
	entries := []legendEntry{{meaning: "a report"}}
	explain := func(sample news.Report, meaning string, like func(news.Report) bool) {
		if slices.ContainsFunc(f.Points, func(p Point) bool { return like(p.Report) }) {
			entries = append(entries, legendEntry{sample, meaning})
		}
	}
	bounded := func(b news.Bound, meaning string) {
		explain(news.Report{Value: news.Value{Bound: b}}, meaning, func(r news.Report) bool { return r.Value.Bound == b })
	}
	explain(news.Report{Change: news.Revises}, "a new figure", func(r news.Report) bool { return r.Change == news.Revises })
	bounded(news.About, "about")
	bounded(news.AtLeast, "at least")
	bounded(news.AtMost, "at most")
	bounded(news.Range, "foot of a range")
	explain(news.Report{Change: news.Conflicts}, "conflicting or stale", apart)
	return entries
}
