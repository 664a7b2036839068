package summarizer

import "slices"

// draft is a summary in the making. Every method fills one, so they all keep the same rules.
type draft struct {
	pool     *pool
	picks    []*wording
	words    int
	mentions []int32 // of each word and pair
}

func (p *pool) newDraft() *draft {
	return &draft{pool: p, mentions: make([]int32, len(p.story.vocabulary.grams))}
}

// admits reports whether w fits, would be understood after the sentences already there, and is not among them.
func (d *draft) admits(w *wording) bool {
	if d.words+w.words > d.pool.words || !d.introduces(w.sentence) {
		return false
	}
	followsOn := false
	for _, pick := range d.picks {
		if pick.sentence == w.sentence {
			return false
		}
		followsOn = followsOn || w.dependent && pick == pick.wordings[0] && pick.sentence == w.predecessor()
	}
	return followsOn || !w.dependent
}

// introduces reports whether the draft has named all that s takes as known, and has told of its event if s assumes that.
// An article's first sentence was written to be read cold, so it may always open a summary.
func (d *draft) introduces(s *sentence) bool {
	for _, word := range s.needs {
		if d.mentions[word] == 0 {
			return s.position == 0 && len(d.picks) == 0
		}
	}
	return !s.assumesEvent || d.tellsEventOf(s.source)
}

func (d *draft) tellsEventOf(src *source) bool {
	return slices.ContainsFunc(d.picks, func(pick *wording) bool { return pick.source.sharesEvent(src) })
}

// accepts reports whether the draft admits w, and does not make its point already.
func (d *draft) accepts(w *wording) bool {
	return d.admits(w) && !slices.ContainsFunc(d.picks, func(pick *wording) bool { return d.pool.samePoint(w.sentence, pick.sentence) })
}

func (d *draft) add(w *wording) {
	d.picks, d.words = append(d.picks, w), d.words+w.words
	for _, g := range w.grams {
		d.mentions[g]++
	}
}

func (d *draft) forget() {
	for _, w := range d.picks {
		for _, g := range w.grams {
			d.mentions[g] = 0
		}
	}
}

// restart empties the draft, and adds those of picks that it still admits.
func (d *draft) restart(picks ...*wording) {
	d.forget()
	d.picks, d.words = make([]*wording, 0, len(picks)+4), 0
	for _, w := range picks {
		if d.admits(w) {
			d.add(w)
		}
	}
}

// open starts the draft again with the fullest wording of s that fits, if any does.
func (d *draft) open(s *sentence) bool {
	return slices.ContainsFunc(s.wordings, func(w *wording) bool {
		d.restart(w)
		return len(d.picks) > 0
	})
}
