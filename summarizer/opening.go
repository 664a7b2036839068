package summarizer

import (
	"cmp"
	"math"
	"slices"
)

// What makes an opener's merit.
const (
	freshnessPower = 0.1
	halfLifeShare  = 2    // times a long story's length
	stress         = 3.0  // on what is new in the latest articles
	strayMerit     = 0.5  // a late lead with less is on another subject
	strayLikeness  = 0.25 // and so is one whose article is less like the opener's
	lengthPower    = 0.25 // a cosine alone would favour the barest sentence
	stepDown       = 0.8  // for each sentence before an opener in its article
	relevanceFloor = 0.3
)

// An opener is a sentence that could begin the summary, with how well it says what happened.
type opener struct {
	*sentence

	merit float64 // 1 for the best
}

func betterOpener(a, b opener) int { return cmp.Compare(b.merit, a.merit) }

// weighTopic returns the sum of the articles' headlines and first sentences, the newest counting most.
func (p *pool) weighTopic() []float64 {
	topic := p.dense()
	for _, src := range p.sources {
		src.addGist(topic, p.freshness(src))
	}
	return topic
}

func (src *source) addGist(dense []float64, times float64) {
	src.headline.addTo(dense, times)
	for _, s := range src.opening(2) {
		s.vector.addTo(dense, times/float64(1+s.position))
	}
}

// freshness falls from 1 as a source ages, slowly enough that a lone follow-up does not outweigh the main news.
func (p *pool) freshness(src *source) float64 {
	// The half-life is a day, or in proportion to a longer story. A stray early article does not stretch it.
	halfLife := max(24, halfLifeShare*p.age(p.sources[len(p.sources)/4]).Hours())
	if len(p.query) > 0 {
		return 1
	}
	return 1 / (1 + p.age(src).Hours()/halfLife)
}

// development returns the topic, with more weight on what several of the latest articles lead with and earlier ones did not.
func (p *pool) development() []float64 {
	earlier := slices.IndexFunc(p.sources, p.isLatest)
	latest := len(p.sources) - earlier
	if earlier == 0 || latest < max(2, len(p.sources)/5) && latest < 5 || len(p.query) > 0 {
		return p.topic
	}
	rise := p.dense()
	for _, src := range p.sources[earlier:] {
		src.addGist(rise, 1)
	}
	for _, src := range p.sources[:earlier] {
		src.addGist(rise, -2*float64(latest)/float64(earlier))
	}
	for word, weight := range p.topic {
		rise[word] = weight + stress*max(0, rise[word])
	}
	return rise
}

// openers returns the sentences near the top of an article that stand alone, the best first.
func (p *pool) openers() []opener {
	const deepest = 2
	news, relevance := p.development(), p.relevance()
	var openers []opener
	for _, i := range p.candidates {
		s := p.sentences[i]
		if s.dependent || s.assumesEvent || s.position > 0 && len(s.needs) > 0 || s.position > deepest && relevance == nil {
			continue
		}
		score := s.vector.dot(news) * math.Pow(float64(min(len(s.vector), 20)), lengthPower)
		score *= math.Pow(stepDown, float64(min(s.position, deepest+1)+2*len(s.needs))) * math.Pow(p.freshness(s.source), freshnessPower)
		score *= 1 + 0.1*float64(s.source.Outlet.Priority)
		if len(s.source.headline) > 0 { // a feature's first lines, unlike a report's, do not bear out its headline
			score *= math.Sqrt(min(0.4, 0.05+s.vector.cosine(s.source.headline)) / 0.4)
		}
		if relevance != nil {
			score *= relevanceFloor + relevance[i]
		}
		openers = append(openers, opener{s, max(score, math.SmallestNonzeroFloat32)})
	}
	slices.SortStableFunc(openers, betterOpener)
	for i := len(openers) - 1; i >= 0; i-- {
		openers[i].merit /= openers[0].merit
	}
	return openers
}

// addLatest follows an opener from earlier in the story with the best one from its latest news.
func (d *draft) addLatest(openers []opener) {
	p := d.pool
	if len(p.query) > 0 || p.isLatest(d.picks[0].source) {
		return
	}
	for _, o := range openers {
		if w := o.wordings[0]; p.isLatest(o.source) && o.position == 0 && o.merit > strayMerit &&
			o.source.likeness(d.picks[0].source) >= strayLikeness && d.accepts(w) {
			d.add(w)
			return
		}
	}
}
