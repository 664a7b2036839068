package summarizer

import (
	"cmp"
	"slices"

	"essence/internal/news"
)

// order keeps the first fixed picks in place and arranges the rest by a vote of experts (Bollegala, Okazaki and Ishizuka 2012).
// No sentence comes before what it needs, and a dependent one stays straight after its predecessor.
func (p *pool) order(picks []*wording, fixed int) []*wording {
	const mostVoted = 40 // voting is cubic, and a longer summary reads best article by article
	if len(picks) <= fixed {
		return picks
	}
	d, rest, places := p.newDraft(), slices.Clone(picks), map[*wording]float64{}
	if len(picks) > mostVoted {
		slices.SortStableFunc(rest[fixed:], func(a, b *wording) int {
			return cmp.Or(a.source.At().Compare(b.source.At()), cmp.Compare(a.source.ID, b.source.ID), a.position-b.position)
		})
	} else if len(picks) > fixed+1 {
		for _, w := range picks[fixed:] {
			places[w] = p.customaryPlace(w.sentence)
		}
	}
	ready := func(w *wording) bool { return !w.dependent && d.introducesRun(w, rest) }
	for len(rest) > 0 {
		next := slices.IndexFunc(rest, func(w *wording) bool {
			return w.dependent && len(d.picks) > 0 && w.predecessor() == d.picks[len(d.picks)-1].sentence
		})
		switch {
		case next >= 0:
		case slices.Contains(picks[:fixed], rest[0]):
			next = 0
		case len(picks) > mostVoted:
			next = max(0, slices.IndexFunc(rest, ready))
		default:
			next = elect(d.picks, rest, places, ready)
		}
		d.add(rest[next])
		rest = slices.Delete(rest, next, next+1)
	}
	return d.picks
}

// introducesRun reports whether the draft is ready for w and for the dependent sentences that must follow it.
func (d *draft) introducesRun(w *wording, rest []*wording) bool {
	if w.assumesEvent && !d.tellsEventOf(w.source) {
		return false
	}
	var run []gramID
	for {
		if slices.ContainsFunc(w.needs, func(word gramID) bool { return d.mentions[word] == 0 && !slices.Contains(run, word) }) {
			return false
		}
		next := slices.IndexFunc(rest, func(r *wording) bool { return r.dependent && r.predecessor() == w.sentence })
		if next < 0 {
			return true
		}
		run, w = append(run, w.grams...), rest[next]
	}
}

// Arrange puts cited sentences of the story's current texts in the order that a summary would give them,
// keeping the first in place. It leaves out any that are not prose. It serves to measure the ordering.
func (s *Story) Arrange(citations []news.Citation) []news.Citation {
	p := s.gather(Options{})
	var picks []*wording
	asked := map[*wording]news.Citation{}
	for _, c := range citations {
		for _, sentence := range p.sentences {
			if sentence.source.Ref() == c.Ref && c.Start <= sentence.span.start && sentence.span.end <= c.End {
				alone := *sentence
				alone.dependent, alone.assumesEvent, alone.needs = false, false, nil // leave it to the vote
				w := alone.without(nil)
				picks, asked[w] = append(picks, w), c
			}
		}
	}
	var arranged []news.Citation
	for _, w := range p.order(picks, 1) {
		arranged = append(arranged, asked[w])
	}
	return arranged
}
