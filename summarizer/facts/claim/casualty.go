package claim

import (
	"slices"
	"strings"

	"essence/internal/news"
)

// readCasualties reads the five counts of people.
func (s *sentence) readCasualties() {
	for i := range s.words {
		switch w := &s.words[i]; {
		case s.has(i+1, hyphenated), w.shape&hyphenated != 0, i > 0 && s.isName(i):
		case w.class&tally != 0:
			s.readTally(i)
		case w.class&harm != 0:
			s.readHarm(i)
		case w.text == "hospital" || w.text == "hospitals":
			s.readHospital(i)
		case w.text == "lives" && s.isCount(i-1) && (s.says(i-2, "claimed", "claims", "claiming", "cost", "took", "taken", "taking", "of") || s.says(s.skip(i+1, be|have), "lost")):
			s.count(Killed, s.counted(i-1), i)
		case w.text == "to death", w.text == "down" && s.says(i-1, "him", "her", "them") && s.says(i-2, "gunned"):
			s.readSplitVerb(i)
		case w.text == "casualties":
			s.readDenial(Killed, i)
		}
	}
}

func (s *sentence) readHarm(cue int) {
	measure := s.at(cue).measure
	if s.says(cue+1, "or") && s.is(cue+2, harm) || s.says(cue-1, "or") && s.is(cue-2, harm) {
		s.readDenial(measure, cue) // "300 dead or missing" counts neither
		return
	}
	if s.readDenial(measure, cue) || s.isUnrealized(cue) || s.asMany(measure, cue) {
		return
	}
	if measure == implied+Killed && s.isName(cue-1) || s.says(cue-1, "sexually") {
		return // "15 State bodies" are no corpses, and an assault of that kind is not reported as an injury
	}
	if s.isSubset(cue) && !strings.HasPrefix(measure, implied) {
		measure = implied + measure
	}
	var p party
	if s.is(cue, harmNoun) {
		p = s.victimsOfNoun(cue)
	}
	if !p.found && s.is(cue, harmVerb|harmState) {
		p = s.victimsOfVerb(cue)
	}
	s.count(measure, p, cue)
}

func (s *sentence) counted(at int) party {
	return party{value: s.quantityAt(at).value, first: at, figure: at, found: true, certain: true}
}

func (s *sentence) victimsOfNoun(noun int) party {
	if at := s.previous(noun-1, 3, figure, function|person); s.isCount(at) && !s.isNounLike(noun+1) ||
		s.isCount(at) && s.has(noun, plural) {
		return s.counted(at)
	}
	if s.says(noun+1, "of") || s.says(noun+1, "to") && s.at(noun).measure == Injured {
		return s.objectAt(noun + 2)
	}
	if verb := s.previous(noun-1, 5, suffer, comma|clauseBreak|figure); verb >= 0 && s.at(noun).measure == Injured {
		return s.subjectOf(s.verbGroup(verb))
	}
	return party{}
}

// verbGroup returns where the auxiliaries and adverbs before a verb begin.
func (s *sentence) verbGroup(verb int) int {
	for s.is(verb-1, be|have|adverb|doubt|plan) || s.says(verb-1, "to") && s.is(verb-2, have|plan) {
		verb--
	}
	return verb
}

func (s *sentence) victimsOfVerb(cue int) party {
	group := s.verbGroup(cue)
	passive := s.next(group, cue-group, be, 0) >= 0 && !s.has(cue, gerund)
	if s.is(cue, harmVerb) && !passive {
		if p := s.objectAt(cue + 1); p.found {
			return p
		}
		if s.says(cue+1, "him", "her", "them") && !s.isNounLike(cue+2) {
			return s.antecedent(cue)
		}
		if p := s.personNamed(cue + 1); p.found && !s.is(cue-1, indefinite|determiner) {
			return p
		}
		participle := s.has(cue, pastForm) || s.says(cue, "hurt", "slain") || strings.Contains(s.at(cue).text, " ")
		if !participle || s.next(group, cue-group, have, 0) >= 0 && s.at(cue).measure != Evacuated || s.takesObject(cue) {
			return party{}
		}
	}
	if s.is(group-1, indefinite|determiner|preposition) && !s.says(group-1, "both", "all") || s.is(cue+1, person) && !s.is(group-1, figure) && !s.titleCase {
		return party{} // an adjective: "the injured", "missing people"
	}
	if s.says(group-1, "and", "but") { // "were abducted from their homes and killed"
		shared := s.previous(group-2, 25, be, clauseBreak)
		if shared < 0 || s.is(group-2, harmVerb) && s.at(group-2).measure != Arrested {
			return party{}
		}
		group = s.verbGroup(shared)
	}
	p := s.subjectOf(group)
	if p.found && s.next(group, cue-group, doubt, 0) >= 0 && !s.says(group, "may", "might") {
		p.first = -1
	}
	return p
}

// takesObject reports whether what follows a verb is its object, so that the verb is active.
func (s *sentence) takesObject(verb int) bool {
	next := verb + 1
	if s.is(next, conjunction) && s.has(next+1, pastForm) { // "killed and injured dozens"
		next += 2
	}
	if s.is(next, determiner) && s.is(next+1, duration|weekday) || s.says(next, "this", "last") {
		return false
	}
	return s.is(next, indefinite|determiner|pronoun|figure) || s.isNounLike(next) && !s.is(next, speech|past|earlier|month)
}

