package facts

import (
	"cmp"
	"slices"
	"time"

	"essence/internal/news"
	"essence/summarizer/facts/claim"
)

// point is a report, reduced to what decides its label.
type point struct {
	value news.Value
	gist  claim.Gist // of a worded value
	at    time.Time
	voice int
	echo  bool // a copy that only repeats its original
	turn  claim.Turn
}

func pointOf(v news.Value) point {
	if v.Worded() {
		return point{value: v, gist: claim.GistOf(v.Words)}
	}
	return point{value: v}
}

// equals reports whether two points give the very same value.
func (p point) equals(q point) bool {
	if p.value.Worded() {
		return p.gist.Denied == q.gist.Denied && (p.value.Words == q.value.Words || p.gist.Overlaps(q.gist))
	}
	return p.value.Number == q.value.Number
}

// repeats reports whether p leaves the standing value as it is. To rule out one cause leaves another standing.
func (p point) repeats(standing point) bool {
	switch {
	case !p.value.Known() || !standing.value.Known():
		return false
	case p.value.Worded():
		return p.equals(standing) || p.gist.Denied && !p.gist.Overlaps(standing.gist)
	}
	return agree(p.value, standing.value)
}

// plot orders the reports that share a time, which only a date or nothing at all may give, and makes their points.
func (s *series) plot() {
	support := map[valueKey]int{}
	for _, m := range s.reports {
		support[keyOf(m.Value)]++
	}
	growing := s.running && !inNoOrder(s.reports)
	slices.SortStableFunc(s.reports, func(a, b mention) int {
		switch at := a.source.At(); {
		case !at.Equal(b.source.At()):
			return at.Compare(b.source.At())
		case growing && !at.IsZero():
			return cmp.Compare(a.Value.Number, b.Value.Number)
		}
		return cmp.Compare(support[keyOf(b.Value)], support[keyOf(a.Value)])
	})
	type said struct {
		article news.ArticleID
		value   valueKey
	}
	original := make(map[said]bool, len(s.reports))
	for _, m := range s.reports {
		original[said{m.source.ID, keyOf(m.Value)}] = true
	}
	s.points = make([]point, len(s.reports))
	for i, m := range s.reports {
		p := pointOf(m.Value)
		p.at, p.voice, p.turn, p.echo = m.source.At(), m.source.voice, m.Turn, original[said{m.source.CopyOf, keyOf(m.Value)}]
		s.points[i] = p
	}
}

// unordered reports whether the first and last of some times leave the order of their texts unknown: they are
// missing, or all the one instant that an import gives to undated articles. Midnight stands for a day, in which totals grow.
func unordered(first, last time.Time) bool {
	return first.IsZero() || first.Equal(last) && !first.Equal(first.Truncate(day))
}

func inNoOrder(reports []mention) bool {
	return len(reports) > 0 && unordered(reports[0].source.At(), reports[len(reports)-1].source.At())
}
