package summarizer

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// quoteState follows quotation marks through a paragraph.
type quoteState struct{ double, single bool }

func (q quoteState) open() bool { return q.double || q.single }

var newswireQuotes = strings.NewReplacer("``", `"`, "''", `"`)

// pass reads the marks in the gap between two words.
func (q *quoteState) pass(gap string, opensSentence bool) {
	if strings.ContainsAny(gap, "`'") {
		gap = newswireQuotes.Replace(gap)
	}
	for i, r := range gap {
		before, _ := utf8.DecodeLastRuneInString(gap[:i])
		touchesNextWord := i+utf8.RuneLen(r) == len(gap) && (unicode.IsSpace(before) || opensSentence)
		switch r {
		case '"', '“': // the latter closes in German and Czech
			q.double = !q.double
		case '„', '«':
			q.double = true
		case '»':
			q.double = false
		case '”': // it opens too in Swedish, and by mistake in English
			q.double = !q.double && touchesNextWord
		case '‘', '`':
			q.single = true
		case '\'', '’':
			q.single = r == '\'' && touchesNextWord
		}
	}
}

// markQuotations notes which tokens are quoted, and reports whether the sentence holds only whole quotations and brackets.
func (s *sentence) markQuotations(q *quoteState) (whole bool) {
	beganInside := q.open()
	for i := range len(s.tokens) + 1 {
		if gap := s.gap(i); gap != " " && (gap != `"` || i == 0 || i == len(s.tokens)) { // Hebrew abbreviations have the mark inside
			q.pass(gap, i == 0)
		}
		if q.open() && i < len(s.tokens) {
			if s.quoted == nil {
				s.quoted = make([]bool, len(s.tokens))
			}
			s.quoted[i] = true
		}
	}
	written := s.String()
	return !beganInside && !q.open() &&
		strings.Count(written, "(") == strings.Count(written, ")") && strings.Count(written, "”") <= strings.Count(written, "“")+strings.Count(written, "„")
}
