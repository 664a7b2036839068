package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sentence is a stretch of a document's text, with its punctuation and without surrounding space.
type Sentence struct {
	Start, End int // byte offsets
	Paragraph  int // counts from 0
	Tokens     []Token
}

// In returns the sentence as it is written in s, the text that it came from.
func (s Sentence) In(text string) string { return text[s.Start:s.End] }

const (
	terminators     = ".!?…।॥؟۔։።" + wideTerminators
	wideTerminators = "。！？" // no space follows these
	closers         = "\"'”’“)]»」』）"
)

// splitSentences looks for a boundary in each gap between two tokens, and marks each sentence's first token.
func splitSentences(s string, tokens []Token) []Sentence {
	if len(tokens) == 0 {
		return nil
	}
	const tokensPerSentence = 16
	sentences := make([]Sentence, 0, len(tokens)/tokensPerSentence+1)
	start, first, paragraph := lineStart(s, 0, int(tokens[0].Start)), 0, 0
	finish := func(end, last int) {
		tokens[first].Flags |= Opening
		sentences = append(sentences, Sentence{Start: start, End: end, Paragraph: paragraph, Tokens: tokens[first : last+1 : last+1]})
		first = last + 1
	}
	for i := range len(tokens) - 1 {
		from, to := int(tokens[i].End), int(tokens[i+1].Start)
		if to <= from || to == from+1 && s[from] == ' ' {
			continue
		}
		if strings.Count(s[from:to], "\n") > 1 {
			finish(lineEnd(s, from, to), i)
			start = lineStart(s, from, to)
			paragraph++
		} else if end, found := sentenceEnd(s, tokens[i], tokens[i+1]); found {
			finish(end, i)
			start = lineStart(s, end, to)
		}
	}
	finish(lineEnd(s, int(tokens[len(tokens)-1].End), len(s)), len(tokens)-1)
	return sentences
}

// lineEnd returns where the first line of s[from:to] ends, less its trailing space.
func lineEnd(s string, from, to int) int {
	line, _, _ := strings.Cut(s[from:to], "\n")
	return from + len(strings.TrimRightFunc(line, unicode.IsSpace))
}

// lineStart returns where the last line of s[from:to] starts, less its leading space.
func lineStart(s string, from, to int) int {
	line := s[from+strings.LastIndexByte(s[from:to], '\n')+1 : to]
	return to - len(strings.TrimLeftFunc(line, unicode.IsSpace))
}

// sentenceEnd returns the offset at which a sentence ends between two tokens, if one does.
func sentenceEnd(s string, before, after Token) (int, bool) {
	gap := s[before.End:after.Start]
	at := strings.IndexAny(gap, terminators)
	if at < 0 {
		return 0, false
	}
	mark, _ := utf8.DecodeRuneInString(gap[at:])
	rest := strings.TrimLeft(gap[at:], terminators+closers)
	if spaced := strings.TrimLeftFunc(rest, unicode.IsSpace); strings.HasPrefix(spaced, "» ") {
		rest = strings.TrimPrefix(spaced, "»")
	}
	end := int(after.Start) - len(rest)
	if strings.ContainsRune(wideTerminators, mark) {
		return end, true
	}
	following, _ := utf8.DecodeRuneInString(rest)
	initial, _ := utf8.DecodeRuneInString(after.In(s))
	if !unicode.IsSpace(following) || unicode.IsLower(initial) {
		return 0, false
	}
	closed := strings.ContainsAny(gap[at:len(gap)-len(rest)], closers)
	// After an ambiguous mark, only a function word or a quotation is sure to open a sentence.
	plainlyNew := after.Is(Stop) || strings.ContainsAny(rest, "\"“`‘")
	switch {
	case mark == '.' && at == 0 && !closed:
		kind := abbreviationOf(before.In(s), after)
		return end, kind == notAbbreviated || kind == mayEndSentence && plainlyNew
	case at == 0 && strings.HasPrefix(gap, ".)") && strings.HasSuffix(s[:before.Start], "("): // Gen. (retd.) Ames
		return 0, false
	case mark != '.' && closed: // "Why?" Moreau asked.
		return end, plainlyNew
	}
	return end, true
}
