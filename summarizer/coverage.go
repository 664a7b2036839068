package summarizer

import (
	"cmp"
	"math"
	"slices"
)

var (
	openersTried = int(tune("K", 5))
	openerSway   = tune("SWAY", 0.15)
	lengthPower  = tune("LEN", 0.9)
	shortlisted  = int(tune("SHORT", 150))
	again        = tune("AGAIN", 0)
)

// coverage chooses the sentences that together cover the most worth (Gillick and Favre 2009).
// It tries a few openers, fills the rest greedily, and then improves on that by local search.
func (p *pool) coverage() []*wording {
	if len(p.sources) == 1 && len(p.query) == 0 && len(p.previous) == 0 {
		return p.lead() // the writer has already put what matters first
	}
	c := p.newCover()
	openers := p.openers()
	var best []*wording
	bestValue, pinned, tried := 0.0, 0, 0
	for _, o := range openers {
		if c.restart(o.wording); len(c.picks) == 0 {
			continue
		}
		c.addLatest(openers)
		fixed := len(c.picks)
		c.fill(nil)
		c.improve(fixed)
		if value := c.value() * math.Pow(o.score/openers[0].score, openerSway); value > bestValue {
			best, bestValue, pinned = c.picks, value, fixed
		}
		if tried++; tried == openersTried {
			break
		}
	}
	if best == nil {
		c.restart()
		c.fill(nil)
		best = c.picks
	}
	return p.order(best, max(1, pinned))
}

// cover is a draft that knows what each word and pair is worth.
type cover struct {
	*draft

	worth   []float64
	choices []choice // the most promising first
}

type choice struct {
	*wording

	cost  float64
	bound float64 // gain for cost in an empty draft, which it can never exceed
}

func (p *pool) newCover() *cover {
	c := &cover{draft: p.newDraft(), worth: p.survey().weigh(cmp.Or(p.Model, shippedModel()))}
	for _, i := range p.candidates {
		for _, w := range p.sentences[i].wordings {
			cost := math.Pow(float64(w.words), lengthPower)
			c.choices = append(c.choices, choice{w, cost, c.gain(w) / cost})
		}
	}
	slices.SortStableFunc(c.choices, func(a, b choice) int { return cmp.Compare(b.bound, a.bound) })
	c.choices = c.choices[:min(len(c.choices), max(shortlisted, p.words))]
	return c
}

// gain returns the worth of what w would add.
func (c *cover) gain(w *wording) float64 {
	var gain float64
	for _, g := range w.grams {
		if c.mentions[g] == 0 {
			gain += c.worth[g]
		} else if c.mentions[g] == 1 {
			gain += again * c.worth[g] * c.worth[g]
		}
		c.mentions[g]++
	}
	for _, g := range w.grams {
		c.mentions[g]--
	}
	return gain
}

func (c *cover) value() float64 {
	picks := c.picks
	c.restart()
	var value float64
	for _, w := range picks {
		value += c.gain(w)
		c.add(w)
	}
	return value
}

// fill adds the wording with the most gain for its length, other than the one barred, until none fits.
func (c *cover) fill(barred *wording) {
	for {
		var best *wording
		bestRate := 0.0
		for _, choice := range c.choices {
			if choice.bound <= bestRate {
				break
			}
			if choice.wording == barred || c.words+choice.words > c.pool.words {
				continue
			}
			if rate := c.gain(choice.wording) / choice.cost; rate > bestRate && c.accepts(choice.wording) {
				best, bestRate = choice.wording, rate
			}
		}
		if best == nil {
			return
		}
		c.add(best)
	}
}

// improve takes out each sentence after the fixed ones in turn and refills, keeping any change for the better.
func (c *cover) improve(fixed int) {
	const mostTrials = 24 // bounds the cost of long summaries, which gain little
	best, bestValue := c.picks, c.value()
	for i, trials := fixed, 0; i < len(best) && trials < mostTrials; i, trials = i+1, trials+1 {
		c.restart(slices.Concat(best[:i], best[i+1:])...)
		c.fill(best[i])
		if value := c.value(); value > bestValue*(1+1e-9) {
			best, bestValue, i = c.picks, value, fixed-1
		}
	}
	c.restart(best...)
}
