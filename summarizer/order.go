package summarizer

import (
	"cmp"
	"slices"

	"essence/internal/news"
)

// The experts' votes.
var (
	chronologyVote = tune("CHRON", 0.2)
	positionVote   = tune("PLACE", 0.4)
	closenessVote  = tune("CLOSE", 0.1)
	precedenceVote = tune("PREC", 0.2)
	successionVote = tune("SUCC", 0.2)
)

// order keeps the first fixed picks in place and arranges the rest by a vote of experts (Bollegala, Okazaki and Ishizuka 2012).
// No sentence comes before what it needs, and a dependent one stays straight after its predecessor.
func (p *pool) order(picks []*wording, fixed int) []*wording {
	const mostVoted = 40 // voting is cubic, and a longer summary reads best article by article
	if len(picks) <= fixed {
		return picks
	}
	d, rest := p.newDraft(), slices.Clone(picks)
	if len(picks) > mostVoted {
		slices.SortStableFunc(rest[fixed:], func(a, b *wording) int {
			return cmp.Or(a.source.At().Compare(b.source.At()), cmp.Compare(a.source.ID, b.source.ID), a.position-b.position)
		})
	}
	for len(rest) > 0 {
		next := slices.IndexFunc(rest, func(w *wording) bool {
			return w.dependent && len(d.picks) > 0 && w.predecessor() == d.picks[len(d.picks)-1].sentence
		})
		ready := func(w *wording) bool { return !w.dependent && d.introducesRun(w, rest) }
		switch {
		case next >= 0:
		case !slices.ContainsFunc(picks[:fixed], func(w *wording) bool { return w == rest[0] }) && len(picks) <= mostVoted:
			next = elect(d.picks, rest, ready)
		case len(picks) > mostVoted && len(d.picks) > 0:
			next = max(0, slices.IndexFunc(rest, ready))
		default:
			next = 0
		}
		d.add(rest[next])
		rest = slices.Delete(rest, next, next+1)
	}
	return d.picks
}

// introducesRun reports whether the draft is ready for w and for the dependent sentences that must follow it.
func (d *draft) introducesRun(w *wording, rest []*wording) bool {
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

// elect returns the index of the ready sentence that the experts most prefer to the others, or 0 if none is ready.
func elect(placed, rest []*wording, ready func(*wording) bool) int {
	fits := make([]fit, len(rest))
	for i, w := range rest {
		fits[i] = fitAfter(placed, w.sentence)
	}
	best, bestVotes := -1, 0.0
	for i, w := range rest {
		if !ready(w) {
			continue
		}
		var votes float64
		for j, other := range rest {
			votes += chronologyVote*float64(other.source.At().Compare(w.source.At())) +
				positionVote*float64(cmp.Compare(other.position, w.position)) +
				closenessVote*float64(cmp.Compare(fits[i].closeness, fits[j].closeness)) +
				precedenceVote*float64(cmp.Compare(fits[i].precedence, fits[j].precedence)) +
				successionVote*float64(cmp.Compare(fits[i].succession, fits[j].succession))
		}
		if best < 0 || votes > bestVotes {
			best, bestVotes = i, votes
		}
	}
	return max(0, best)
}

// fit is how well a sentence would follow those already placed.
type fit struct {
	closeness  float64 // it resembles the last of them
	precedence float64 // they have said what came before it in its article
	succession float64 // it resembles what came after the last of them in that one's article
}

func fitAfter(placed []*wording, s *sentence) fit {
	const reach = 2 // sentences; the least that every article is read beyond its first
	var f fit
	if len(placed) == 0 {
		return f
	}
	last := placed[len(placed)-1]
	f.closeness = s.vector.cosine(last.vector)
	before := s.source.sentences[max(0, s.position-reach):s.position]
	for _, b := range before {
		var closest float64
		for _, w := range placed {
			closest = max(closest, b.vector.cosine(w.vector))
		}
		f.precedence += closest / float64(len(before))
	}
	after := last.source.opening(last.position + 1 + reach)[last.position+1:]
	for _, a := range after {
		f.succession = max(f.succession, s.vector.cosine(a.vector))
	}
	return f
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
				alone.dependent = false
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
