package claim

import (
	"strings"

	"essence/internal/news"
)

// readDenial reads "no one was killed" and "there was no word on casualties", and reports whether the cue is negated.
func (s *sentence) readDenial(measure string, cue int) bool {
	if s.classes&negation == 0 && !s.says(cue-1, "any") {
		return false
	}
	not := s.previous(cue-1, 9, negation, stop|comma|figure)
	if not < 0 || s.says(not+1, "only", "other", "further", "more", "one else") {
		return not >= 0
	}
	unknown := false
	for i := not + 1; i < cue; i++ {
		unknown = unknown || notYetKnown[s.at(i).text]
	}
	value := news.Value{Bound: news.Unknown}
	if !unknown {
		if s.skip(not+1, be|have|adverb|harm|conjunction|person) < cue {
			return s.next(not+1, cue-not-1, conjunction|subordinator|relative, 0) < 0
		}
		if !s.says(not, "no", "no one", "nobody") {
			return true
		}
		value.Bound = news.Exact
	}
	if !strings.HasPrefix(measure, implied) && !s.says(cue+1, "to", "of", "among") {
		c := s.claimAt(not, cue, false)
		c.Measure, c.Unit, c.Value, c.Implied = measure, People, value, true
		if measure == Missing && value.Known() {
			c.Turn = Fell
		}
		s.claims = append(s.claims, c)
	}
	return true
}

// readAllFound reads "everyone has been accounted for".
func (s *sentence) readAllFound(cue int) {
	group := s.verbGroup(cue)
	for at := max(0, group-4); at < group; at++ {
		if s.says(at, "all", "everyone", "everybody") && s.classes&(negation|doubt|plan) == 0 && !s.says(at-1, "until", "whether", "if", "ensure") && !s.says(at+1, "but") {
			c := s.claimAt(at, cue, false)
			c.Measure, c.Unit, c.Value, c.Turn, c.Implied = Missing, People, news.Value{Bound: news.Exact}, Fell, true
			s.claims = append(s.claims, c)
			return
		}
	}
}
