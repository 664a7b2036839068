package summarizer

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"essence/internal/text"
)

// lead takes the newest article's sentences in order, and goes on to earlier articles if there is room.
func (p *pool) lead() []*wording {
	candidates := slices.Clone(p.candidates)
	slices.SortStableFunc(candidates, func(a, b int) int { return p.sentences[b].source.At().Compare(p.sentences[a].source.At()) })
	d := p.newDraft()
	for _, i := range candidates[p.preamble(candidates):] {
		w := p.sentences[i].wordings[0]
		if d.words+w.words > p.words && len(d.picks) > 1 {
			break // a later sentence that happens to be short would come out of nowhere
		}
		if d.accepts(w) {
			d.add(w)
		}
	}
	return d.picks
}

// preamble counts the candidates that come before the first with a word of its headline: a paywall's offer, or an anecdote.
func (p *pool) preamble(candidates []int) int {
	const longest = 6
	return max(0, slices.IndexFunc(candidates[:min(longest, len(candidates))], func(i int) bool {
		s := p.sentences[i]
		return s.vector.cosine(s.source.headline) > 0 && (s.position == 0 || !s.dependent && len(s.needs) == 0 && !s.assumesEvent)
	}))
}

// mead adds a sentence's closeness to the centroid, its position and its relevance to any query (Radev and others 2004).
func (p *pool) mead() []float64 {
	centroid := p.dense()
	for _, s := range p.sentences {
		s.vector.addTo(centroid, 1)
	}
	scores := make([]float64, len(p.sentences))
	for i, s := range p.sentences {
		scores[i] = s.vector.dot(centroid)
	}
	scaleToOne(scores)
	for i, s := range p.sentences {
		scores[i] += 0.5 / math.Sqrt(float64(1+s.position))
	}
	if relevance := p.relevance(); relevance != nil {
		floats.Add(scores, scaleToOne(relevance))
	}
	return scores
}

func scaleToOne(scores []float64) []float64 {
	if top := slices.Max(scores); top > 0 {
		floats.Scale(1/top, scores)
	}
	return scores
}

// classy scores a sentence by its share of signature terms and of query terms (Conroy, Schlesinger and O'Leary 2006).
func (p *pool) classy() []float64 {
	const significant = 10.83 // chi-squared at p = 0.001
	v, n := p.survey(), float64(len(p.sources))
	scores := make([]float64, len(p.sentences))
	for i, s := range p.sentences {
		for _, c := range s.vector {
			u, background := &v.usage[c.word], math.Exp(-float64(v.grams[c.word].rarity))
			isSignature := u.articles > 1 && likelihoodRatio(float64(u.articles), n, background) > significant
			scores[i] += (flag(isSignature) + flag(u.inQuery)) / float64(2*len(s.tokens))
		}
	}
	return scores
}

// likelihoodRatio is Dunning's -2 log λ for a term in k of n articles, against its background share. It is 0 for a term no commoner here.
func likelihoodRatio(k, n, background float64) float64 {
	if k/n <= background {
		return 0
	}
	ratio := k * math.Log(k/n/background)
	if k < n {
		ratio += (n - k) * math.Log((1-k/n)/(1-background))
	}
	return 2 * ratio
}

// sumBasic takes the sentence whose words are likeliest on average, and squares their probabilities (Nenkova and Vanderwende 2005).
func (p *pool) sumBasic() []*wording {
	chance := p.dense()
	for _, s := range p.sentences {
		for i, t := range s.tokens {
			chance[s.grams[i]] += flag(!t.Is(text.Stop))
		}
	}
	floats.Scale(1/max(1, floats.Sum(chance)), chance)
	score := func(i int) float64 {
		var sum float64
		for _, c := range p.sentences[i].vector {
			sum += chance[c.word]
		}
		return sum / float64(max(1, len(p.sentences[i].vector)))
	}
	return p.greedy(score, func(picked *sentence) {
		for _, c := range picked.vector {
			chance[c.word] *= chance[c.word]
		}
	})
}

// Redundancy is a way to keep a classic method from saying one thing twice.
type Redundancy string

// The filters. The zero value leaves each method its own.
const (
	Unfiltered Redundancy = "none"
	MMR        Redundancy = "mmr" // maximal marginal relevance (Carbonell and Goldstein 1998)
	PivotedQR  Redundancy = "qr"  // Conroy and O'Leary (2001)
)

func (p *pool) selectBy(scores []float64, usual Redundancy) []*wording {
	scaleToOne(scores)
	switch cmp.Or(p.Redundancy, usual) {
	case MMR:
		return p.marginalRelevance(scores)
	case PivotedQR:
		return p.pivotedQR(scores)
	default:
		return p.greedy(func(i int) float64 { return scores[i] }, func(*sentence) {})
	}
}

// marginalRelevance lowers each score by the sentence's greatest cosine with one already chosen.
func (p *pool) marginalRelevance(scores []float64) []*wording {
	const balance = 0.6
	closest := make([]float64, len(scores))
	return p.greedy(func(i int) float64 { return balance*scores[i] - (1-balance)*closest[i] }, func(picked *sentence) {
		for _, i := range p.candidates {
			closest[i] = max(closest[i], p.sentences[i].vector.cosine(picked.vector))
		}
	})
}

// pivotedQR gives each sentence's vector its score as length, takes the longest, and projects it out of the rest.
func (p *pool) pivotedQR(scores []float64) []*wording {
	left := uniform(len(scores)) // each unit vector's squared length outside the span of those chosen
	var basis [][]float64        // the rows of R: every sentence's coordinate on each direction so far
	return p.greedy(func(i int) float64 { return scores[i] * math.Sqrt(max(0, left[i])) }, func(picked *sentence) {
		const spent = 1e-6
		pivot := slices.Index(p.sentences, picked)
		if left[pivot] < spent {
			return
		}
		row, length := make([]float64, len(scores)), math.Sqrt(left[pivot])
		for _, i := range p.candidates {
			row[i] = p.sentences[i].vector.cosine(picked.vector)
			for _, earlier := range basis {
				row[i] -= earlier[i] * earlier[pivot]
			}
			row[i] /= length
			left[i] -= row[i] * row[i]
		}
		basis = append(basis, row)
	})
}

// greedy adds the candidate with the best score until none fits, and tells picked of each so that scores can change.
func (p *pool) greedy(score func(i int) float64, picked func(*sentence)) []*wording {
	d := p.newDraft()
	for {
		var best *wording
		bestScore := math.Inf(-1)
		for _, i := range p.candidates {
			if w, value := p.sentences[i].wordings[0], score(i); value > bestScore && d.admits(w) {
				best, bestScore = w, value
			}
		}
		if best == nil {
			return p.order(d.picks, 1)
		}
		d.add(best)
		picked(best.sentence)
	}
}
