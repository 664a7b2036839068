package summarizer

import (
	"slices"
	"strings"

	"essence/internal/text"
)

const (
	mostCut    = 24 // tokens from one sentence, so that it stays recognizably the outlet's
	leastKept  = 10 // words
	mostAsides = 3  // in one sentence; each doubles its wordings
)

// trim returns the ways to word the sentence: without brackets and ages, and then without any choice of its asides too.
// Only in English can we tell what is safe to cut.
func (s *sentence) trim() []*wording {
	if s.source.Language != "en" {
		return []*wording{s.without(nil)}
	}
	var clutter, asides []cut
	for i := 1; i < len(s.tokens); i++ {
		if s.isQuoted(i) {
			continue
		}
		if c, found := s.clutterAt(i); found && s.canCut(c) && total(clutter)+c.to-c.from <= mostCut {
			clutter, i = append(clutter, c), c.to-1
		} else if c, found := s.asideAt(i); found && s.canCut(c) && len(asides) < mostAsides {
			asides = append(asides, c)
		}
	}
	choices, wordings := [][]cut{clutter}, []*wording{s.without(clutter)}
	for _, aside := range asides {
		for _, chosen := range choices {
			cuts := slices.DeleteFunc(slices.Clone(chosen), func(c cut) bool { return aside.holds(c) && slices.Contains(clutter, c) })
			if slices.ContainsFunc(cuts, aside.overlaps) || total(cuts)+aside.to-aside.from > mostCut {
				continue
			}
			cuts = append(cuts, aside)
			slices.SortFunc(cuts, func(a, b cut) int { return a.from - b.from })
			if w := s.without(cuts); w.words >= leastKept {
				choices, wordings = append(choices, cuts), append(wordings, w)
			}
		}
	}
	return wordings
}

// A cut removes tokens from up to to, and the bytes of span, which hold their punctuation too.
type cut struct {
	from, to int
	span     span
}

func (c cut) holds(o cut) bool    { return c.span.start <= o.span.start && o.span.end <= c.span.end }
func (c cut) overlaps(o cut) bool { return c.span.start < o.span.end && o.span.start < c.span.end }

func total(cuts []cut) (tokens int) {
	for _, c := range cuts {
		tokens += c.to - c.from
	}
	return tokens
}

// canCut refuses to lose a negation, a hedge, an attribution or part of a quotation.
func (s *sentence) canCut(c cut) bool {
	for i := c.from; i < c.to; i++ {
		if s.has(i, negation|hedge|saying) || s.isQuoted(i) {
			return false
		}
	}
	removed := s.source.Text[c.span.start:c.span.end]
	return !strings.ContainsAny(removed, "\"“”") && strings.Count(removed, "(") == strings.Count(removed, ")")
}

// clutterAt finds a bracket, an age, a link or a relative day that starts at the i-th token. It keeps "(WHO)", which later sentences may use.
func (s *sentence) clutterAt(i int) (cut, bool) {
	if c, found := s.linkAt(i); found {
		return c, true
	}
	if c, found := s.relativeDayAt(i); found {
		return c, true
	}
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
		if isAge && i+1 < len(s.tokens) && s.isVerb(i+1) {
			return cut{i, i + 1, span{start, int(s.tokens[i].End) + 1}}, true
		}
	}
	return cut{}, false
}

// linkAt finds the "also" of "Ames also said" and the like, which tie a sentence to one that the summary may lack.
func (s *sentence) linkAt(i int) (cut, bool) {
	if i+2 >= len(s.tokens) {
		return cut{}, false
	}
	switch word := s.word(i); {
	case word == "also" || word == "further" && s.has(i+1, saying):
		opensPredicate := s.isVerb(i+1) || finiteVerbs[s.word(i-1)]
		return s.between(i, i+1), opensPredicate && s.gap(i) == " " && s.gap(i+1) == " " && !s.hasVerbInClauseBefore(i-1) && s.nextGapWith(0, "(") < 0 &&
			!s.has(i-1, relative) && s.word(i-1) != "but" && s.word(i-1) != "and" && s.word(i+1) != "called"
	case word == "meanwhile" || word == "too":
		return s.between(i, i+1), s.gap(i) == ", " && s.gap(i+1) == ", " && s.isVerb(i+1)
	}
	return cut{}, false
}

// relativeDays are wrong by the time that most readers meet them, and the citation has the date.
var relativeDays = []string{"yesterday", "today", "this morning", "this afternoon", "this evening", "last night"}

// relativeDayAt finds the "yesterday" of something over and done. One that dates a figure, a plan or a denial stays.
func (s *sentence) relativeDayAt(i int) (cut, bool) {
	if !s.has(i, weekday) && !s.has(i+1, period) || s.gap(i) != " " {
		return cut{}, false
	}
	end := i + 1 + int(flag(s.has(i+1, period)))
	if !slices.Contains(relativeDays, strings.Replace(s.source.Text[s.tokens[i].Start:s.tokens[end-1].End], "yesterday morning", "yesterday", 1)) {
		return cut{}, false
	}
	before := s.word(i - 1)
	qualified := s.tokens[i-1].Is(text.Stop) || slices.Contains([]string{"early", "earlier", "late", "later", "noon", "midnight", "starting", "effective"}, before) || strings.Contains(before, ".")
	bracketed := s.gap(end) == " (" && end+1 <= len(s.tokens) && !strings.Contains(s.gap(end+1), ")")
	if qualified || bracketed || end < len(s.tokens) && s.word(end) == "and" || !s.has(i-1, saying) && !s.has(end, saying) && (s.cues&(pending|passing|negation|timing) != 0 || s.hasFigure()) {
		return cut{}, false
	}
	return cut{i, end, span{int(s.tokens[i-1].End), int(s.tokens[end-1].End)}}, true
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
