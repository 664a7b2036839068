package claim

import (
	"strings"

	"essence/internal/news"
)

// party is the people that a phrase names: "two lawyers", or "the pilot and two lawyers".
type party struct {
	value   news.Value
	first   int  // where it begins
	figure  int  // the first figure in it, or -1 if it only names individuals
	found   bool // false for no party
	certain bool // its noun is a person's, or it has none
	others  bool // "16 other people" adds to someone already named
}

func (p party) plus(q party) party {
	if !p.found {
		return q
	}
	switch {
	case !q.found:
	case !p.value.Known() || !q.value.Known(): // "two soldiers and several civilians"
		p.value = news.Value{Number: p.value.Number + q.value.Number, Bound: news.AtLeast}
		if p.value.Number <= 1 {
			p.value = news.Value{Bound: news.Vague, Words: "several"}
		}
	default:
		if p.value.Bound == news.Exact {
			p.value.Bound = q.value.Bound
		}
		if p.value.Bound == news.Range {
			p.value.Upper = max(p.value.Upper, p.value.Number) + max(q.value.Upper, q.value.Number)
		}
		p.value.Number += q.value.Number
	}
	if p.figure < 0 && q.found {
		p.figure = q.figure
	}
	return p
}

var individual = news.Value{Number: 1, Bound: news.Exact}

// nounRun returns the end of the run of modifiers and nouns that begins at i.
func (s *sentence) nounRun(i int) int {
	const longestRun = 9
	at := i
	for ; at < len(s.words) && at < i+longestRun; at++ {
		w := &s.words[at]
		if w.shape&hyphenated != 0 && at > i || s.has(at+1, hyphenated) && w.class&figure == 0 {
			continue
		}
		afterNoun := at > i && !s.is(at-1, other|adverb) && !s.has(at-1, pastForm|possessive)
		if w.class&(function|figure|year|weekday|month) != 0 && w.shape&possessive == 0 ||
			w.class&(harmVerb|harmState|state) != 0 && (afterNoun || !s.is(at+1, person)) ||
			w.class&(adverb|speech|verb) != 0 && (afterNoun || !s.isNounLike(at+1)) ||
			afterNoun && w.shape&(pastForm|gerund) != 0 && (s.titleCase || w.shape&capital == 0) && !s.is(at+1, person) {
			break
		}
		if s.endsNoun(at) && !s.is(at+1, person) {
			return at + 1
		}
	}
	return at
}

func (s *sentence) isNounLike(i int) bool {
	return i < len(s.words) && !s.is(i, function|figure|harm|adverb|weekday)
}

// endsNoun reports whether a word is a plural, which seldom modifies another noun.
func (s *sentence) endsNoun(i int) bool {
	return s.has(i, plural) && (!s.isName(i) || !s.isNounLike(i+1)) || s.says(i, "people", "men", "women", "children", "personnel")
}

func (s *sentence) isPerson(i int) bool {
	if s.is(i, person|thing) {
		return s.is(i, person)
	}
	written := strings.TrimSuffix(s.written(i, i+1), "s")
	for _, ending := range personEndings {
		if strings.HasSuffix(written, ending) && s.at(i).entry == unlisted {
			return true
		}
	}
	acronym := len(written) <= 3 && written == strings.ToUpper(written) // "EVs"
	return strings.HasSuffix(written, "men") || s.has(i, capital) && !s.titleCase && !acronym
}

// partyAt reads one noun phrase, and returns where it ends.
func (s *sentence) partyAt(i int) (party, int) {
	p, at := party{first: i, figure: -1, value: individual}, i
	for s.is(at, determiner|other|indefinite) && (s.is(at+1, figure) || s.is(at+1, other|determiner) && s.is(at+2, figure)) {
		at++
	}
	switch {
	case s.isCount(at):
		p.figure, p.value = at, s.quantityAt(at).value
		if s.says(at+1, "of") && s.is(at+2, determiner) { // "two of his guards"
			at += 2
		}
	case s.says(at, "both"):
		p.value.Number = 2
	case !s.is(at, indefinite|determiner) && !s.says(at, "another") && !s.isBareSingular(at):
		return party{}, i
	}
	if s.is(at, figure|indefinite|determiner|other) {
		at++
	}
	end := s.nounRun(at)
	head := end - 1
	for j := at; j < head; j++ {
		if s.is(j, person) && !s.has(j, possessive) && !s.is(head, person|thing) && (s.has(head, capital) || s.endsNoun(j)) {
			head = j // "a contractor John Smith"
		}
	}
	p.others = s.next(i, end-i, other, 0) >= 0
	switch {
	case end == at || s.is(head, other):
		p.certain = true
		p.found = (p.figure >= 0 || s.says(i, "another")) && !s.has(p.figure+1, hyphenated)
	case s.is(head, thing|harmNoun|unit|duration|amount|mishap|attack|vehicle) && !s.is(head, person) || s.has(at, hyphenated):
	case p.figure >= 0:
		p.found, p.certain = true, s.isPerson(head)
	case s.endsNoun(head) && !s.says(head, "personnel") && !s.says(i, "both"), s.says(i, "all"):
	default:
		p.certain = s.is(head, person) || s.is(i, indefinite) && s.isPerson(head)
		p.found = p.certain || s.is(i, indefinite)
		if s.says(head, "couple", "duo") {
			p.value.Number = 2
		}
	}
	return p, end
}

