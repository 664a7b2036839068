package summarizer

import (
	"cmp"
	"math"
)

// An expert prefers, as the next sentence, the one to which it gives the higher mark.
type expert struct {
	votes float64
	mark  func(n nominee) float64
}

// A nominee is a sentence that might follow those already placed.
type nominee struct {
	*sentence

	placed []*wording // never empty
	place  float64    // its customaryPlace
}

func (n nominee) last() *sentence { return n.placed[len(n.placed)-1].sentence }

var experts = [...]expert{
	{0.4, func(n nominee) float64 { return flag(n.source.sharesEvent(n.last().source)) }},
	{0.3, func(n nominee) float64 { return -n.place }},
	{0.5, func(n nominee) float64 { return -float64(n.position) }},
	{0.02, func(n nominee) float64 { return -float64(n.source.At().Unix()) }},
	{0.1, func(n nominee) float64 { return n.vector.cosine(n.last().vector) }},
	{0.2, nominee.precedence},
	{0.2, nominee.succession},
}

// elect returns the index of the ready sentence that the experts most prefer to the others, or 0 if none is ready.
func elect(placed, rest []*wording, places map[*wording]float64, ready func(*wording) bool) int {
	marks := make([][len(experts)]float64, len(rest))
	for i, w := range rest {
		for e, expert := range experts {
			marks[i][e] = expert.mark(nominee{w.sentence, placed, places[w]})
		}
	}
	best, bestVotes := 0, math.Inf(-1)
	for i, w := range rest {
		var votes float64
		for _, other := range marks {
			for e, expert := range experts {
				votes += expert.votes * float64(cmp.Compare(marks[i][e], other[e]))
			}
		}
		if votes > bestVotes && ready(w) {
			best, bestVotes = i, votes
		}
	}
	return best
}

// customaryPlace returns how far down the story's articles put sentences like s, as a mean logarithm.
func (p *pool) customaryPlace(s *sentence) float64 {
	const mostAlike = 0.6 // or s itself would outweigh the rest
	var sum, weights float64
	words := p.dense()
	s.vector.addTo(words, 1)
	for _, other := range p.sentences {
		weight := min(other.vector.dot(words), mostAlike)
		weight *= weight * weight
		sum, weights = sum+weight*math.Log1p(float64(other.position)), weights+weight
	}
	return sum / max(weights, math.SmallestNonzeroFloat64)
}

// reach is how many sentences before or after count as a sentence's context.
const reach = 2

// precedence is how far the placed sentences have said what came before the nominee in its article.
func (n nominee) precedence() (said float64) {
	before := n.source.sentences[max(0, n.position-reach):n.position]
	if len(before) == 0 {
		return 1
	}
	for _, b := range before {
		var closest float64
		for _, w := range n.placed {
			closest = max(closest, b.vector.cosine(w.vector))
		}
		said += closest / float64(len(before))
	}
	return said
}

// succession is how like the nominee is to what came after the last placed sentence in that one's article.
func (n nominee) succession() (closest float64) {
	last := n.last()
	for _, after := range last.source.opening(last.position + 1 + reach)[last.position+1:] {
		closest = max(closest, n.vector.cosine(after.vector))
	}
	return closest
}
