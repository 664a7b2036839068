package claim

import (
	"slices"
	"strings"

	"essence/internal/news"
	"essence/internal/text"
)

// noteSetting records what an opening sentence says has happened, and where.
func (s *sentence) noteSetting() {
	for i := range s.words {
		if s.isName(i) {
			if s.says(i-1, "in", "at", "near", "off") || s.says(i-1, "the") && s.says(i-2, "in", "at", "near", "off") {
				name, _ := cutPossessive(s.written(i, i+1))
				s.places = append(s.places, text.TermOf(name, "en"))
			}
			continue
		}
		if scene := s.at(i).scene; scene != "" {
			s.scenes = append(s.scenes, scene)
		}
		if !s.is(i, mishap|attack) || s.says(i-1, "under", "heart") || s.isBackground(i, i) {
			continue
		}
		if s.is(i, mishap) {
			s.setting |= Mishap
		}
		if s.is(i, attack) {
			s.setting |= Attack
		}
		if s.is(i, mishap) && s.classes&vehicle != 0 {
			s.setting |= Voyage
		}
	}
}

// readWorded reads where a voyage began and was to end, what caused an event, and who is held responsible.
func (s *sentence) readWorded() {
	if s.setting == 0 || s.titleCase {
		return
	}
	for i := range s.words {
		switch w := &s.words[i]; {
		case w.class&(travel|bound) != 0 && s.setting&Voyage != 0:
			s.readRoute(i)
		case w.class&because != 0:
			s.readCause(i)
		case w.class&denial != 0:
			s.readDenied(i)
		case w.class&(claimed|blame) != 0 && s.setting&Attack != 0:
			s.readResponsibility(i)
		case w.class&causeKind != 0:
			s.readVerdict(i)
		case w.text == "cause":
			s.readCauseNoun(i)
		}
	}
}

func (s *sentence) state(measure, words string, first, last int) {
	c := s.claimAt(first, last, true)
	c.Measure, c.Value = measure, news.Value{Words: strings.Join(strings.Fields(words), " "), Bound: news.Exact}
	if words == "" {
		c.Value.Bound = news.Unknown
	}
	if c.Role == Forecast { // "may have" hedges a cause, and the words keep the hedge
		c.Role = Total
	}
	if c.Turn = Steady; s.next(last, 8, earlier, 0) >= 0 || s.classes&revise != 0 {
		c.Turn = Revised
	}
	s.claims = append(s.claims, c)
}

// properName returns the end of the name that begins at i, or i.
func (s *sentence) properName(i int) int {
	end := i
	for s.isName(end) || end > i && s.has(end, hyphenated) || s.says(end, "of", "al", "de") && s.isName(end+1) && end > i {
		end++
	}
	return end
}

// place returns the words of the place named at i, perhaps as "the port of Sovana" or "Kenya's Mombasa".
func (s *sentence) place(i int) (from, to int) {
	if s.says(i, "the") {
		i++
		if end := s.nounRun(i); end > i && s.says(end, "of") && !s.isName(end-1) {
			i = end + 1
		}
	}
	for at := i; s.isName(at); at++ {
		if s.has(at, possessive) {
			i = at + 1
		}
	}
	return i, s.properName(i)
}

func (s *sentence) readRoute(cue int) {
	craft := s.previous(cue, 20, vehicle, stop)
	theOne := slices.Contains(s.scenes, s.at(craft).scene) && !s.has(craft, plural) && !s.is(craft-1, other)
	if !theOne && !s.says(0, "it") || s.previous(cue-1, 4, person|negation, vehicle) >= 0 {
		return
	}
	for at := cue; at < len(s.words); at++ {
		measure := Destination
		switch {
		case s.says(at, "from") || at == cue && strings.HasPrefix(s.at(at).text, "depart") && s.isName(at+1):
			measure = Origin
		case s.says(at, "to", "for", "toward", "towards") && at > cue || s.is(at, bound):
		case at == cue:
			continue
		default:
			return
		}
		from, to := s.place(at + 1)
		if from == to {
			return
		}
		s.state(measure, s.written(from, to), from, to-1)
		at = to - 1
	}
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

func (s *sentence) readCause(cue int) {
	event := s.previous(cue-1, 9, mishap, stop|comma|figure|subordinator&^relative)
	if event < 0 || uncaused[s.at(event).text] || s.has(event, plural) && !s.is(event-1, determiner) || s.next(event, cue-event, amount|harm|person, 0) >= 0 ||
		s.previous(cue-1, 14, negation, stop|comma) >= 0 || s.says(event-2, "whether", "if") ||
		s.says(cue, "due to") && !s.is(cue-1, be|adverb) {
		return
	}
	if end := s.causeAt(cue + 1); end > cue+1 && !(s.says(cue+1, "the") && uncaused[s.at(end-1).text]) {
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

// The endings of the values that deny something.
const (
	ruledOut = " ruled out"
	noSignOf = "no sign of "
	denies   = " denies it"
)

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

// Gist is what a worded value says, in a form that can be compared.
type Gist struct {
	Terms  []text.Term
	Denied bool
}

// Denies reports whether a worded value says what is not so.
func Denies(words string) bool {
	return strings.HasSuffix(words, ruledOut) || strings.HasSuffix(words, denies) || strings.HasPrefix(words, noSignOf)
}

// GistOf reduces a worded value to its content words and the kinds of cause that they name.
func GistOf(words string) Gist {
	g := Gist{Denied: Denies(words)}
	tokens := text.Tokenize(words, "en")
	for i, t := range tokens {
		written := strings.ToLower(t.In(words))
		if t.Is(text.Stop) || framing[written] {
			continue
		}
		g.Terms = append(g.Terms, t.Term)
		kind := english().lookUp(written).kind
		if kind == "" && i > 0 {
			kind = english().lookUp(tokens[i-1].In(words) + "_" + written).kind
		}
		if kind != "" {
			g.Terms = append(g.Terms, text.TermOf(kind, "en"))
		}
	}
	return g
}

// Overlaps reports whether two values speak of the same place, cause or actor.
func (g Gist) Overlaps(h Gist) bool {
	return slices.ContainsFunc(g.Terms, func(t text.Term) bool { return slices.Contains(h.Terms, t) })
}
