package claim

import (
	"slices"
	"strings"
)

func (s *sentence) victimsOfNoun(noun int) party {
	if at := s.previous(noun-1, 3, figure, function|person); s.isCount(at) && !s.isNounLike(noun+1) ||
		s.isCount(at) && s.has(noun, plural) {
		return s.counted(at)
	}
	if s.says(noun-3, "accused", "wanted", "involved") {
		return party{} // a suspect's record
	}
	if s.says(noun+1, "of") || s.says(noun+1, "to") && s.at(noun).measure == Injured {
		return s.objectAt(noun + 2)
	}
	if verb := s.previous(noun-1, 5, suffer, comma|clauseBreak|figure); verb >= 0 && s.at(noun).measure == Injured {
		return s.subjectOf(s.verbGroup(verb))
	}
	if s.isFoundBody(noun) {
		return party{value: individual, first: noun, figure: -1, found: true, certain: true}
	}
	return party{}
}

// isFoundBody reads "his body was found" and "a man's body was recovered".
func (s *sentence) isFoundBody(noun int) bool {
	was := s.next(noun+1, 5, be, comma|clauseBreak)
	if !s.says(noun, "body", "dead body") || was < 0 || !s.says(was+1, "found", "recovered") && !s.says(was+2, "found", "recovered") {
		return false
	}
	return s.has(noun-1, possessive) && s.is(noun-1, person) || s.says(s.previous(noun-1, 3, determiner, function), "his", "her")
}

// endsInDeath reports whether a beating is only how its victims were killed: "beaten and then hanged to death".
func (s *sentence) endsInDeath(cue int) bool {
	if s.says(cue+1, "and") {
		return s.at(s.skip(cue+2, adverb)).measure == Killed
	}
	return s.says(cue+1, "with") && s.says(s.next(cue+2, 4, preposition, 0), "to death")
}

func (s *sentence) victimsOfVerb(cue int) party {
	group := s.verbGroup(cue)
	if s.is(cue-1, causative) && s.is(cue-2, be) && s.at(cue).measure == Evacuated { // "were ordered to evacuate"
		group = s.verbGroup(cue - 1)
	}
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
	if s.isCount(cue-1) && s.is(cue+1, person) && s.at(cue).measure == Missing {
		return s.counted(cue - 1)
	}
	if s.is(group-1, indefinite|determiner|preposition) && !s.says(group-1, "both", "all") || s.is(cue+1, person) && !s.is(group-1, figure) && !s.titleCase {
		return party{} // an adjective: "the injured", "missing people"
	}
	if s.says(group-1, "and", "but") { // "were abducted from their homes and killed"
		shared := s.previous(group-2, 25, be, clauseBreak)
		if shared < 0 || s.is(group-2, harmVerb) && (s.at(group-2).measure == Killed || s.at(group-2).measure == Injured) {
			return party{}
		}
		group = s.verbGroup(shared)
	}
	p := s.subjectOf(group)
	if !p.found && passive {
		p = s.distantSubject(group)
	}
	if p.found && s.next(group, cue-group, doubt, 0) >= 0 && !s.says(group, "may", "might") {
		p.first = -1
	}
	return p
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

// isUnrealized reports whether a cue names an act that nobody says took place: "tried to arrest".
func (s *sentence) isUnrealized(cue int) bool {
	return s.is(cue, harmVerb) && s.says(cue-1, "to") && !s.has(cue, pastForm|gerund) && s.at(cue).measure != Evacuated
}

// isSubset reports whether a cue may count only some of the victims: "seven seriously wounded",
// "the four who died", "killed two and then himself".
func (s *sentence) isSubset(cue int) bool {
	return s.says(cue-1, "seriously", "critically", "gravely") || s.is(s.verbGroup(cue)-1, relative) && s.is(cue, harmState) ||
		s.at(cue).measure == Killed && slices.ContainsFunc(s.words[cue:], func(w word) bool { return w.text == "himself" })
}
