package claim

import "strings"

func (s *sentence) readCause(cue int) {
	event := s.previous(cue-1, 9, mishap, stop|comma|figure|subordinator&^relative)
	if event < 0 || uncaused[s.at(event).text] || s.has(event, plural) && !s.is(event-1, determiner) || s.next(event, cue-event, amount|harm|person, 0) >= 0 ||
		s.previous(cue-1, 14, negation, stop|comma) >= 0 || s.says(event-2, "whether", "if") ||
		s.says(cue, "due to") && !s.is(cue-1, be|adverb) {
		return
	}
	if end := s.causeAt(cue + 1); end > cue+1 && (!s.says(cue+1, "the") || !uncaused[s.at(end-1).text]) {
		s.state(Cause, s.hedged(s.written(cue+1, end), cue), cue, end-1)
	}
}

// readCauseNoun reads "the cause of the fire was a gas leak" and "the cause is not yet known".
func (s *sentence) readCauseNoun(noun int) {
	verb := s.next(noun+1, 7, be|have, comma|clauseBreak)
	if verb < 0 || !s.is(noun-1, determiner) && !s.is(noun-2, determiner) || verb > noun+1 && s.next(noun, verb-noun, mishap, 0) < 0 {
		return
	}
	at := verb
	for s.is(at, be|have|adverb|likely) && !s.says(at, "known") {
		at++
	}
	if s.is(at, negation) || s.says(at, "unknown", "unclear", "under") || s.says(at, "to") {
		s.state(Cause, "", noun, at)
	} else if end := s.causeAt(at); end > at && (s.is(at, indefinite) || s.next(at, end-at, causeKind, 0) >= 0) {
		s.state(Cause, s.hedged(s.written(at, end), at), at, end-1)
	}
}

// readVerdict reads "it was probably an accident" and "police are treating it as arson".
func (s *sentence) readVerdict(noun int) {
	first := noun
	if s.is(first-1, indefinite) {
		first--
	}
	kind, before := s.at(noun).kind, first-1
	for s.is(before, likely|adverb) {
		before--
	}
	if kind != "accident" && kind != "intent" || s.isNounLike(noun+1) || s.says(noun, "bomb", "terrorist", "deliberately") ||
		s.previous(before, 12, negation|subordinator&^relative, stop|comma) >= 0 && !s.says(before, "as") {
		return
	}
	stated := s.is(before, be) && (s.previous(before, 6, mishap, comma) >= 0 || s.previous(before, 4, pronoun, comma) >= 0 && !s.says(before-1, "there", "he", "she"))
	treated := s.says(before, "as") && s.classes&negation == 0 && strings.Contains(s.written(max(0, before-4), before+1), "treat")
	if stated || treated || s.says(first-1, "suspect", "suspected") {
		s.state(Cause, s.hedged(s.written(first, noun+1), first), first, noun)
	}
}

// causeAt returns the end of the phrase for a cause that begins at i, or i.
func (s *sentence) causeAt(i int) int {
	from := i
	if s.is(from, indefinite|determiner) {
		from++
	}
	end := s.nounRun(from)
	if end == from || s.is(end-1, person) || s.has(end-1, pastForm|possessive) {
		return i
	}
	return end
}

// hedged puts the clause's hedge, if it has one, before a phrase.
func (s *sentence) hedged(words string, cue int) string {
	at := s.previous(cue-1, 8, likely, stop|comma)
	switch {
	case at < 0:
		return words
	case s.says(at, "may", "might", "could", "possibly", "possible"):
		return "possibly " + words
	}
	return "probably " + words
}

func (s *sentence) readDenied(cue int) {
	if s.previous(cue-1, 4, negation|doubt, comma) >= 0 {
		return
	}
	if strings.HasPrefix(s.at(cue).text, "den") {
		if who := s.actorBefore(cue); who != "" && s.setting&Attack != 0 {
			s.state(Responsibility, who+denies, cue, cue)
		}
		return
	}
	noun := s.next(cue+1, 3, causeKind, comma|clauseBreak)
	if noun < 0 && s.is(cue-1, be) {
		noun = s.previous(cue-1, 4, causeKind, comma|clauseBreak)
	}
	switch {
	case noun < 0:
	case strings.HasPrefix(s.at(cue).text, "no"):
		s.state(Cause, noSignOf+s.lower(noun), cue, cue)
	default:
		s.state(Cause, s.lower(noun)+ruledOut, cue, cue)
	}
}

func (s *sentence) readResponsibility(cue int) {
	if s.is(cue, claimed) {
		if s.previous(cue-1, 6, negation, comma|stop) >= 0 {
			s.state(Responsibility, "", cue, cue)
		} else if who := s.actorBefore(cue); who != "" {
			s.state(Responsibility, "claimed by "+who, cue, cue)
		}
		return
	}
	at := cue + 1
	if event := s.next(at, 3, attack, comma); event >= 0 && s.says(event+1, "on") {
		at = event + 2
	}
	if s.says(at, "the") {
		at++
	}
	end := s.properName(at)
	if s.is(end, person) || s.says(end, "government", "forces", "regime") { // "Veldan rebels"
		end++
	}
	if s.isName(at) && !s.has(end-1, possessive) && !s.is(end, conjunction) && s.classes&attack != 0 && s.previous(cue-1, 3, negation, 0) < 0 {
		s.state(Responsibility, "blamed on "+s.written(at, end), cue, end-1)
	}
}

// actorBefore returns the name that is the subject of a verb, or "".
func (s *sentence) actorBefore(verb int) string {
	to := s.verbGroup(verb)
	if s.is(to-1, relative) {
		to--
	}
	if s.is(to-1, comma) {
		to--
	}
	for skipped := 0; skipped < 2 && !s.isName(to-1) && s.isNounLike(to-1); skipped++ { // "militant group"
		to--
	}
	from := to
	for from > 0 && (s.isName(from-1) || s.has(from, hyphenated)) {
		from--
	}
	if from >= to || s.is(from-1, preposition) {
		return ""
	}
	return s.written(from, to)
}