// antecedent returns the people that "him" or "them" stands for: the object of an earlier verb.
func (s *sentence) antecedent(cue int) party {
	for at := cue - 1; at > 0; at-- {
		if s.has(at-1, pastForm) || s.is(at-1, verb) {
			if p := s.objectAt(at); p.found && p.certain && (p.value.Number > 1) == s.says(cue+1, "them") {
				return p
			}
		}
	}
	if s.says(cue+1, "them") {
		return party{}
	}
	return party{value: individual, first: cue + 1, figure: -1, found: true, certain: true}
}

// readHospital reads "60 people were taken to local hospitals".
func (s *sentence) readHospital(noun int) {
	if verb := s.previous(noun-1, 6, suffer, comma|clauseBreak|figure); verb >= 0 && s.is(verb+1, preposition) {
		s.count(implied+Injured, s.subjectOf(s.verbGroup(verb)), noun)
	}
}

// readTally reads "the death toll rose to three" and "the number of injured is 60".
func (s *sentence) readTally(noun int) {
	measure, from := s.at(noun).measure, noun+1
	if measure == unnamed {
		if cue := s.next(from, 7, harm, comma|clauseBreak&^relative|figure|rise|fall); cue >= 0 && (s.says(from, "of") || cue == from) {
			measure, from = s.at(cue).measure, cue+1
		} else if s.is(noun-1, harm) {
			measure = s.at(noun - 1).measure
		} else if last := len(s.claims) - 1; last >= s.firstClaim && !s.says(from, "of") {
			measure = s.claims[last].Measure // "five more died, bringing the total to 12"
		} else {
			return
		}
	} else if s.says(noun, "toll") && (s.is(noun-1, indefinite) || s.says(noun+1, "on", "road", "roads", "free")) {
		return
	}
	// "Raised to 12 the death toll" puts the figure first.
	if s.isCount(noun-2) && s.says(noun-3, "to") {
		s.countOverall(measure, noun-2, noun)
		return
	}
	for at := from; at < len(s.words) && !s.says(at, ";"); at++ {
		if s.is(at, tally) && s.says(at+1, "of") {
			return
		}
		if !s.isCount(at) || !s.is(at-1, link) && !s.is(at-2, link) && !s.is(at-1, adverb|speech) || s.isSuperseded(at) && s.next(at+1, 12, figure, stop) >= 0 {
			continue
		}
		p, end := s.partyAt(at)
		verb := s.skip(end, be|have|adverb)
		if p.found && p.value.Known() && (!s.is(verb, harm|outcome|state) || s.at(verb).measure == measure) {
			s.countOverall(measure, at, at)
			return
		}
	}
}

func (s *sentence) countOverall(measure string, at, cue int) {
	if c := s.count(strings.TrimPrefix(measure, implied), s.counted(at), cue); c != nil {
		c.Overall = true
	}
}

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
		s.claims = append(s.claims, c)
	}
	return true
}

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
	if p.first < 0 && c.Role == Total {
		c.Role = Forecast
	}
	c.Measure, c.Unit, c.Value, c.Implied = measure, People, p.value, suggested || p.figure < 0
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

// readSplitVerb reads "hacked a villager to death" and "gunned him down".
func (s *sentence) readSplitVerb(particle int) {
	for verb := particle - 2; verb >= max(0, particle-8) && !s.is(verb, comma|clauseBreak); verb-- {
		if !s.has(verb, pastForm) && !s.is(verb, harmVerb) {
			continue
		}
		switch {
		case s.at(verb).deed != "" || s.says(verb, "condemned"): // a court's sentence
		case s.says(verb+1, "him", "her", "them"):
			s.count(Killed, s.antecedent(verb), verb)
		default:
			s.count(Killed, s.objectAt(verb+1), verb)
		}
		return
	}
}

// asMany reads "three were killed and as many injured".
func (s *sentence) asMany(measure string, cue int) bool {
	last := len(s.claims) - 1
	if last < s.firstClaim || !s.says(cue+1, "as many") && !s.says(s.verbGroup(cue)-1, "as many") {
		return false
	}
	s.count(measure, party{value: s.claims[last].Value, first: cue, figure: -1, found: true, certain: true}, cue)
	return true
}

// isUnrealized reports whether a cue names an act that nobody says took place: "tried to arrest".
func (s *sentence) isUnrealized(cue int) bool {
	return s.is(cue, harmVerb) && s.says(cue-1, "to") && !s.has(cue, pastForm|gerund) && s.at(cue).measure != Evacuated
}

// hasCounted reports whether the text's last few claims count a measure.
func (s *sentence) hasCounted(measure string) bool {
	return slices.ContainsFunc(s.recentClaims(), func(c Claim) bool { return c.Measure == measure })
}

// recentClaims returns the claims that a sentence may refer back to.
func (s *sentence) recentClaims() []Claim { return s.claims[max(0, len(s.claims)-8):] }

// isSubset reports whether a cue may count only some of the victims: "seven seriously wounded",
// "the four who died", "killed two and then himself".
func (s *sentence) isSubset(cue int) bool {
	return s.says(cue-1, "seriously", "critically", "gravely") || s.is(s.verbGroup(cue)-1, relative) && s.is(cue, harmState) ||
		s.at(cue).measure == Killed && slices.ContainsFunc(s.words[cue:], func(w word) bool { return w.text == "himself" })
}

// followsToll reports whether a figure goes with a whole toll: "the toll rose to 14, with 12 missing".
func (s *sentence) followsToll(i int) bool {
	last := len(s.claims) - 1
	return s.says(i-1, "with") && last >= s.firstClaim && s.claims[last].Overall
}
