package claim

import (
	"slices"
	"strings"
)

// crowd is the count from which a noun that is not known to be a person's is more likely goods or animals.
const crowd = 50

// count claims that a party is what the cue says, and returns the claim if it is new.
func (s *sentence) count(measure string, p party, cue int) *Claim {
	measure, suggested := strings.CutPrefix(measure, implied)
	if !p.found || !p.certain && (measure == Evacuated || measure == Missing || p.figure < 0 && p.first > cue || p.value.Number >= crowd) ||
		measure == Evacuated && p.value.Number == 1 {
		return nil
	}
	first := max(p.first, 0)
	c := s.claimAt(min(first, cue), max(first, cue), false)
	switch {
	case c.Role != Total:
	case p.first < 0:
		c.Role = Forecast
	case s.isLongRun(first), measure != Arrested && s.isRecalledCrime(cue):
		c.Role = Background
	case p.figure < 0 && s.says(first, "another") && !s.followsOtherMeasure(measure):
		c.Role = Increment
	}
	c.Measure, c.Unit, c.Value, c.Implied = measure, People, p.value, suggested || p.figure < 0
	c.Pooled = s.pools()
	if p.figure >= 0 {
		q := s.quantityAt(p.figure)
		if q.claimed {
			return nil
		}
		q.claimed, c.Overall = true, q.overall || s.followsToll(p.figure)
		c.Turn, c.Replaces = s.turn(p.figure), s.replaced(p.figure)
		switch {
		case c.Role != Total:
		case s.isSuperseded(p.figure):
			c.Role = Superseded
		case s.isPart(p.figure) && s.says(p.figure+1, "of") && !s.hasCounted(measure):
			c.Implied = true // "held nine and killed three of them" is the only count of the dead
		case s.isPart(p.figure):
			c.Role = Part
		case s.isIncrement(p.figure) && !s.followsOtherMeasure(measure):
			c.Role = Increment
		}
	}
	if s.addToEarlier(c, p) {
		return nil
	}
	s.claims = append(s.claims, c)
	return &s.claims[len(s.claims)-1]
}

// followsOtherMeasure tells "two died; another 20 were hurt", a total, from "another 20 died".
func (s *sentence) followsOtherMeasure(measure string) bool {
	follows := false
	for _, c := range s.recentClaims() {
		if c.Measure == measure && c.Sentence != Headline && c.Value.Known() {
			return false
		}
		follows = follows || c.Measure != measure && c.Unit == People
	}
	return follows
}

// followsToll reports whether a figure goes with a whole toll: "the toll rose to 14, with 12 missing".
func (s *sentence) followsToll(i int) bool {
	last := len(s.claims) - 1
	return s.says(i-1, "with") && last >= s.firstClaim && s.claims[last].Overall
}

// hasCounted reports whether the text's last few claims count a measure.
func (s *sentence) hasCounted(measure string) bool {
	return slices.ContainsFunc(s.recentClaims(), func(c Claim) bool { return c.Measure == measure })
}

// recentClaims returns the claims that a sentence may refer back to.
func (s *sentence) recentClaims() []Claim { return s.claims[max(0, len(s.claims)-8):] }

// addToEarlier adds a party to the sentence's earlier count of the same measure, as in
// "five rebels were killed and two soldiers also died", and reports whether it did.
func (s *sentence) addToEarlier(c Claim, p party) bool {
	for i := s.firstClaim; i < len(s.claims); i++ {
		before := &s.claims[i]
		joined := s.says(p.first-1, "and", "while") || p.others
		if before.Measure == c.Measure && before.Role == Total && !before.Overall && before.Value.Number > 0 &&
			joined && !c.Overall && (c.Role == Total || c.Role == Increment) && c.Value.Known() {
			before.Value = party{value: before.Value, found: true}.plus(p).value
			before.Implied = before.Implied && c.Implied
			return true
		}
	}
	return false
}
