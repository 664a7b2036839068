package summarizer

import (
	"cmp"
	"slices"

	"essence/internal/text"
)

// subsumed is the share of a sentence's weight that another must hold to say the same or more.
const subsumed = 0.6

// alsoIn names the other independent outlets that say what w says, in the order in which they said it.
func (p *pool) alsoIn(w *wording) []string {
	var outlets []string
	credited := map[string]bool{w.source.outlet(): true, "": true}
	for _, s := range p.sentences {
		outlet := s.source.Outlet
		if s.source != w.source && s.subsumes(w.sentence) && !credited[s.source.outlet()] {
			credited[s.source.outlet()] = true
			outlets = append(outlets, cmp.Or(outlet.Name, outlet.Site))
		}
	}
	return outlets
}

// subsumes reports whether s has most of other's content and all its figures, and agrees on whether it is denied.
func (s *sentence) subsumes(other *sentence) bool {
	if _, share, _ := other.vector.compare(s.vector); share < subsumed || s.cues&negation != other.cues&negation {
		return false
	}
	for i, t := range other.tokens {
		if other.isFigure(i) && !slices.ContainsFunc(s.tokens, func(own text.Token) bool { return own.Term == t.Term }) {
			return false
		}
	}
	return true
}

// isFigure reports whether the i-th token is a number other than the day of a date.
func (s *sentence) isFigure(i int) bool {
	return s.has(i, numeral) || s.tokens[i].Is(text.Number) && !s.has(i-1, month|weekday) && !s.has(i+1, month)
}
