package summarizer

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"essence/internal/news"
)

// wording is a sentence as a summary may give it: whole, or with safe cuts.
type wording struct {
	*sentence

	text  string
	words int
	grams []gramID // its words and pairs
	title bool     // it is the headline, standing in for prose
}

// A cut removes tokens from up to to, and the bytes of span, which hold their punctuation too.
type cut struct {
	from, to int
	span     span
}

// without returns the sentence less cuts, which are in order and do not overlap.
func (s *sentence) without(cuts []cut) *wording {
	if len(cuts) == 0 {
		return &wording{sentence: s, text: s.String(), words: countWords(s.String(), len(s.tokens)), grams: s.grams}
	}
	var written strings.Builder
	tokens, at, next := s.tokens[:0:0], s.span.start, 0
	for _, c := range cuts {
		written.WriteString(s.source.Text[at:c.span.start])
		tokens = append(tokens, s.tokens[next:c.from]...)
		at, next = c.span.end, c.to
	}
	written.WriteString(s.source.Text[at:s.span.end])
	tokens = append(tokens, s.tokens[next:]...)
	return &wording{
		sentence: s, text: written.String(), words: countWords(written.String(), len(tokens)),
		grams: s.source.vocabulary.gramsOf(tokens),
	}
}

// String returns the wording on one line, with a capital where a connective was cut.
func (w *wording) String() string {
	line := strings.Join(strings.Fields(newswireQuotes.Replace(w.text)), " ")
	first, size := utf8.DecodeRuneInString(line)
	if second, _ := utf8.DecodeRuneInString(line[size:]); w.source.Language == "en" && first < utf8.RuneSelf && !unicode.IsUpper(second) {
		return string(unicode.ToUpper(first)) + line[size:]
	}
	return line
}

func (w *wording) citation() news.Citation {
	if w.title {
		return w.source.CiteTitle()
	}
	return w.source.Cite(w.span.start, w.span.end)
}