// isBareSingular reports whether a headline's noun phrase, which has no article, begins at i: "Man killed".
func (s *sentence) isBareSingular(i int) bool {
	end := s.nounRun(i)
	return s.index == Headline && end > i && s.is(end-1, person) && !s.says(end-1, "police", "crew", "staff")
}

// nameAt reads a person's name, and returns where it ends.
func (s *sentence) nameAt(i int) (party, int) {
	end := s.nounRun(i)
	if end == i || !s.isName(end-1) || s.has(end-1, plural) && end == i+1 {
		return party{}, i
	}
	return party{value: individual, first: i, figure: -1, found: true}, end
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
		inAside = inAside && !(joined && s.is(i-2, comma) && p.figure >= 0) || s.is(i, aside|relative)
		switch {
		case inAside || !p.found || end > to+1:
		case !sum.found:
			sum = p
		case joined:
			sum, pending = sum.plus(pending).plus(p), party{}
		case s.index == Headline && p.figure >= 0 && sum.figure >= 0 && s.is(i-2, person): // "10 tourists, 2 pilots killed"
			sum = sum.plus(p)
		case p.figure >= 0 && sum.figure < 0 && !s.listGoesOn(end, to):
			sum = p
		case p.figure >= 0 || sum.figure >= 0 || s.is(sum.first, indefinite):
			if p.figure >= 0 || s.listGoesOn(end, to) {
				pending = pending.plus(p)
			}
		}
		ownVerb := !inAside && end > i && end < to && (s.is(end, verb|be|have) || s.has(end, pastForm) && !s.is(end+1, preposition) && !s.is(end, aside))
		for i = max(end, i); i < to && !s.is(i, comma|conjunction); i++ {
			inAside = inAside || s.is(i, aside|relative)
		}
		for i < to && s.is(i, comma|conjunction) {
			i++
		}
		if ownVerb && i < to {
			sum, pending = party{}, party{}
		}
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

// beginsClause reports whether the noun phrase that ends at i has a verb of its own.
func (s *sentence) beginsClause(i int) bool {
	for s.is(i, adverb) {
		i++
	}
	return s.is(i, be|have|harmVerb|harmState|speech|verb|suffer|doubt|plan) || s.has(i, pastForm) && !s.is(i, aside)
}

// asideBefore returns the comma that opens the aside which the comma at i closes, or -1.
func (s *sentence) asideBefore(i int) int {
	opening := -1
	for at := i - 1; at > 0 && !s.is(at, stop); at-- {
		if s.is(at, comma) && s.is(at+1, aside|relative) {
			opening = at
		} else if opening >= 0 && s.is(at, harm|subordinator|speech) {
			break
		}
	}
	return opening
}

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
	from := to
	for ; from > 0; from-- {
		at := from - 1
		if s.has(at, hyphenated) || s.has(from, hyphenated) || s.isName(at) || s.isNonFinite(at) {
			continue
		}
		if s.is(at, be|have|harmVerb|harmState) && !s.is(from, person) {
			if clause := s.verbGroup(at) - 1; clause > 0 && s.is(clause, relative) {
				from, to = clause+1, clause
				continue
			}
			// The clause before has ended at the next "and" or comma.
			if mark := s.next(from, to-from, conjunction|comma, 0); mark >= 0 {
				from = mark + 1
			} else if !s.says(from-2, "there") {
				return s.partyEndingAt(to)
			}
			break
		}
		if s.is(at, clauseBreak|causative|speech) && !s.is(at, relative) || s.says(at, "that") || s.says(at, "among") && s.isCount(from) || s.says(at, "which") && s.is(at-1, preposition) {
			break
		}
	}
	if p := s.subjectIn(from, to); p.found && (p.figure >= 0 || !s.says(i, "were", "are", "have") || p.value.Number > 1) {
		return p
	}
	if s.says(i, "was", "is", "has") {
		return s.personNamed(from)
	}
	return s.partyEndingAt(to)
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

// personNamed reads a name of two or three words, as people's are, if one begins at i.
func (s *sentence) personNamed(i int) party {
	end := s.properName(i)
	if n := end - i; n < 2 || n > 3 || s.has(end-1, plural|possessive) || s.is(end-1, thing) || s.isNounLike(end) && !s.says(end, "alias") {
		return party{}
	}
	return party{value: individual, first: i, figure: -1, found: true, certain: true}
}

// isNonFinite reports whether a word that could be a clause's verb is not one here:
// "suspected of having links", "two security force personnel".
func (s *sentence) isNonFinite(i int) bool {
	return s.is(i, have) && (s.says(i-1, "to", "of") || s.is(i-1, adverb) && strings.HasSuffix(s.at(i-1).text, " to")) ||
		s.says(i, "been", "be") && (s.says(i-1, "to") || s.isNonFinite(i-1)) ||
		s.says(i, "force", "forces", "orders") && !s.is(i+1, figure|indefinite|determiner)
}
