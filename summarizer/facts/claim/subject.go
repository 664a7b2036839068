package claim

// subjectOf returns the people who are the subject of the verb group that begins at i.
func (s *sentence) subjectOf(i int) party {
	to := i
	switch {
	case s.is(i-1, relative): // "the 15 people who died"
		return s.partyEndingAt(i - 1)
	case s.is(i-1, stop): // "five people - two of them children - were killed"
		if to = s.previous(i-2, 20, stop, 0); to < 0 {
			return party{}
		}
	case s.is(i-1, comma):
		if opening := s.asideBefore(i - 1); opening >= 0 {
			to = opening
		}
	}
	from, to, found := s.subjectSpan(to)
	if !found {
		return s.partyEndingAt(to)
	}
	if p := s.subjectIn(from, to); p.found && (p.figure >= 0 || !s.says(i, "were", "are", "have") || p.value.Number > 1) {
		return p
	}
	if s.says(i, "was", "is", "has") {
		return s.personNamed(from)
	}
	return s.partyEndingAt(to)
}

// distantSubject returns the people who open a sentence, if only their description stands between them and the verb
// group at i: "Two men, said to be involved in a raid in which a guard was hurt, were arrested".
func (s *sentence) distantSubject(i int) party {
	p, end := s.partyAt(0)
	if !p.found || !p.certain {
		if p, end = s.nameAt(0); !p.found || end < 2 && !s.says(end, "alias") {
			return party{}
		}
	}
	if s.says(i, "was", "is", "has") != (p.value.Number == 1) || s.is(i-1, conjunction|relative) || s.is(end, conjunction) || s.beginsClause(end) {
		return party{}
	}
	described := false // a relative clause may have verbs of its own, if a comma closes it
	for at := end; at < i; at++ {
		described = described || s.is(at, relative) && s.is(i-1, comma)
		if s.is(at, subordinator) && !s.is(at, relative) || !described && s.is(at, be|have|speech|verb|harmVerb|harmState) && !s.isNonFinite(at) {
			return party{}
		}
	}
	return p
}

// subjectSpan looks back from the end of a subject for its beginning. It shortens a subject that has a relative clause.
func (s *sentence) subjectSpan(end int) (from, to int, found bool) {
	for from, to = end, end; from > 0; from-- {
		at := from - 1
		switch {
		case s.has(at, hyphenated) || s.has(from, hyphenated) || s.isName(at) || s.isNonFinite(at):
		case s.is(at, be|have|harmVerb|harmState) && !s.is(from, person) && !s.is(at-1, indefinite):
			if clause := s.verbGroup(at) - 1; clause > 0 && s.is(clause, relative) {
				from, to = clause+1, clause
			} else if mark := s.next(from, to-from, conjunction|comma, 0); mark >= 0 { // where the clause before has ended
				return mark + 1, to, true
			} else {
				return from, to, s.says(from-2, "there")
			}
		case s.precedesSubject(at):
			return from, to, true
		}
	}
	return 0, to, true
}

func (s *sentence) precedesSubject(i int) bool {
	return s.is(i, clauseBreak|causative|speech) && !s.is(i, relative) || s.says(i, "that") ||
		s.says(i, "among") && s.isCount(i+1) || s.says(i, "which") && s.is(i-1, preposition)
}

