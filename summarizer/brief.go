package summarizer

import (
	"math"
	"slices"
	"time"

	"essence/internal/news"
	"essence/internal/text"
)

// What a brief values in its next sentence.
const (
	runningOn  = 1.3  // it follows its predecessor
	newVoice   = 1.4  // it is from an article not yet quoted
	counting   = 1.2  // it gives a figure
	deeperDown = 0.25 // the power of its position that counts against it
	leastYield = 0.08 // of the opener's worth for each word, in a brief of DefaultWords
)

// mostDetails limits the sentences after the leads of a widely reported story, where each is likelier than the last to be a rewording.
const mostDetails = 2

// A brief is a draft that keeps to a story's latest event. It would rather stop short than add a doubtful sentence.
type brief struct {
	*cover

	opener *sentence
	bar    bar
	wide   bool // many outlets reported on the opener's day
}

// brief opens with what the headline announces, adds any later development, and goes on while there is something worth adding.
func (p *pool) brief() []*wording {
	if len(p.sources) == 1 {
		return p.lead()
	}
	b, openers := &brief{cover: p.weighed()}, p.openers()
	if len(openers) == 0 || !slices.ContainsFunc(b.underHeadline(openers), func(o opener) bool { return b.open(o.sentence) }) {
		return p.coverage()
	}
	b.opener, b.bar = b.picks[0].sentence, usualBar
	ofTheDay := preferring(p.sources, b.opener.source.sameDay)
	if len(ofTheDay) >= crowd {
		b.bar = crowdBar
	}
	b.wide = countOutlets(ofTheDay) >= manyOutlets
	least := leastYield * b.value() / float64(b.words) * min(1, DefaultWords/float64(p.words))
	b.addDevelopment(openers)
	b.addOrigin(openers)
	fixed := len(b.picks)
	for !b.wide || len(b.picks) < fixed+mostDetails {
		w := b.next(least)
		if w == nil {
			break
		}
		b.add(w)
	}
	return p.order(b.picks, fixed)
}

// headlined returns the report whose headline the story goes under, or else the best of the latest.
// If it tells of a plan that has since been followed up, the follow-up stands in for it.
func (p *pool) headlined(openers []opener) *source {
	latest := preferring(openers, func(o opener) bool { return p.isLatest(o.source) })
	head := latest[0].source
	if p.story.headline != nil {
		shown := p.story.headline(p.members).Article
		if at := slices.IndexFunc(p.sources, func(src *source) bool { return src.ID == shown }); at >= 0 {
			head = p.sources[at]
		}
	}
	if at := slices.IndexFunc(latest, func(o opener) bool { return p.overtakesPlan(o.source, head) }); at >= 0 {
		return latest[at].source
	}
	return head
}

// overtakesPlan reports whether a later report follows up one that led with what was going to happen.
func (p *pool) overtakesPlan(later, plan *source) bool {
	return later.At().Sub(plan.At()) > p.lull() && later.followsUp(plan) &&
		slices.ContainsFunc(plan.opening(1), func(s *sentence) bool { return s.cues&pending != 0 })
}

// Under tells the story how its headline is chosen, so that a brief opens with the same news.
func (s *Story) Under(headline func(current []*text.Document) news.Headline) *Story {
	s.headline = headline
	return s
}

// underHeadline ranks the openers again, by how well they bear out the headline, how much they tell, and whether they are of its time.
func (b *brief) underHeadline(openers []opener) []opener {
	const floor, otherEvent, earlier, ownLead = 0.1, 0.2, 0.25, 1.5
	p, head := b.pool, b.pool.headlined(openers)
	ranked := slices.Clone(openers)
	for i, o := range ranked {
		cosine, borneOut, _ := head.headline.compare(o.vector)
		ranked[i].merit = o.merit * (floor + (cosine+borneOut)/2) * math.Pow(b.gain(o.grams), lengthPower)
		if !o.source.sharesEvent(head) {
			ranked[i].merit *= otherEvent
		}
		if gap := head.At().Sub(o.source.At()); gap > p.lull() {
			ranked[i].merit *= earlier / (1 + gap.Hours()/newsCycle.Hours())
		}
		if o.source == head && o.position == 0 {
			ranked[i].merit *= ownLead
		}
	}
	slices.SortStableFunc(ranked, betterOpener)
	if countOutlets(p.sources) >= crowd {
		b.preferNews(ranked, head)
	}
	return ranked
}

// lull is how far apart two reports must be for the later to be a development.
func (p *pool) lull() time.Duration {
	return max(time.Minute, min(newsCycle/6, p.age(p.sources[0])/4))
}

// addDevelopment follows the opener with the best lead from the latest news, if that is later and tells something else of the same event.
func (b *brief) addDevelopment(openers []opener) {
	p := b.pool
	for _, o := range openers {
		if !p.isLatest(o.source) || o.source.At().Sub(b.opener.source.At()) <= p.lull() || !o.isLead() || !o.source.followsUp(b.opener.source) {
			continue
		}
		if w := o.wordings[0]; b.breaksNews(o.sentence) && b.admits(w) {
			b.add(w)
			return
		}
	}
}

// breaksNews reports whether a lead and its headline both say much that the brief has not.
func (b *brief) breaksNews(lead *sentence) bool {
	const ofLead, ofHeadline = 0.5, 0.75 // the most that may have been said
	const mostRecalled = 4               // words
	verb := b.opener.mainVerb()
	switch {
	case slices.ContainsFunc(lead.tokens[:len(lead.tokens)/2], func(t text.Token) bool { return t.Term == verb }): // further on, it would only recall the news
		return false
	case lead.takesAsKnown(1) && lead.isVerb(2), lead.awaits(b.opener), b.repeatsFigure(lead):
		return false
	}
	return b.shareSaid(lead.source, lead.vector) <= ofLead && b.shareSaid(lead.source, lead.source.headline) <= ofHeadline &&
		lead.vector.sharedWords(b.opener.vector) <= mostRecalled
}

// next returns the sentence with the most to add for its length, or nil if none yields the least.
func (b *brief) next(least float64) (best *wording) {
	for _, i := range b.pool.candidates {
		for _, w := range b.pool.sentences[i].wordings {
			if yield := b.yield(w); yield > least && b.admits(w) && !b.objectsTo(w.sentence) && b.accepts(w) {
				best, least = w, yield
			}
		}
	}
	return best
}

func (b *brief) yield(w *wording) float64 {
	yield := b.gain(w.grams) / float64(w.words) * math.Pow(float64(max(1, w.position-1)), -deeperDown)
	if b.holds(w.predecessor()) {
		yield *= runningOn
	}
	if w.hasFigure() {
		yield *= counting
	}
	if !b.quotes(w.source) {
		yield *= newVoice
	}
	return yield
}

func (b *brief) holds(s *sentence) bool {
	return slices.ContainsFunc(b.picks, func(pick *wording) bool { return pick.sentence == s })
}

func (b *brief) quotes(src *source) bool {
	return slices.ContainsFunc(b.picks, func(pick *wording) bool { return pick.source == src })
}
