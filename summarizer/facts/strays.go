package facts

import (
	"slices"

	"essence/internal/news"
	"essence/summarizer/facts/claim"
)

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
			// Once there is a count, "no word" and "no one" are about some other group, unless the missing have been found.
			if standing == 0 || m.inLead() && (m.Value.Bound == news.Vague || m.Turn == claim.Fell) {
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

// isDoubtfulFall reports whether a figure below the last one is more likely a part of it than a correction.
func isDoubtfulFall(m mention, support int) bool {
	return m.Turn == claim.Steady && (m.Measure == claim.Arrested || support < 2 && (m.Implied || !m.inLead() && !m.Overall && m.Measure == claim.Killed))
}

// isPassingMention reports whether a text only tells of a victim or two in passing, on a day when the next report counts more.
func isPassingMention(m mention, after []mention) bool {
	return m.Implied && !m.inLead() && m.Measure != claim.Arrested && m.Value.Number <= 2 && len(after) > 0 &&
		after[0].Value.Number > m.Value.Number && after[0].source.At().Sub(m.source.At()) <= day
}

// largeCount is where a count no longer leaps without a word about it, as first reports of one or two do.
const largeCount = 50

// isStray reports whether a figure is too far from the usual one. The more firmly a text states it, the further it may be.
func isStray(m mention, standing float64, before, after []mention, support int) bool {
	number, usual := m.Value.Number, usualCount(m, before, after)
	apart, undated := ratio(number, usual), m.source.At().IsZero()
	borneOut := !undated && slices.ContainsFunc(after, func(n mention) bool {
		return n.Value.Number >= number/2 && n.source.At().Sub(m.source.At()) <= tollGrowth
	})
	firm := m.Overall || m.inLead() && !m.Implied
	switch {
	case number == standing || m.Turn != claim.Steady && m.inLead():
		return false
	case standing >= largeCount && number > wholeReach*standing && !m.Overall && !borneOut: // a whole war's, after one day's
		return true
	case usual == 0:
		return false
	case number < usual && (standing > number || undated): // a drop, which may be a part
		return m.Implied && apart >= 1.5 || !firm && apart > 2 || apart > 4 && (!m.Overall || support < 2)
	case number < usual: // an early count
		return !m.inLead() && !m.Overall && apart > 3 || m.Implied && number <= 2 && apart > 4
	case borneOut:
		return false
	}
	return !firm && apart > 3 && support < 2 || !m.inLead() && apart > 10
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

// farDown is the first sentence that is past a report's own news, and into its background.
const farDown = 2 * claim.Lead

// dropLoneAsides leaves out the conflicts that one text makes far down. They are mostly another event's figures.
func (s *series) dropLoneAsides() {
	texts := census{}
	for _, m := range s.reports {
		texts[keyOf(m.Value)]++
	}
	changes, kept := judge(s.points, s.running).changes, 0
	for i, m := range s.reports {
		if changes[i] != news.Conflicts || m.Sentence < farDown || m.Overall || m.Turn != claim.Steady || m.Value.Worded() || texts[keyOf(m.Value)] > 1 {
			s.reports[kept], s.points[kept] = m, s.points[i]
			kept++
		}
	}
	s.reports, s.points = s.reports[:kept], s.points[:kept]
}

// nearConsensus keeps the counts near the one that most texts state. With no times, nothing else tells an early count from a part.
func nearConsensus(reports []mention, support census) []mention {
	const fewest = 3
	var usual valueKey
	for _, m := range reports {
		if key := keyOf(m.Value); m.hasValue() && !m.Implied && (usual.number == 0 || support[key] > support[usual]) {
			usual = key
		}
	}
	return slices.DeleteFunc(reports, func(m mention) bool {
		return usual.number > 0 && (!m.hasValue() || support[usual] >= fewest && ratio(m.Value.Number, usual.number) > settledReach)
	})
}
