package summarizer

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"essence/internal/news"
)

// wording is a sentence as a summary may give it: whole, or with safe cuts.
type wording struct {
	*sentence

	cuts  []cut // in order
	words int
	grams []gramID // its words and pairs
	title bool     // it is the headline, standing in for prose
}

// without returns the sentence less cuts, which are in order and do not overlap.
func (s *sentence) without(cuts []cut) *wording {
	w := &wording{sentence: s, cuts: cuts, grams: s.grams}
	w.words = countWords(w.written(), len(s.tokens)-total(cuts))
	if len(cuts) == 0 {
		return w
	}
	w.grams = make([]gramID, 0, len(s.grams))
	last := -1
	for i, word := range s.words() {
		if slices.ContainsFunc(cuts, func(c cut) bool { return c.from <= i && i < c.to }) {
			continue
		}
		w.grams = append(w.grams, word)
		if last == i-1 && i > 0 {
			w.grams = append(w.grams, s.pairs()[last])
		} else if last >= 0 {
			w.grams = append(w.grams, s.source.vocabulary.pair(s.grams[last], word))
		}
		last = i
	}
	return w
}

// written returns the outlet's text less the cuts.
func (w *wording) written() string {
	if w.title {
		return w.source.Title
	}
	kept, at := "", w.span.start
	for _, c := range w.cuts {
		kept, at = kept+w.source.Text[at:c.span.start], c.span.end
	}
	return kept + w.source.Text[at:w.span.end]
}

// String returns the wording on one line, with a capital where a connective was cut.
func (w *wording) String() string {
	line := strings.Join(strings.Fields(newswireQuotes.Replace(w.written())), " ")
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
