package summarizer

import (
	"cmp"
	"slices"
	"strings"

	"essence/internal/news"
	"essence/internal/text"
)

// Focus summarizes search results. It takes the stored sentences of the best stories, best story first and each in
// reading order, and returns those that bear most on the query, within words.
// If none has a word of the query, it returns the first that fit.
func Focus(query, language string, candidates []news.Sentence, words int) []news.Sentence {
	// Read as the paragraphs of one article, the candidates come under the same rules as any summary.
	paragraphs := make([]string, len(candidates))
	for i, c := range candidates {
		paragraphs[i] = strings.Join(strings.Fields(c.Text), " ")
	}
	doc := text.Analyze(news.Article{Text: strings.Join(paragraphs, "\n\n"), Language: language})
	p := Read([]*text.Document{doc}).gather(Options{Query: query, Words: words})
	if len(p.candidates) == 0 {
		return nil
	}
	ranked := slices.Clone(p.candidates)
	if relevance := p.relevance(); relevance != nil {
		const faint, halvedAt = 0.25, 8
		best := slices.Max(relevance)
		ranked = slices.DeleteFunc(ranked, func(i int) bool { return relevance[i] < faint*best })
		slices.SortStableFunc(ranked, func(a, b int) int {
			return cmp.Compare(relevance[b]/float64(halvedAt+b), relevance[a]/float64(halvedAt+a))
		})
	}
	starts := paragraphStarts(paragraphs)
	d, chosen := p.newDraft(), make([]bool, len(candidates))
	for range 2 { // the second pass takes sentences that the first has introduced
		for _, i := range ranked {
			at, _ := slices.BinarySearch(starts, p.sentences[i].span.start+1)
			w := *p.sentences[i].wordings[0]
			w.words = countWords(paragraphs[at-1], len(w.tokens))
			if !chosen[at-1] && !w.dependent && d.accepts(&w) {
				d.add(&w)
				chosen[at-1] = true
			}
		}
	}
	var focused []news.Sentence
	for _, w := range d.picks {
		at, _ := slices.BinarySearch(starts, w.span.start+1)
		focused = append(focused, candidates[at-1])
	}
	return focused
}

func paragraphStarts(paragraphs []string) []int {
	starts, at := make([]int, len(paragraphs)), 0
	for i, paragraph := range paragraphs {
		starts[i], at = at, at+len(paragraph)+len("\n\n")
	}
	return starts
}
