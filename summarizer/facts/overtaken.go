package facts

import (
	"slices"

	"essence/summarizer/facts/claim"
)

// isOvertaken reports whether a story has moved on from a figure that few texts gave and none changed: to the next month's,
// or to another in a later headline. Its label could not tell a reader which is meant.
func (s standing) isOvertaken(a attention, sources []*source) bool {
	const few = 3 // articles
	if s.kind != open || s.unit == claim.People || s.revised > 0 || s.disputed || a.articles > few {
		return false
	}
	last := s.reports[len(s.changes)-1].source
	if s.isPeriodic() && sources[len(sources)-1].At().Sub(last.At()) > 7*day {
		return true
	}
	return slices.ContainsFunc(sources[last.place:], func(src *source) bool {
		return src.At().After(s.reports[0].source.At()) && s.isRivalledInHeadline(src)
	})
}

// isRivalledInHeadline reports whether a text's headline has figures that could be taken for the fact, and none is its value.
func (s standing) isRivalledInHeadline(src *source) (rivalled bool) {
	for _, c := range src.Claims {
		if c.Sentence == claim.Headline && c.Unit == s.unit && (c.Topic == "" || c.Topic == s.topic) {
			if agree(c.Value, s.current) {
				return false
			}
			rivalled = true
		}
	}
	return rivalled
}
