package summarizer

import (
	"cmp"
	"slices"
)

// cover is a draft that knows what each word and pair is worth.
type cover struct {
	*draft

	worth   []float64
	again   []float64 // of a second mention
	choices []choice  // the most promising first
}

// A choice is a wording on the shortlist. Most of its words and pairs are in no other, so their worth is summed once.
type choice struct {
	*wording

	bound  float64 // worth for each word in an empty draft, which it can never exceed
	own    float64
	shared []gramID
}

// weighed returns an empty draft with no shortlist.
func (p *pool) weighed() *cover {
	c := &cover{draft: p.newDraft(), worth: p.survey().weigh(cmp.Or(p.Model, shippedModel())), again: p.dense()}
	scale := wordWorth
	if len(p.query) > 0 {
		scale = answerWordWorth
	}
	for g := range c.worth {
		if !p.story.vocabulary.grams[g].isPair {
			c.worth[g] *= scale
		}
		c.again[g] = secondMention * c.worth[g] * c.worth[g]
	}
	for _, s := range p.sentences {
		for i, pair := range s.pairs() {
			if isNamePart(s.tokens[i]) && isNamePart(s.tokens[i+1]) { // a full name is wanted only once
				c.again[pair] = 0
			}
		}
	}
	return c
}

func (p *pool) newCover() *cover {
	c := p.weighed()
	for _, i := range p.candidates {
		for _, w := range p.sentences[i].wordings {
			c.choices = append(c.choices, choice{wording: w, bound: (c.gain(w.grams) - sentenceCost) / float64(w.words)})
		}
	}
	slices.SortStableFunc(c.choices, func(a, b choice) int { return cmp.Compare(b.bound, a.bound) })
	c.choices = c.choices[:min(len(c.choices), max(shortlisted, p.words))]
	c.separateShared()
	return c
}

func (c *cover) separateShared() {
	const slight = 0.02 // counting these twice changes no choice worth having
	holder, isShared := make([]*sentence, len(c.worth)), make([]bool, len(c.worth))
	for _, ch := range c.choices {
		for _, g := range ch.grams {
			isShared[g] = isShared[g] || holder[g] != nil && holder[g] != ch.sentence && c.worth[g] > slight
			holder[g] = ch.sentence
		}
	}
	for i := range c.choices {
		ch := &c.choices[i]
		ch.own = -sentenceCost
		for _, g := range ch.grams {
			if !isShared[g] {
				ch.own += c.worth[g]
			} else if !slices.Contains(ch.shared, g) {
				ch.shared = append(ch.shared, g)
			}
		}
	}
}

// gain returns the worth that grams would add.
func (c *cover) gain(grams []gramID) float64 {
	var gain float64
	for _, g := range grams {
		switch c.mentions[g] {
		case 0:
			gain += c.worth[g]
		case 1:
			gain += c.again[g]
		}
	}
	return gain
}

func (c *cover) value() float64 {
	var value float64
	c.forget()
	for _, w := range c.picks {
		value -= sentenceCost
		for i := range w.grams {
			value += c.gain(w.grams[i : i+1])
			c.mentions[w.grams[i]]++
		}
	}
	return value
}

// fill adds the wording with the most gain for its length, from any sentence but the one barred, until none fits.
func (c *cover) fill(barred *sentence) {
	for {
		var best *wording
		bestRate, room := 0.0, c.pool.words-c.words
		for i := range c.choices {
			ch := &c.choices[i]
			if ch.bound <= bestRate {
				break
			}
			if ch.words > room || ch.sentence == barred {
				continue
			}
			cost := ch.words
			if room-cost < leastRoom { // nothing more would fit, so it uses up the rest
				cost = room
			}
			if rate := (ch.own + c.gain(ch.shared)) / float64(cost); rate > bestRate && c.accepts(ch.wording) {
				best, bestRate = ch.wording, rate
			}
		}
		if best == nil {
			return
		}
		c.add(best)
	}
}
