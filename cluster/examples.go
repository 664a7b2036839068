package cluster

import (
	"essence/internal/news"
	"essence/internal/text"
)

// An Example is a pair of articles that the engine might have to judge.
type Example struct {
	A, B     news.ArticleID
	Evidence Evidence
}

// Examples returns pairs to train a Model on: each article of the batches with the earlier ones
// most like it. The articles must have distinct ids, and fit in the window.
func Examples(batches [][]*text.Document) []Example {
	const exampleMatches = 100
	e := NewEngine(Options{}, 1)
	var examples []Example
	for _, docs := range batches {
		for i, v := range e.corpus.admit(docs) {
			m := &member{id: docs[i].ID}
			e.enter(m, v, &story{})
			for _, other := range e.index.search(m, exampleMatches) {
				examples = append(examples, Example{m.id, other.id, e.judge.evidence(&m.profile, &other.profile)})
			}
		}
	}
	return examples
}
