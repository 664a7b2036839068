package claim

import "slices"

// isBackground reports whether the clause is dated long before the text, or is about another event.
func (s *sentence) isBackground(first, last int) bool {
	for i := first - 1; i >= 0 && !s.says(i, ";", "but"); i-- {
		if s.is(i, comma) {
			if opening := s.asideBefore(i); opening >= 0 && s.is(i+1, be|have) {
				i = opening
			}
		}
		if s.opensOtherScene(i) {
			return true
		}
		// "The worst since 1994" dates nothing, unless it goes on ", when".
		if s.isOld(i) && (!s.comparesWith(i) || s.next(i, first-i, subordinator|relative, 0) >= 0) {
			return true
		}
	}
	for i := first + 1; i < len(s.words); i++ {
		if i > last && (s.is(i, clauseBreak|relative|comma) && !s.is(i+1, year) || s.is(i, figure) && s.is(i-1, conjunction) || s.says(i-1, "for") && s.is(s.skip(i, adverb), harmVerb)) {
			break
		}
		if s.isOld(i) && !s.comparesWith(i) && (i > last || !s.isInAside(i, last)) {
			return true
		}
	}
	return false
}

func (s *sentence) isInAside(i, verb int) bool {
	return s.previous(i, i, relative|aside, 0) >= 0 && s.next(i, verb-i, comma|be, 0) >= 0
}

func (s *sentence) comparesWith(date int) bool {
	for i := date - 1; i >= max(0, date-4); i-- {
		if s.says(i, "since", "from", "than", "until", "by", "over", "up from", "down from", "compared") {
			return true
		}
	}
	return false
}

// isOld reports whether a word places its clause well before the text, or in another event.
func (s *sentence) isOld(i int) bool {
	switch w := s.at(i); {
	case w.class&past != 0:
		return true
	case w.class&year != 0:
		// Two months' grace lets January's reports speak of December.
		return s.published.IsZero() && s.index >= Lead-1 || int(w.quantity) < s.published.AddDate(0, -2, 0).Year()
	case w.class&month != 0 && !s.published.IsZero():
		monthsAgo := (int(s.published.Month()) - int(w.number) + 12) % 12
		return monthsAgo >= 2 && monthsAgo <= 9 && (s.says(i-1, "in", "on", "last") || s.is(i-1, indefinite)) && s.classes&plan == 0
	case i == 0 && s.index >= Lead:
		return s.says(0, "earlier", "last") && s.at(s.next(1, 3, duration, 0)).unit == "weeks"
	case i == 1 && s.index >= Lead && s.says(0, "that"): // "That storm" is one that the sentence before recalled
		return w.class&(mishap|attack) != 0
	case w.class&(mishap|attack) != 0 || s.says(i, "incident", "incidents"):
		return s.index > 0 && (s.says(i-1, "another", "separate", "similar", "previous", "earlier", "second") ||
			s.says(i-2, "separate", "similar", "previous"))
	}
	return false
}

// opensOtherScene reports whether a word brings in a kind of event that the text did not open with:
// "a ferry sank", deep in the report of a plane crash.
func (s *sentence) opensOtherScene(i int) bool {
	scene := s.at(i).scene
	return scene != "" && s.index >= Lead-1 && len(s.scenes) > 0 && !slices.Contains(s.scenes, scene) &&
		s.previous(i-1, 3, indefinite, function) >= 0
}

// isLongRun reports whether a count is of a year or more rather than of the event:
// "shootings in 2026 have killed 41", "207 have been hurt since 2009", "16 were killed this year".
func (s *sentence) isLongRun(i int) bool {
	if at := s.previous(i-1, i, year, stop); s.says(at-1, "in", "for", "of", "during") && !s.is(at-2, month) {
		return true
	}
	for at := s.previous(i, i+1, clauseBreak|comma, 0) + 1; at < len(s.words) && !s.is(at, clauseBreak|comma); at++ {
		if s.says(at, "this") && s.says(at+1, "year") && !s.is(at-1, month|preposition) && s.previous(at, at, superlative, clauseBreak|comma) < 0 {
			return true
		}
	}
	at := s.next(i+1, len(s.words), year, stop|comma)
	since := s.next(i+1, at-i, subordinator, 0)
	return s.says(since, "since") && s.previous(since-1, since, superlative, 0) < 0
}

// isRecalledCrime reports whether an undated report of an arrest goes on to the victims of a crime that it dates.
// In a dated text, isOld tells how long ago that was.
func (s *sentence) isRecalledCrime(cue int) bool {
	if !s.published.IsZero() || s.classes&month == 0 {
		return false
	}
	for at := range cue {
		if s.says(at, "connection", "role", "involved", "involvement", "accused", "wanted") {
			return s.next(at, len(s.words), month, stop) >= 0 && slices.ContainsFunc(s.words, func(w word) bool { return w.measure == Arrested })
		}
	}
	return false
}

// pools reports whether a sentence's counts may add up several events: "the weekend's shootings", "killed since May".
func (s *sentence) pools() bool {
	for i := range s.words {
		if s.is(i, attack) && s.has(i, plural) || severalEvents[s.at(i).text] || s.says(i, "since") && s.next(i+1, 3, month, 0) >= 0 && s.previous(i, i, superlative, 0) < 0 {
			return true
		}
	}
	return false
}