// subjectIn adds up the list of people between two words: "the pilot and two lawyers on the 25th floor".
func (s *sentence) subjectIn(from, to int) party {
	var sum, pending party // pending follows a comma, and is an apposition unless an "and" comes
	inAside := false
	for i := from; i < to; {
		joined := s.is(i-1, conjunction) && i > from
		for i < to && s.is(i, adverb) && !s.isNounLike(i+1) {
			i++
		}
		p, end := s.partyAt(i)
		if !p.found && !sum.found {
			if name, nameEnd := s.nameAt(i); name.found && (i == from || !joined) && s.namesCompanions(nameEnd, to) {
				p, end = name, nameEnd
			}
		}
		resumes := joined && s.is(i-2, comma) && p.figure >= 0 // ", and two others" ends an aside
		inAside = inAside && !resumes || s.is(i, aside|relative)
		switch {
		case inAside || !p.found || end > to+1:
		case !sum.found:
			sum = p
		case joined && s.is(to-1, comma) && pending.found && sum.figure >= 0 && pending.plus(p).value == sum.value:
			pending = party{} // "two officers, a sergeant and a constable,"
		case joined:
			sum, pending = sum.plus(pending).plus(p), party{}
		case s.index == Headline && p.figure >= 0 && sum.figure >= 0 && s.is(i-2, person): // "10 tourists, 2 pilots killed"
			sum = sum.plus(p)
		case p.figure >= 0 && sum.figure < 0 && !s.listGoesOn(end, to):
			sum = p
		case p.figure >= 0, (sum.figure >= 0 || s.is(sum.first, indefinite)) && s.listGoesOn(end, to):
			pending = pending.plus(p)
		}
		ownVerb := !inAside && end > i && end < to && (s.is(end, verb|be|have) || s.has(end, pastForm) && !s.is(end+1, preposition) && !s.is(end, aside|adverb))
		for i = max(end, i); i < to && !s.is(i, comma|conjunction); i++ {
			inAside = inAside || s.is(i, aside|relative)
		}
		if i = s.skip(i, comma|conjunction); ownVerb && i < to { // that was a clause of its own
			sum, pending = party{}, party{}
		}
	}
	return sum
}

// objectAt adds up the list of people that begins at i.
func (s *sentence) objectAt(i int) party {
	sum, end := s.partyAt(i)
	if !sum.found {
		if sum, end = s.nameAt(i); !sum.found || !s.namesCompanions(end, min(end+8, len(s.words))) {
			return party{}
		}
	}
	var pending party
	for at := end; at < len(s.words) && !s.is(at, clauseBreak|relative|aside|speech|be|have|harmVerb|harmState|verb); at++ {
		if s.has(at, pastForm|gerund) && !s.has(at, capital) && s.is(at-1, conjunction|comma) {
			break
		}
		if !s.is(at, comma|conjunction) {
			continue
		}
		p, next := s.partyAt(at + 1)
		adjacent := at == end || at == end+1 && s.is(end, comma)
		if !p.found || !p.certain || s.beginsClause(next) || !adjacent && (p.figure < 0 || s.is(at, comma)) && !s.says(at+1, "his", "her") {
			continue
		}
		if s.is(at, comma) {
			pending = pending.plus(p)
		} else {
			sum, pending = sum.plus(pending).plus(p), party{}
		}
		at, end = next-1, next
	}
	return sum
}

// namesCompanions reports whether a name goes on, perhaps after an apposition, "and five others".
func (s *sentence) namesCompanions(i, to int) bool {
	and := s.next(i, to-i, conjunction, 0)
	if and < 0 || and > i && !s.is(i, comma) {
		return false
	}
	p, _ := s.partyAt(and + 1)
	return p.found && (and == i || p.others || s.is(and-1, comma))
}

// listGoesOn reports whether the next mark after i is an "and", or a comma before a figure.
func (s *sentence) listGoesOn(i, to int) bool {
	mark := s.next(i, to-i, comma|conjunction, aside|relative)
	return s.is(mark, conjunction) || mark >= 0 && s.is(mark+1, figure|indefinite)
}

// partyEndingAt returns the counted people whose noun phrase ends at i.
func (s *sentence) partyEndingAt(i int) party {
	if s.is(i-1, comma) {
		i--
	}
	if at := s.previous(i-1, 7, figure, function); at >= 0 && !s.says(at-2, "mother", "father") {
		if p, end := s.partyAt(at); end == i {
			return p
		}
	}
	return party{}
}
