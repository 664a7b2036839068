package summarizer

import (
	"slices"
	"strings"
	"unicode"

	"essence/internal/text"
)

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
		return strings.ContainsAny(gap, ":;") || s.source.goesBy(s.word(i-1)) || (shouted || s.gap(0) == "(") && s.tokens[i].Is(text.Stop)
	}
	// "Police: ..." names a speaker, where "Valmora: ..." names a place.
	return strings.HasPrefix(gap, ":") && i <= 3 && !s.source.surnames[s.tokens[i-1].Term] &&
		!slices.Contains(speakerLabels, strings.ToLower(s.word(i-1))) && !strings.ContainsAny(gap, "\"“")
}

// goesBy tells the outlet's own "(Wire)" from a body's initials.
func (src *source) goesBy(name string) bool {
	label, _, _ := strings.Cut(src.Outlet.Site, ".")
	return strings.EqualFold(name, label)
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
		words := strings.Count(connective, " ")
		if strings.HasPrefix(s.String(), connective) && len(s.tokens) > words+2 && int(s.tokens[words].Start) == s.span.start+len(connective) {
			s.dropTokens(words)
			return
		}
	}
}

// settings open a phrase that says only on what occasion someone spoke.
var settings = []string{
	"Speaking ", "Addressing the ", "Addressing a ", "Commenting ", "Issuing a statement", "In a statement", "In a post ", "In an interview",
	"In his remarks", "In her remarks", "In his address", "In her address", "During the meeting", "During the discussion", "At the meeting",
}

func (s *sentence) opensWithSetting() bool {
	return slices.ContainsFunc(settings, func(phrase string) bool { return strings.HasPrefix(s.String(), phrase) })
}

// dropSetting moves the sentence's start past "Addressing the gathering,", provided that the speaker is named next.
func (s *sentence) dropSetting() {
	const longest = 12 // tokens
	if !s.opensWithSetting() {
		return
	}
	end := s.nextGapWith(0, ",")
	if end < 0 || end > longest || end+fewestWords > len(s.tokens) || s.gap(end) != ", " || s.isQuoted(end-1) || s.nextGapWith(0, "(") >= 0 && s.nextGapWith(0, "(") < end {
		return
	}
	cues := englishCues()
	for _, t := range s.tokens[:end] {
		if cues[t.Term]&(negation|hedge|month|period) != 0 || t.Is(text.Number) || strings.HasPrefix(t.In(s.source.Text), "anonym") {
			return
		}
	}
	for i := end; i < len(s.tokens) && (i == end || !strings.Contains(s.gap(i), ",")); i++ {
		if s.isVerb(i) {
			if s.tokens[end].Is(text.Capital) || s.word(end) == "the" {
				s.dropTokens(end)
			}
			return
		}
	}
}

func (s *sentence) dropTokens(count int) {
	s.span.start, s.tokens = int(s.tokens[count].Start), s.tokens[count:]
	if s.quoted != nil {
		s.quoted = s.quoted[count:]
	}
}
