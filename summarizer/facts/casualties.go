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

// bySource yields each text's run of mentions.
func bySource(mentions []mention) func(yield func([]mention) bool) {
	return func(yield func([]mention) bool) {
		for len(mentions) > 0 {
			n := 1
			for n < len(mentions) && mentions[n].source == mentions[0].source {
				n++
			}
			if !yield(mentions[:n]) {
				return
			}
			mentions = mentions[n:]
		}
	}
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

func displaces(m, best mention, support census) bool {
	v, b := m.Value, best.Value
	switch {
	case !v.Known() || v.Number == 0:
		return v.Bound == news.Vague && b.Number == 0 && b.Bound != news.Vague
	case !b.Known() || b.Number == 0:
		return b.Bound == news.Vague || m.inLead() || !m.Implied
	case best.Sentence == claim.Headline:
		return m.inLead() && (v.Number >= b.Number || !m.Implied) || agree(v, b) // the text is edited more often than its headline
	case rounds(b, v):
		return true
	case v.Number <= b.Number:
		return !best.inLead() && !best.Overall && m.Overall && support[keyOf(v)] > support[keyOf(b)]
	case best.Implied:
		return !m.Implied && (m.inLead() || !best.inLead() || m.Overall || support[keyOf(v)] > 1)
	case m.Overall && !best.Overall:
		return ratio(v.Number, b.Number) <= wholeReach || m.inLead() || !best.inLead()
	}
	return !best.inLead() && !best.Overall && support[keyOf(v)] > support[keyOf(b)]
}

// neighbours is how many reports on either side show what a count is about at that time.
const neighbours = 4

// withoutStrays leaves out the figures that are too far from their neighbours' to count the
// same thing. A wrong point would show as a change, which costs more trust than a missed one.
func withoutStrays(reports []mention, support census) []mention {
	var counted []mention
	for _, m := range reports {
		if m.Value.Number > 0 {
			counted = append(counted, m)
		}
	}
	var kept []mention
	next, standing, stood := 0, 0.0, map[float64]bool{}
	for _, m := range reports {
		if m.Value.Number == 0 {
			// Once there is a count, "no word" and "no one" are about some other group.
			if standing == 0 && (len(counted) == 0 || !m.source.At().IsZero()) || m.Value.Bound == news.Vague && m.inLead() {
				kept = append(kept, m)
			}
			continue
		}
		before, after := counted[max(0, next-neighbours):next], counted[next+1:min(next+1+neighbours, len(counted))]
		next++
		number, backing := m.Value.Number, support[keyOf(m.Value)]
		if number < standing && !stood[number] && isDoubtfulFall(m, backing) || isPassingMention(m, after) || isStray(m, standing, before, after, backing) {
			continue
		}
		kept, standing, stood[number] = append(kept, m), number, true
	}
	return kept
}

func isStray(m mention, standing float64, before, after []mention, support int) bool {
	number, usual := m.Value.Number, usualCount(m, before, after)
	firm := m.Overall || m.inLead() && !m.Implied
	switch {
	case usual == 0 || number == standing || m.Turn != claim.Steady && m.inLead():
		return false
	case number < usual && (standing > number || m.source.At().IsZero()):
		return m.Implied && ratio(number, usual) >= 1.5 || ratio(number, usual) > 2 && !firm || ratio(number, usual) > 4 && (!m.Overall || support < 2)
	case number < usual:
		return !m.inLead() && !m.Overall && ratio(number, usual) > 3 || m.Implied && number <= 2 && ratio(number, usual) > 4
	case len(after) > 0 && !m.source.At().IsZero() && after[len(after)-1].Value.Number >= number/2:
		return false
	}
	return !firm && ratio(number, usual) > 3 && support < 2 || !m.inLead() && ratio(number, usual) > 10
}

// usualCount is the median of the neighbours' figures, from their leads if any has it there.
func usualCount(m mention, before, after []mention) float64 {
	var lead, rest []float64
	for _, n := range slices.Concat(before, after) {
		switch {
		case n.source.ID == m.source.ID || n.source.CopyOf == m.source.ID:
		case n.inLead() && !n.Implied:
			lead = append(lead, n.Value.Number)
		case !n.Implied || n.inLead() || m.Implied:
			rest = append(rest, n.Value.Number)
		}
	}
	if len(lead) == 0 {
		if lead = rest; len(lead) == 0 || m.inLead() && !m.Implied {
			return 0
		}
	}
	slices.Sort(lead)
	return lead[len(lead)/2]
}

// isDoubtfulFall reports whether a figure below the last one is more likely a part of it than a correction.
func isDoubtfulFall(m mention, support int) bool {
	return m.Turn == claim.Steady && (m.Measure == claim.Arrested || support < 2 && (m.Implied || !m.inLead() && !m.Overall && m.Measure == claim.Killed))
}

// isPassingMention reports whether a text only tells of a victim or two in passing, on a day when the next report counts more.
func isPassingMention(m mention, after []mention) bool {
	return m.Implied && !m.inLead() && m.Measure != claim.Arrested && m.Value.Number <= 2 && len(after) > 0 &&
		after[0].Value.Number > m.Value.Number && after[0].source.At().Sub(m.source.At()) <= day
}
