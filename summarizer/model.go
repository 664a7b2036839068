package summarizer

import (
	_ "embed"
	"encoding/json"
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"

	"essence/internal/text"
)

// Model is two logistic regressions. They predict the share of people's summaries that would hold a word, or a pair of words.
type Model struct {
	Words []float64 `json:"words"`
	Pairs []float64 `json:"pairs"`
}

//go:embed model.json
var modelFile []byte

var shippedModel = sync.OnceValue(func() *Model {
	var m Model
	if err := json.Unmarshal(modelFile, &m); err != nil {
		panic("summarizer: model.json: " + err.Error())
	}
	return &m
})

// weigh returns the chance that a person's summary would hold each word and pair.
func (v *survey) weigh(m *Model) []float64 {
	odds, worth := v.weighWords(m)
	var x []float64
	for g := range v.used {
		if v.grams[g].isPair {
			x = v.pairFeatures(x[:0], g, odds)
			worth[g] = sigmoid(floats.Dot(x, m.Pairs))
		}
	}
	return worth
}

// weighWords returns each word's log odds and probability, and notes for each pair the company that it keeps.
func (v *survey) weighWords(m *Model) (odds, chance []float64) {
	odds, chance = v.dense(), v.dense()
	var x []float64
	for g := range v.used {
		if !v.grams[g].isPair {
			x = v.wordFeatures(x[:0], g)
			odds[g] = floats.Dot(x, m.Words)
			chance[g] = sigmoid(odds[g])
		}
	}
	for _, s := range v.sentences {
		const prior = 3 // worthless words, which keep a short sentence from standing out
		var mean float32
		for _, c := range s.vector {
			mean += float32(chance[c.word]) / float32(len(s.vector)+prior)
		}
		for _, g := range s.pairs() {
			u := &v.usage[g]
			u.context, u.contextPeak = u.context+mean, max(u.contextPeak, mean)
		}
	}
	return odds, chance
}

// used yields the words and pairs of the pool's sentences.
func (v *survey) used(yield func(gramID) bool) {
	for g := range v.usage {
		if v.usage[g].count > 0 && !yield(gramID(g)) {
			return
		}
	}
}

func sigmoid(odds float64) float64 { return 1 / (1 + math.Exp(-odds)) }

// Example is a word or a pair of words to train on.
type Example struct {
	Features []float64
	Share    float64 // of the reference summaries that hold it
}

// Examples returns the story's words for training, or its pairs once o.Model has weights for words.
func (s *Story) Examples(o Options, references []string) []Example {
	p := s.gather(o)
	if len(p.sentences) == 0 {
		return nil
	}
	var held []gramID
	language := p.sources[0].Language
	for _, reference := range references {
		grams := s.vocabulary.gramsOf(text.Tokenize(reference, language), reference, language)
		for g := range setOf(grams, func(g gramID) gramID { return g }) {
			held = append(held, g)
		}
	}
	v, share := p.survey(), p.dense()
	for _, g := range held {
		share[g] += 1 / float64(len(references))
	}
	var odds []float64
	if o.Model != nil {
		odds, _ = v.weighWords(o.Model)
	}
	var examples []Example
	for g := range v.used {
		switch isPair := v.grams[g].isPair; {
		case isPair && odds != nil:
			examples = append(examples, Example{v.pairFeatures(nil, g, odds), share[g]})
		case !isPair && odds == nil:
			examples = append(examples, Example{v.wordFeatures(nil, g), share[g]})
		}
	}
	return examples
}
