package summarizer

import "slices"

// sameMeaning is the share of a sentence's weight that, once another has said it, makes it a repeated point.
var sameMeaning = tune("SAME", 0.5)

// draft is a summary in the making. Every method fills one, so they all keep the same rules.
type draft struct {
	pool     *pool
	picks    []*wording
	words    int
	mentions []uint16 // of each word and pair
}

func (p *pool) newDraft() *draft {
	return &draft{pool: p, mentions: make([]uint16, len(p.story.vocabulary.grams))}
}

// admits reports whether w fits, would be understood after the sentences already there, and is not among them.
func (d *draft) admits(w *wording) bool {
	if d.words+w.words > d.pool.words || !d.introduces(w.sentence) {
		return false
	}
	followsOn, quotedWords := false, 0
	for _, pick := range d.picks {
		if pick.sentence == w.sentence {
			return false
		}
		if pick.source == w.source {
			quotedWords += pick.words
			followsOn = followsOn || pick == pick.wordings[0] && pick.sentence == w.predecessor()
		}
	}
	return (followsOn || !w.dependent) && (!d.pool.Excerpt || w.source.spares(quotedWords, w.words))
}

// introduces reports whether the draft has named all that s takes as known.
// An article's first sentence was written to be read cold, so it may always open a summary.
func (d *draft) introduces(s *sentence) bool {
	for _, word := range s.needs {
		if d.mentions[word] == 0 {
			return s.position == 0 && len(d.picks) == 0
		}
	}
	return true
}

// spares reports whether an excerpt that has quoted some of the article's words may quote more.
// The first sentence taken need only leave something unread. A feed's teaser is an excerpt already.
func (src *source) spares(quoted, more int) bool {
	if quoted == 0 {
		return len(src.Sentences) > 1 || src.Partial
	}
	return 2*(quoted+more) <= src.words()
}

// repeats reports whether w and a sentence of the draft make the same point.
func (d *draft) repeats(w *wording) bool {
	return slices.ContainsFunc(d.picks, func(pick *wording) bool {
		_, ofNew, ofOld := w.vector.compare(pick.vector)
		return max(ofNew, ofOld) > sameMeaning
	})
}

func (d *draft) accepts(w *wording) bool { return d.admits(w) && !d.repeats(w) }

func (d *draft) add(w *wording) {
	d.picks, d.words = append(d.picks, w), d.words+w.words
	for _, g := range w.grams {
		d.mentions[g]++
	}
}

// restart empties the draft, and adds those of picks that it still admits.
func (d *draft) restart(picks ...*wording) {
	for _, w := range d.picks {
		for _, g := range w.grams {
			d.mentions[g] = 0
		}
	}
	d.picks, d.words = make([]*wording, 0, len(picks)+2), 0
	for _, w := range picks {
		if d.admits(w) {
			d.add(w)
		}
	}
}
