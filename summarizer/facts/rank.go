package facts

import (
	"cmp"
	"slices"
	"time"

	"essence/internal/news"
	"essence/summarizer/facts/claim"
)

// standing is a series as it stood at some time.
type standing struct {
	*series
	history

	label, measure string // told apart from the story's other facts
	weight         float64
}

// attention is how much of a story's coverage gives a fact.
type attention struct {
	voices, leads int // independent voices that give it, and that give it in a lead
	counted       int // voices that give a figure above zero, or a worded value
	top           int // texts that give it in the headline or the first sentence
	all           int // voices in the story
}

func attentionTo(s *series, n, all int) attention {
	const gave, led, counted = 1, 2, 4
	a, heard := attention{all: all}, make(map[int]uint8, min(n, all))
	for _, m := range s.reports[:n] {
		before := heard[m.source.voice]
		now := before | gave
		if m.inLead() {
			now |= led
		}
		if m.Value.Number > 0 || m.Value.Worded() {
			now |= counted
		}
		if m.Sentence <= 0 {
			a.top++
		}
		heard[m.source.voice] = now
		fresh := int(now &^ before)
		a.voices, a.leads, a.counted = a.voices+fresh&gave, a.leads+fresh&led/led, a.counted+fresh&counted/counted
	}
	return a
}

// atLeast reports whether n voices are at least one in so many of the story's.
func (a attention) atLeast(n, oneIn int) bool { return n > 0 && n*oneIn >= a.all }

// shown returns the series worth showing at a time, judged, the most important first.
func (t *Tracker) shown(asOf time.Time) []standing {
	texts := upTo(asOf, len(t.sources), func(i int) time.Time { return t.sources[i].At() })
	if texts == 0 {
		return nil
	}
	var shown []standing
	incident := isIncident(t.sources[:texts])
	for _, s := range t.series {
		n := upTo(asOf, len(s.points), func(i int) time.Time { return s.points[i].at })
		if n == 0 {
			continue
		}
		a := attentionTo(s, n, t.sources[texts-1].voices)
		if !a.atLeast(a.voices, 12) {
			continue
		}
		st := standing{series: s, history: judge(s.points[:n], s.running), label: s.label, measure: s.measure}
		if !st.matters(a, incident) {
			continue
		}
		incident = incident || s.kind == casualties
		st.weight = st.importance(a)
		shown = append(shown, st)
	}
	slices.SortStableFunc(shown, func(a, b standing) int { return cmp.Compare(b.weight, a.weight) })
	shown = tellApart(shown)
	return shown[:min(len(shown), Most)]
}

// isIncident reports whether most texts open with an accident or an attack.
func isIncident(sources []*source) bool {
	n := 0
	for _, s := range sources {
		if s.Setting != 0 {
			n++
		}
	}
	return 2*n > len(sources)
}

// matters is the line between facts and trivia. Its shares were set by reading the facts of real stories.
func (s standing) matters(a attention, incident bool) bool {
	switch s.kind {
	case casualties:
		if a.counted == 0 && s.current.Bound != news.Vague {
			return incident && a.atLeast(a.voices, 3)
		}
		return a.atLeast(a.leads, 5) || incident && a.counted > 0 && a.atLeast(a.voices, 6)
	case worded:
		return incident && a.counted > 0 && a.atLeast(a.voices, 8)
	}
	switch {
	case s.loose:
		return a.voices >= 2 && a.top >= 2 && a.atLeast(a.leads, 3)
	case s.revised > 0 && a.leads > 0:
		return true
	case a.voices < 2:
		return false
	}
	return a.atLeast(a.leads, 6) && a.atLeast(a.voices, 5) || a.voices >= 3 && a.atLeast(a.voices, 3) || incident && claim.Sole(s.topic) && a.atLeast(a.voices, 6)
}

// importance puts deaths first, then what most leads give and what changed.
func (s standing) importance(a attention) float64 {
	weight := float64(a.voices+2*a.leads) / float64(3*a.all)
	if s.revised > 0 || s.disputed {
		weight += 0.5
	}
	switch {
	case s.kind == worded:
		return weight / 2
	case s.kind == casualties && s.current.Number == 0:
		return weight / 4
	case s.measure == claim.Killed:
		return weight + 2
	case s.kind == casualties:
		return weight + 0.4
	}
	return weight
}

// tellApart adds a name or the unit to labels that two facts share, and drops the lesser of two that still look alike.
func tellApart(shown []standing) []standing {
	uses := map[string]int{}
	for _, s := range shown {
		uses[s.label+s.unit]++
	}
	taken := map[string]bool{}
	kept := shown[:0]
	for _, s := range shown {
		if uses[s.label+s.unit] > 1 {
			if name := commonest(s.reports[:len(s.changes)], func(m mention) string { return m.Name }); name != "" {
				s.label += " (" + name + ")"
			} else if taken[s.series.label+s.unit] {
				continue
			}
			taken[s.series.label+s.unit] = true
		}
		if s.kind == open {
			s.measure = measureOf(s.label)
		}
		if !taken[s.measure] {
			taken[s.measure] = true
			kept = append(kept, s)
		}
	}
	return kept
}
