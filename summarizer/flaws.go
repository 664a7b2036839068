package summarizer

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"essence/internal/text"
)

const (
	fewestWords = 7  // shorter sentences seldom say anything on their own
	mostWords   = 60 // longer ones are mostly lists, or several run together

	closingMarks = "\"'”’“»)]」』 \u00a0"
	fullStops    = ".।॥۔։።。"
)

// lastMark returns the sentence's final character, within any closing quotation marks and brackets.
func (s *sentence) lastMark() rune {
	mark, _ := utf8.DecodeLastRuneInString(strings.TrimRight(s.String(), closingMarks))
	return mark
}

// looksLikeProse tells sentences from headings, bylines, credits and list items.
func (s *sentence) looksLikeProse() bool {
	if len(s.tokens) < 3 || !strings.ContainsRune(fullStops+"!?؟！？…", s.lastMark()) {
		return false
	}
	lower := slices.ContainsFunc(s.tokens, func(t text.Token) bool { return !t.Is(text.Capital | text.Number | text.Stop) })
	return lower
}

// isFurniture recognizes a caption, an advertisement or a notice.
func (s *sentence) isFurniture() bool {
	const longestNotice = 16 // tokens; a longer sentence may well be news about a photo or a podcast
	written := s.String()
	if s.cues&furniture != 0 && (len(s.tokens) <= longestNotice || s.has(0, furniture) || s.has(len(s.tokens)-1, furniture)) {
		return true
	}
	return slices.ContainsFunc(furniturePhrases, func(phrase string) bool { return strings.Contains(written, phrase) })
}

// hasFlaw reports whether the sentence would read badly anywhere in a summary.
func (s *sentence) hasFlaw() bool {
	written, words := s.String(), s.wordings[0].words
	first, _ := utf8.DecodeRuneInString(written)
	cutShort := strings.HasSuffix(strings.TrimRight(written, closingMarks), "..")
	if words < fewestWords || words > mostWords || cutShort || !strings.ContainsRune(fullStops, s.lastMark()) ||
		first == '(' || first == '[' || unicode.IsLower(first) && s.word(0) == strings.ToLower(s.word(0)) {
		return true
	}
	unquoted := 0
	for i := range s.tokens {
		if s.isQuoted(i) {
			continue
		}
		unquoted++
		// "World War I" and "Our Lady" are names.
		if s.has(i, speakerPronoun) && (i == 0 || !s.tokens[i].Is(text.Capital) || !s.tokens[i-1].Is(text.Capital) && s.word(i)[0] == 'I') {
			return true
		}
	}
	return unquoted < 2 // a quotation with no speaker
}
