package facts

import (
	"cmp"
	"slices"

	"essence/internal/news"
	"essence/summarizer/facts/claim"
)

// Two figures under one label are as often of two things as of one that changed. So a series keeps
// its best attested figure, and another only on evidence that it measures the same.

// variant is one of the figures that a series' reports give.
type variant struct {
	number    float64
	reports   []mention // the first few
	mentions  []mention // the first few statements of it, in any text
	voices    numbering[int]
	leads     int  // mentions in a lead
	stated    bool // some text counts it out
	announced bool // some text words it as new: "rose to"
	overall   bool
	opens     bool // some text gives it in its headline or first sentence
}

// keepComparable leaves out the reports whose figure may be of something else than the others'.
func (s *series) keepComparable() {
	if s.kind == worded {
		return
	}
	variants := s.variants()
	if len(variants) < 2 {
		return
	}
	kept, doubted := []*variant{variants[0]}, map[float64]bool{}
	for _, v := range variants[1:] {
		rival := slices.MinFunc(kept, func(a, b *variant) int { return cmp.Compare(ratio(a.number, v.number), ratio(b.number, v.number)) })
		switch {
		case v.roundsWith(rival):
			hedgeAlike(v, rival)
		case slices.ContainsFunc(doubts, func(doubt func(v, rival *variant) bool) bool { return doubt(v, rival) }):
			doubted[v.number] = true
			continue
		}
		if len(kept) < remembered {
			kept = append(kept, v)
		}
	}
	s.reports = slices.DeleteFunc(s.reports, func(m mention) bool { return m.Value.Known() && doubted[m.Value.Number] })
}

// variants returns the series' figures, the best attested first.
func (s *series) variants() []*variant {
	var all []*variant
	index := map[float64]*variant{}
	for _, m := range s.reports {
		if !m.Value.Known() {
			continue
		}
		v := index[m.Value.Number]
		if v == nil {
			v = &variant{number: m.Value.Number, voices: numbering[int]{}}
			index[v.number], all = v, append(all, v)
		}
		if len(v.reports) < lookAhead {
			v.reports = append(v.reports, m)
		}
	}
	for _, m := range s.mentions {
		if v := index[m.Value.Number]; v != nil && m.Value.Known() {
			v.note(m)
		}
	}
	slices.SortStableFunc(all, func(a, b *variant) int {
		return cmp.Or(cmp.Compare(b.weight(), a.weight()), cmp.Compare(b.leads, a.leads), cmp.Compare(b.number, a.number))
	})
	return all
}

func (v *variant) note(m mention) {
	if len(v.mentions) < lookAhead {
		v.mentions = append(v.mentions, m)
	}
	v.voices.of(m.source.voice)
	if m.inLead() {
		v.leads++
	}
	v.stated = v.stated || !m.Implied
	v.announced = v.announced || m.Turn != claim.Steady
	v.opens = v.opens || m.Sentence <= 0
	v.overall = v.overall || m.Overall
}

func (v *variant) weight() int {
	if v.number == 0 {
		return 0
	}
	weight := 2*len(v.voices) + min(v.leads, 1)
	if v.stated {
		weight += 2
	}
	return weight
}

// anyPair reports whether something holds of a mention in each list.
func anyPair(as, bs []mention, holds func(a, b mention) bool) bool {
	return slices.ContainsFunc(as, func(a mention) bool {
		return slices.ContainsFunc(bs, func(b mention) bool { return holds(a, b) })
	})
}

func (v *variant) roundsWith(rival *variant) bool {
	return anyPair(v.mentions, rival.mentions, func(a, b mention) bool { return agree(a.Value, b.Value) })
}

// hedgeAlike marks a round figure as rough in every report, since some texts say that it is: "30" beside "about 30" and 32.
func hedgeAlike(a, b *variant) {
	if roundedTo(a.number) < roundedTo(b.number) {
		a, b = b, a
	}
	rough, sharp := news.Value{Number: a.number, Bound: news.About}, b.first().Value
	for _, m := range a.reports {
		if m.Value.Bound == news.Exact && m.Turn == claim.Steady && !agree(m.Value, sharp) && rounds(rough, sharp) {
			m.Value = rough
		}
	}
}

// first returns the earliest report of a figure.
func (v *variant) first() mention { return v.reports[0] }

func (v *variant) lone() bool { return len(v.voices) < 2 }

func (v *variant) sameTimeAs(rival *variant) bool {
	return v.first().source.At().Equal(rival.first().source.At())
}

// succeeds reports whether a figure is no earlier than another, and is announced as moving the right way from it.
func (v *variant) succeeds(other *variant) bool {
	return !v.first().source.At().Before(other.first().source.At()) && slices.ContainsFunc(v.mentions, func(m mention) bool {
		return announces(m.Turn, v.number-other.number)
	})
}

// linkedTo reports whether the texts make one figure follow the other: the later is announced, or is an edit of the earlier.
func (v *variant) linkedTo(rival *variant) bool {
	return v.succeeds(rival) || rival.succeeds(v) ||
		anyPair(v.reports, rival.reports, func(a, b mention) bool { return a.source.ID == b.source.ID })
}

// tiedTo is linkedTo, and also holds when one outlet leads with one figure and later with the other.
func (v *variant) tiedTo(rival *variant) bool {
	return v.linkedTo(rival) || anyPair(v.reports, rival.reports, func(a, b mention) bool {
		return a.source.voice == b.source.voice && a.inLead() && b.inLead() && !a.source.At().Equal(b.source.At())
	})
}
