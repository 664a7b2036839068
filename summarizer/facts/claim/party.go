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

// personNamed reads a name of two or three words, as people's are, if one begins at i.
func (s *sentence) personNamed(i int) party {
	end := i
	for s.isName(end) {
		end++
	}
	if n := end - i; n < 2 || n > 3 || s.has(end-1, plural|possessive) || s.is(end-1, thing) || s.isNounLike(end) && !s.says(end, "alias") {
		return party{}
	}
	return party{value: individual, first: i, figure: -1, found: true, certain: true}
}

func (s *sentence) counted(at int) party {
	return party{value: s.quantityAt(at).value, first: at, figure: at, found: true, certain: true}
}
