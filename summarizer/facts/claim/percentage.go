package claim

func (s *sentence) namePercentage(i int) naming {
	if s.is(i+1, state) {
		return naming{topic: s.at(i + 1).topic, label: shareOf(s.at(i + 1).topic), last: i + 1}
	}
	if s.is(i-1, state) && s.says(i+1, "of") {
		return naming{topic: s.at(i - 1).topic, label: shareOf(s.at(i - 1).topic)}
	}
	if s.says(i+1, "of") {
		if noun := s.next(i+2, 3, ballot, figure|comma); s.says(noun, "vote", "votes") {
			return naming{topic: "vote", label: "share of the vote"}
		}
		return s.nameShare(i + 2)
	}
	// "Sales rose 5%" measures the rise, not the sales.
	verb := i - 1
	if s.says(verb, "by") {
		verb = s.previous(verb-1, 5, rise|fall, comma|clauseBreak)
	}
	if s.is(verb, rise|fall) && !s.is(verb, link) || s.says(verb, "up", "down") {
		noun := s.next(verb+1, i-verb, amount, 0)
		if noun < 0 || noun > i {
			noun = s.previous(verb-1, 5, amount, comma|clauseBreak|figure)
		}
		return s.movementIn(noun, s.is(verb, rise) || s.says(verb, "up"))
	}
	if s.is(i+1, rise|fall) && s.says(i+2, "in") {
		return s.movementIn(s.next(i+3, 3, amount, function), s.is(i+1, rise))
	}
	if n := s.amountAfter(i); n.topic != "" && !s.says(i+1, "in") {
		return n
	}
	return s.amountBefore(i)
}

func (s *sentence) movementIn(noun int, up bool) naming {
	if noun < 0 || !s.isHeadNoun(noun) || s.previous(noun-1, 3, preposition, function|rise|fall) >= 0 && !s.says(noun-1, "in") {
		return naming{}
	}
	n, movement := s.amountNamed(noun, 0), "fall in "
	if up {
		movement = "rise in "
	}
	return naming{topic: movement + n.topic, label: movement + n.label, loose: Blank(n.label)}
}

// nameShare reads the words after "83% of" in "83% of the dead were civilians".
func (s *sentence) nameShare(from int) naming {
	verb := s.next(from+1, 8, be, comma|clauseBreak|relative|figure|speech)
	if verb < 0 || s.titleCase || !s.says(verb, "are", "were") {
		return naming{}
	}
	end := s.nounRun(verb + 1)
	if end == verb+1 || end > verb+3 || s.has(verb+1, pastForm|gerund) {
		return naming{}
	}
	whole := verb
	if at := s.next(from+1, verb-from, preposition, 0); at >= 0 {
		whole = at
	}
	label := "share of " + s.phrase(from, whole) + " that " + s.phrase(verb, end)
	return naming{topic: "share " + s.lower(end-1), label: label, loose: true, last: end - 1}
}

func shareOf(topic string) string {
	if topic == "contained" {
		return "containment"
	}
	return "share " + topic
}
