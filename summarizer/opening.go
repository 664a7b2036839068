package summarizer

import (
	"cmp"
	"math"
	"slices"
)

// An opener is a sentence that could begin the summary, scored by how well it says what happened.
type opener struct {
	*wording

	score float64
}

var halfLife = tune("HALF", 24) // hours

// topic returns the sum of the articles' headlines and first sentences, the newest counting most.
func (p *pool) topic() []float64 {
	topic := p.dense()
	for _, src := range p.sources {
		weight := p.freshness(src)
		src.headline.addTo(topic, weight)
		for _, s := range src.sentences[:min(2, len(src.sentences))] {
			s.vector.addTo(topic, weight/float64(1+s.position))
		}
	}
	return topic
}

// freshness falls from 1 as a source ages, slowly enough that a lone follow-up does not outweigh the main news.
func (p *pool) freshness(src *source) float64 {
	if len(p.query) > 0 {
		return 1
	}
	return 1 / (1 + p.age(src).Hours()/halfLife)
}

// openers returns the sentences near the top of an article that stand alone, the best first.
func (p *pool) openers() []opener {
	const deepest = 2
	topic, relevance := p.topic(), p.relevance()
	var openers []opener
	for _, i := range p.candidates {
		s := p.sentences[i]
		if s.dependent || s.position > 0 && len(s.needs) > 0 || s.position > deepest && relevance == nil {
			continue
		}
		score := s.vector.dot(topic) * math.Pow(tune0, float64(min(s.position, deepest+1)+2*len(s.needs))) * math.Pow(p.freshness(s.source), tune1)
		score *= 1 + 0.1*float64(s.source.Outlet.Priority)
		if relevance != nil {
			score *= 0.1 + relevance[i]
		}
		openers = append(openers, opener{s.wordings[0], score})
	}
	slices.SortStableFunc(openers, func(a, b opener) int { return cmp.Compare(b.score, a.score) })
	return openers
}

var tune0, tune1 = tune("POS", 0.7), tune("FRESH", 0.25)

// addLatest follows an opener from earlier in the story with the best one from its latest news.
func (d *draft) addLatest(openers []opener) {
	p := d.pool
	if len(p.query) > 0 || p.age(d.picks[0].source) <= newsCycle || tune2 == 0 {
		return
	}
	for _, o := range openers {
		if p.age(o.source) <= newsCycle && d.accepts(o.wording) {
			d.add(o.wording)
			return
		}
	}
}

var tune2 = tune("LATEST", 1)
