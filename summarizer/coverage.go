package summarizer

import (
	"cmp"
	"math"
	"slices"
)

// How hard the search tries.
const (
	openersTried    = 8
	openersSearched = 4
	firstsTried     = 12  // sentences tried straight after the opener
	mostRemovals    = 16  // bounds the cost of long summaries, which gain little
	shortlisted     = 200 // wordings
	leastRoom       = 12  // words; little worth saying is shorter
)

// What the search values.
const (
	wordWorth       = 0.12 // of covering a word, beside a pair that is as likely
	answerWordWorth = 0.2  // the same, in the answer to a query
	secondMention   = 0.4  // times the square of a worth: what matters most bears repeating
	sentenceCost    = 0.05 // keeps scraps from filling the last few words
	leastMerit      = 0.3  // of an opener, beside the best one
	meritSway       = 0.3  // the least power to which merit counts; it grows with the articles that vouch for it
)

// coverage chooses the sentences that together cover the most worth (Gillick and Favre 2009).
// It tries a few openers, fills the rest greedily, and then improves on that by local search.
func (p *pool) coverage() []*wording {
	if len(p.sources) == 1 && len(p.query) == 0 && len(p.previous) == 0 {
		return p.lead() // the writer has already put what matters first
	}
	c := p.newCover()
	starts := c.starts(p.openers())
	if len(starts) == 0 {
		c.restart()
		c.fill(nil)
		return p.order(c.picks, 1)
	}
	starts = starts[:min(len(starts), openersSearched)]
	for i, s := range starts {
		starts[i].picks, starts[i].value = c.search(s.picks, s.fixed)
	}
	best := slices.MinFunc(starts, betterStart)
	return p.order(best.picks, best.fixed)
}

// A start is a whole draft that begins with one opener.
type start struct {
	picks []*wording
	fixed int // the picks that open it
	value float64
	merit float64 // its opener's, up to 1
}

func betterStart(a, b start) int { return cmp.Compare(b.value*b.merit, a.value*a.merit) }

// starts fills a draft greedily after each of the first openers, and returns them best first.
func (c *cover) starts(openers []opener) []start {
	var starts []start
	sway := max(meritSway, math.Sqrt(float64(len(c.pool.sources)))/20)
	for _, o := range openers {
		if len(starts) == openersTried || len(starts) > 0 && o.merit < leastMerit {
			break
		}
		if c.open(o.sentence) {
			c.addLatest(openers)
			fixed := len(c.picks)
			c.fill(nil)
			starts = append(starts, start{c.picks, fixed, c.value(), math.Pow(o.merit, sway)})
		}
	}
	slices.SortStableFunc(starts, betterStart)
	return starts
}

// search improves on a whole draft, keeping the sentences of its first fixed picks. It tries each
// promising sentence first, and then the draft without each of the rest.
func (c *cover) search(best []*wording, fixed int) (_ []*wording, bestValue float64) {
	c.restart(best...)
	bestValue = c.value()
	try := func(barred *sentence, picks ...*wording) (better bool) {
		const tie = 1 + 1e-9
		if c.restart(picks...); len(c.picks) < fixed || c.picks[fixed-1] != picks[fixed-1] {
			return false
		}
		c.fill(barred)
		value := c.value()
		if better = value > bestValue*tie; better {
			best, bestValue = c.picks, value
		}
		return better
	}
	for _, ch := range c.choices[:min(firstsTried, len(c.choices))] {
		if c.restart(best[:fixed]...); !slices.Contains(best, ch.wording) && c.accepts(ch.wording) {
			try(nil, append(best[:fixed:fixed], ch.wording)...)
		}
	}
	for i, trials := fixed, 0; i < len(best) && trials < mostRemovals; i, trials = i+1, trials+1 {
		if try(best[i].sentence, slices.Concat(best[:i], best[i+1:])...) {
			i = fixed - 1
		}
	}
	return best, bestValue
}
