package claim

import "strings"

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
		case w.text == "accounted for":
			s.readAllFound(i)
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
	if measure == implied+Injured && s.endsInDeath(cue) {
		return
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
		if s.is(at, tally) && s.says(at+1, "of") || s.is(at, countable) { // the sentence has gone on to another count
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

// readSplitVerb reads "hacked a villager to death" and "gunned him down".
func (s *sentence) readSplitVerb(particle int) {
	for at := particle - 2; at >= max(0, particle-8) && !s.is(at, comma|clauseBreak); at-- {
		if !s.has(at, pastForm) && !s.is(at, harmVerb|verb) {
			continue
		}
		switch {
		case s.at(at).deed != "" || s.says(at, "condemned"): // a court's sentence
		case s.says(at+1, "him", "her", "them"):
			s.count(Killed, s.antecedent(at), at)
		default:
			s.count(Killed, s.objectAt(at+1), at)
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
