package summarizer

import (
	"slices"
	"strings"
	"unicode"

	"essence/internal/text"
)

// mostCut is how many tokens may go from one sentence, so that it stays recognizably the outlet's.
const mostCut = 24

// dropDateline moves the sentence's start past a bullet, or past "VALMORA, May 3 (Wire) -".
func (s *sentence) dropDateline() {
	const longestDateline = 10 // tokens
	s.span.start += len(s.gap(0)) - len(strings.TrimLeft(s.gap(0), "-–—_•*·> \u00a0"))
	for i := 1; i < min(len(s.tokens)-3, longestDateline); i++ {
		if !s.tokens[i-1].Is(text.Capital|text.Number) && !particles[s.word(i-1)] {
			return
		}
		if s.tokens[i].Is(text.Capital|text.Number) && s.endsDateline(i) {
			opening := s.gap(i)[len(strings.TrimRight(s.gap(i), "\"“‘`'")):]
			s.span.start, s.tokens = int(s.tokens[i].Start)-len(opening), s.tokens[i:]
			return
		}
	}
}

// endsDateline reports whether the capitalized words before the i-th token say where and who from.
func (s *sentence) endsDateline(i int) bool {
	gap, rest := s.gap(i), s.source.Text[s.tokens[i].Start:s.span.end]
	if gap == " " || gap == "-" || strings.HasPrefix(rest, "(") || strings.Contains(gap, "(") {
		return false
	}
	shouted, agency := isAcronym(s.word(0)), strings.Contains(gap, ")")
	if dash := strings.IndexAny(gap, "-–—_"); dash >= 0 && !s.tokens[i-1].Is(text.Number) || dash > 0 {
		// A second dash would close an aside: "Ames - Valmora's mayor - said".
		return shouted || agency || s.position < 2 && !strings.Contains(rest, gap)
	}
	if s.position > 0 {
		return false
	}
	if agency {
		return strings.ContainsAny(gap, ":;") || (shouted || s.gap(0) == "(") && s.tokens[i].Is(text.Stop)
	}
	// "Police: ..." names a speaker, where "Valmora: ..." names a place.
	return strings.HasPrefix(gap, ":") && i <= 3 && !s.source.surnames[s.tokens[i-1].Term] &&
		!slices.Contains(speakerLabels, strings.ToLower(s.word(i-1))) && !strings.ContainsAny(gap, "\"“")
}

var speakerLabels = []string{
	"police", "officials", "official", "report", "reports", "source", "sources", "study", "poll", "sheriff", "witness",
	"prosecutors", "experts", "claim", "rumor", "rumour", "opinion", "analysis",
}

func isAcronym(word string) bool {
	return len(word) > 1 && !strings.ContainsFunc(word, unicode.IsLower)
}

// dropConnective moves the sentence's start past "But" or "Meanwhile,".
func (s *sentence) dropConnective() {
	for _, connective := range connectives {
		if words := strings.Count(connective, " "); strings.HasPrefix(s.String(), connective) && len(s.tokens) > words+2 && s.gap(words) != ", " == !strings.HasSuffix(connective, ", ") {
			s.span.start, s.tokens = s.span.start+len(connective), s.tokens[words:]
			if s.quoted != nil {
				s.quoted = s.quoted[words:]
			}
			return
		}
	}
}

// trim returns the ways to word the sentence: without brackets and ages, and then without each aside too.
func (s *sentence) trim() []*wording {
	var always, optional []cut
	for i := 1; i < len(s.tokens); i++ {
		if s.gap(i) == " " || s.isQuoted(i) {
			continue
		}
		if c, found := s.clutterAt(i); found && s.canCut(append(always, c)) {
			always, i = append(always, c), c.to-1
		} else if c, found := s.asideAt(i); found {
			optional = append(optional, c)
		}
	}
	wordings := []*wording{s.without(always)}
	for _, aside := range optional {
		cuts := slices.DeleteFunc(slices.Clone(always), func(c cut) bool { return c.to > aside.from && c.from < aside.to })
		cuts = append(cuts, aside)
		slices.SortFunc(cuts, func(a, b cut) int { return a.from - b.from })
		if s.canCut(cuts) {
			if w := s.without(cuts); w.words >= fewestWords+3 {
				wordings = append(wordings, w)
			}
		}
	}
	return wordings
}

// canCut refuses to lose a negation, a hedge, an attribution or part of a quotation.
// Those can be told only in English, so other languages are never cut.
func (s *sentence) canCut(cuts []cut) bool {
	tokens, end := 0, 0
	for _, c := range cuts {
		if c.span.start < end {
			return false
		}
		tokens, end = tokens+c.to-c.from, c.span.end
		for i := c.from; i < c.to; i++ {
			if s.has(i, negation|hedge|saying) || s.isQuoted(i) {
				return false
			}
		}
	}
	return s.source.Language == "en" && tokens <= mostCut
}

// clutterAt finds a bracket or an age that starts at the i-th token. It keeps "(WHO)", which later sentences may use.
func (s *sentence) clutterAt(i int) (cut, bool) {
	start := int(s.tokens[i-1].End)
	switch s.gap(i) {
	case " (":
		end := s.nextGapWith(i, ")")
		if end < 0 || end == i+1 && s.tokens[i].Is(text.Capital) && len(s.word(i)) > 1 && isAcronym(s.word(i)) {
			return cut{}, false
		}
		return cut{i, end, span{start, int(s.tokens[end-1].End) + strings.Index(s.gap(end), ")") + 1}}, s.nextGapWith(i, "(") < 0 || s.nextGapWith(i, "(") >= end
	case ", ":
		isAge := s.tokens[i].Is(text.Number) && len(s.word(i)) == 2 && s.source.surnames[s.tokens[i-1].Term] && s.gap(i+1) == ", "
		if isAge && i+1 < len(s.tokens) && (s.has(i+1, saying) || slices.Contains([]string{"was", "is", "has", "had"}, s.word(i+1)) || strings.HasSuffix(s.word(i+1), "ed")) {
			return cut{i, i + 1, span{start, int(s.tokens[i].End) + 1}}, true
		}
	}
	return cut{}, false
}

// asideAt finds, at the i-th token, an aside between two dashes or a closing clause such as ", which opened in May".
func (s *sentence) asideAt(i int) (cut, bool) {
	gap, start, last := s.gap(i), int(s.tokens[i-1].End), len(s.tokens)
	if slices.Contains([]string{" — ", " – ", " -- ", " _ "}, gap) {
		end := s.nextGapWith(i, gap)
		if end < 0 || end == last || s.gap(end) != gap || strings.Count(s.String(), gap) != 2 {
			return cut{}, false
		}
		return cut{i, end, span{start, int(s.tokens[end].Start) - 1}}, true
	}
	rest := s.source.Text[s.tokens[i].Start:s.span.end]
	if gap != ", " || s.gap(last) != "." || !slices.ContainsFunc(asideOpeners, func(o string) bool { return strings.HasPrefix(rest, o) }) {
		return cut{}, false
	}
	// After a further comma, the main clause may go on.
	return cut{i, last, span{start, s.span.end - 1}}, s.nextGapWith(i, ",") < 0 && i >= fewestWords
}

// nextGapWith returns the first gap after the i-th token that holds mark, or -1.
func (s *sentence) nextGapWith(i int, mark string) int {
	for i++; i <= len(s.tokens); i++ {
		if strings.Contains(s.gap(i), mark) {
			return i
		}
	}
	return -1
}
