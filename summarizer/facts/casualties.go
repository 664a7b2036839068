package facts

import (
	"slices"

	"essence/internal/news"
	"essence/summarizer/facts/claim"
)

// fixedMeasure is a measure with a name of its own.
type fixedMeasure struct {
	name, label string
	subject     string // of a finding: "Reported deaths rose ..."
}

var casualtyMeasures = []fixedMeasure{
	{claim.Killed, "People killed", "Reported deaths"},
	{claim.Injured, "People injured", "Reported injuries"},
	{claim.Missing, "People missing", "The number missing"},
	{claim.Evacuated, "People evacuated", "The number evacuated"},
	{claim.Arrested, "People arrested", "Reported arrests"},
}

func casualtySeries(sources []*source) []*series {
	var all []*series
	for _, measure := range casualtyMeasures {
		s := &series{measure: measure.name, label: measure.label, unit: claim.People, kind: casualties, running: claim.Running(measure.name)}
		var support census
		s.mentions, support = totalsOf(sources, measure.name)
		for own := range bySource(s.mentions) {
			s.reports = append(s.reports, ownCount(own, support))
		}
		if inNoOrder(s.reports) {
			s.reports = nearConsensus(s.reports, support)
		}
		if s.reports = withoutStrays(s.reports, support); len(s.reports) > 0 {
			all = append(all, s)
		}
	}
	return all
}

// census counts the texts, copies aside, that give each value as a total.
type census map[valueKey]int

// totalsOf returns the claims that give a measure's total. A figure deep in one text is not
// among them if other texts show it to be another event's or a part.
func totalsOf(sources []*source, measure string) ([]mention, census) {
	var totals []mention
	support, elsewhere := census{}, census{}
	for _, s := range sources {
		first := len(totals)
		for i := range s.Claims {
			switch c := &s.Claims[i]; {
			case c.Measure != measure:
			case c.Role == claim.Total:
				repeated := slices.ContainsFunc(totals[max(first, len(totals)-8):], func(m mention) bool { return m.Value.Number == c.Value.Number })
				if !repeated && s.CopyOf == 0 {
					support[keyOf(c.Value)]++
				}
				totals = append(totals, mention{c, s})
			case c.Role == claim.Background && s.CopyOf == 0:
				elsewhere[keyOf(c.Value)]++
			}
		}
	}
	return slices.DeleteFunc(totals, func(m mention) bool {
		key := keyOf(m.Value)
		return m.Value.Number > 2 && m.Sentence > 0 && elsewhere[key] >= support[key] && !m.Overall
	}), support
}

// ownCount picks a text's figure for a measure: the first, unless a later one is plainly better.
func ownCount(mentions []mention, support census) mention {
	best := mentions[0]
	for _, m := range mentions[1:] {
		if displaces(m, best, support) {
			best = m
		}
	}
	return best
}

// wholeReach is how many times larger than the first figure the whole toll of the same event may be.
const wholeReach = 8

// displaces reports whether a later mention in a text gives its count better than the best so far.
func displaces(m, best mention, support census) bool {
	v, b := m.Value, best.Value
	moreShared := !best.inLead() && !best.Overall && support[keyOf(v)] > support[keyOf(b)]
	switch {
	case v.Number == 0: // "dozens" says more than "no one" or "no word"
		return v.Bound == news.Vague && b.Number == 0 && b.Bound != news.Vague
	case b.Number == 0:
		return b.Bound == news.Vague || m.inLead() || !m.Implied
	case best.Sentence == claim.Headline: // the text is edited more often than its headline
		return m.inLead() && (v.Number >= b.Number || !m.Implied) || agree(v, b)
	case rounds(b, v):
		return true
	case v.Number <= b.Number: // probably a part
		return m.Overall && moreShared
	case best.Implied:
		return !m.Implied && (m.inLead() || !best.inLead() || m.Overall || support[keyOf(v)] > 1)
	case m.Overall && !best.Overall:
		return ratio(v.Number, b.Number) <= wholeReach || m.inLead() || !best.inLead()
	}
	return moreShared
}
