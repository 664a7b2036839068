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
			if place := s.placeAt(i); place != 0 {
				s.places = append(s.places, place)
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
		if !s.is(i, mishap) {
			s.setting |= Assault
		}
		if s.is(i, mishap) && s.classes&vehicle != 0 {
			s.setting |= Voyage
		}
	}
}

// placeAt returns the first word of a place's name if one begins at i, or 0.
func (s *sentence) placeAt(i int) text.Term {
	if !s.isName(i) || !s.says(s.before(i, "the"), "in", "at", "near", "off", "from") {
		return 0
	}
	name, _ := cutPossessive(s.written(i, i+1))
	return text.TermOf(name, "en")
}

func (s *sentence) firstPlace() text.Term {
	for i := range s.words {
		if place := s.placeAt(i); place != 0 {
			return place
		}
	}
	return 0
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
