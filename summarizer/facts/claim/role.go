package claim

// claimAt starts a claim for the words from first to last, with the role and turn that their clause gives.
func (s *sentence) claimAt(first, last int, planned bool) Claim {
	c := Claim{Turn: s.turn(first), Name: s.nearestName(first)}
	switch {
	case s.isBackground(first, last):
		c.Role = Background
	case s.isSuperseded(first):
		c.Role = Superseded
	case s.isForecast(first, last, planned):
		c.Role = Forecast
	}
	if c.Turn != Steady {
		c.Replaces = s.replaced(first)
	}
	return c
}

func (s *sentence) isSuperseded(i int) bool {
	if s.says(i-1, "up from", "down from", "not") || s.says(i-1, "from") && s.is(i, figure) && (s.classes&(rise|fall|revise) != 0 || s.says(i+1, "to")) {
		return true
	}
	if s.says(i+1, "as", "than") && s.is(i+2, earlier) || s.says(i-2, "compared") {
		return true
	}
	at := s.previous(i-1, 10, earlier, figure|stop|revise)
	if at < 0 || s.says(at, "first reported") && s.next(at, i-at, comma, 0) >= 0 || s.says(i-1, "to") && s.turn(i) != Steady {
		return false
	}
	// "Earlier on Monday, five died" tells the time; "earlier reports said five died" does not.
	return !s.says(at, "earlier") || s.next(at-1, 5, speech, figure) >= 0 && !s.is(at+1, preposition|weekday) || s.next(at, 3, amount|tally, 0) >= 0
}

// isForecast reports whether the clause tells what may happen. A plan is a forecast of casualties, but a fact about jobs or money.
func (s *sentence) isForecast(first, last int, planned bool) bool {
	modal := doubt | plan
	if planned {
		modal = doubt
	}
	if s.says(first-1, "of") && s.is(first-2, tally) {
		return false
	}
	at := s.previous(first-1, 7, modal, stop|comma|figure|conjunction|relative)
	if at < 0 {
		at = s.next(first+1, max(last-first, 1), modal, comma|relative)
	}
	return at >= 0 && (!s.says(at, "may", "might") || !s.is(at+1, have)) // "may have died" only hedges
}

// turn finds wording such as "rose to" before a figure.
func (s *sentence) turn(i int) Turn {
	at := -1
	switch {
	case s.is(i-1, rise) && s.is(i-1, link): // "topped 100"
		at = i - 1
	case s.says(i-1, "to"):
		at = s.previous(i-2, 16, rise|fall|revise, stop)
	}
	if at < 0 {
		if at = s.next(i+1, 4, rise|fall, figure|stop); !s.says(at, "up from", "down from") {
			return Steady
		}
	}
	switch {
	case s.is(at, rise):
		return Rose
	case s.is(at, fall):
		return Fell
	}
	return Revised
}

// replaced returns the superseded figure in the same unit that is nearest to figure i, or 0.
func (s *sentence) replaced(i int) float64 {
	if !s.is(i, figure) {
		return 0
	}
	for _, at := range [...]int{s.next(i+1, 10, figure, stop), s.previous(i-1, 10, figure, stop)} {
		if at >= 0 && s.isSuperseded(at) {
			if q := s.quantityAt(at); q.unit == "" || q.unit == s.quantityAt(i).unit {
				return q.value.Number
			}
		}
	}
	return 0
}

// isIncrement reports whether a figure is worded as an addition: "another 20", "146 more", "rose by 5".
func (s *sentence) isIncrement(i int) bool {
	return s.is(i-1, other) || s.is(i+1, other) && !s.says(i+1, "other", "others") || s.says(i-1, "by") && s.is(i-2, rise|fall)
}

// isPart reports whether a figure is worded as some of a whole: "four of them", "including 300".
func (s *sentence) isPart(i int) bool {
	if s.is(i-1, aside) || s.says(i+1, "of") && (s.is(i+2, determiner|pronoun|relative|figure) && !s.says(i+2, "his", "her", "their", "its")) {
		return true
	}
	// "Of the dead, five ...", "among those killed were five ..."
	return s.says(0, "of", "among") && s.previous(i-1, i, figure, 0) < 0 && i > 2
}

// isTarget reports whether a figure is something aimed at: "a target of 5%", "$36 billion by 2030".
func (s *sentence) isTarget(i int) bool {
	for at := max(0, i-7); at <= i+2; at++ {
		if s.says(at, "target", "goal") {
			return true
		}
	}
	return s.says(i+1, "by") && s.is(i+2, year) && int(s.at(i+2).quantity) > s.published.Year()+1 && s.says(i-1, "to")
}

// isWhole reports whether a count is only what another is out of: 162 in "151 of the planned 162 bridges".
func (s *sentence) isWhole(i int) bool {
	part := s.previous(i-1, 4, figure, comma|stop)
	return s.isCount(i) && s.isCount(part) && s.says(part+1, "of", "out of") && s.at(s.next(i, 5, state, 0)).topic != "on board"
}
