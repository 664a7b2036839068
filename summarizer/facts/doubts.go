package facts

import (
	"math"
	"slices"

	"essence/internal/news"
	"essence/internal/text"
	"essence/summarizer/facts/claim"
)

// doubts are the reasons to think that a figure does not measure the same thing as its nearest rival, which is better attested.
var doubts = []func(v, rival *variant) bool{
	isUncounted, isAside, isLeap, isPart, givenTogether, poolsOtherwise, countsTheAttacker, isAnotherTally, isUndatedFloor, isLateAndLow, setElsewhere,
}

// fewPeople is the count below which reports tell of victims one by one, or in groups that they do not add up.
const fewPeople = 10

// isUncounted doubts a difference that rests on a figure which no text counts out: "a man was taken to hospital".
func isUncounted(v, rival *variant) bool {
	switch {
	case v.announced:
		return false
	case v.number == 0:
		return rival.leads == 0
	case v.stated && rival.stated, v.leads > 0 && v.tiedTo(rival):
		return false
	}
	return v.number < fewPeople || v.lone() && v.leads == 0
}

// isAside doubts a figure that one outlet gives in passing, if it is of a few people or no time explains it.
func isAside(v, rival *variant) bool {
	if !v.lone() || v.leads > 0 || v.announced || v.overall || v.number == 0 {
		return false
	}
	m := v.first()
	return m.Unit == claim.People && v.number < fewPeople && m.Value.Bound != news.AtLeast || unordered(m.source.At(), rival.first().source.At())
}

// isLeap doubts a count far from the others: a war's toll beside a day's. First reports do leap, so
// from a small count it is enough that a text opens with it, or that two outlets give it.
func isLeap(v, rival *variant) bool {
	if v.first().Unit != claim.People || v.number == 0 || ratio(v.number, rival.number) <= wholeReach {
		return false
	}
	return v.lone() && !v.opens || min(v.number, rival.number) >= largeCount && !v.linkedTo(rival)
}

// isPart doubts two figures if a sentence gives one as some of the other: "12 died, including 10 tourists".
func isPart(v, rival *variant) bool {
	return !v.linkedTo(rival) && givenInOneText(v, rival, func(m mention, c *claim.Claim) bool {
		return c.Role == claim.Part && c.Sentence == m.Sentence
	})
}

// givenTogether doubts two counts that one text gives side by side. An updated page often keeps
// its first headline and its earlier "at least", though.
func givenTogether(v, rival *variant) bool {
	near := ratio(v.number, rival.number) <= settledReach
	return !v.tiedTo(rival) && givenInOneText(v, rival, func(m mention, c *claim.Claim) bool {
		leftOver := c.Role == claim.Superseded || c.Sentence == claim.Headline || near && c.Value.Bound == news.AtLeast
		return c.Measure != "" && c.Measure == m.Measure && !leftOver
	})
}

// givenInOneText reports whether a text that reports one of two figures also claims the other, in a certain way.
func givenInOneText(v, rival *variant, way func(report mention, other *claim.Claim) bool) bool {
	gives := func(reports []mention, number float64) bool {
		for _, m := range reports {
			for i := range m.source.Claims {
				if c := &m.source.Claims[i]; number > 0 && c.Value.Number == number && c.Unit == m.Unit && way(m, c) {
					return true
				}
			}
		}
		return false
	}
	return gives(v.reports, rival.number) || gives(rival.reports, v.number)
}

// poolsOtherwise doubts two counts if only one is, as often as not, given as the sum of several events.
func poolsOtherwise(v, rival *variant) bool {
	return v.pooled() != rival.pooled() && v.number > 0 && !v.linkedTo(rival)
}

func (v *variant) pooled() bool {
	n := 0
	for _, m := range v.mentions {
		if m.Pooled {
			n++
		}
	}
	return 2*n >= len(v.mentions)
}

// countsTheAttacker doubts a difference of one in the victims of an attack. Some outlets count the
// attacker among the dead, or the dead among those shot, and others do not.
func countsTheAttacker(v, rival *variant) bool {
	return math.Abs(v.number-rival.number) == 1 && areOfVictims(v, rival) && !v.tiedTo(rival)
}

// isAnotherTally doubts two outlets' small counts of an attack's victims when nothing puts them in order, or backs either.
func isAnotherTally(v, rival *variant) bool {
	const mostTallied = 25
	return max(v.number, rival.number) <= mostTallied && v.lone() && rival.lone() && v.sameTimeAs(rival) && areOfVictims(v, rival) && !v.tiedTo(rival)
}

func areOfVictims(v, rival *variant) bool {
	measure, ofAssault := v.first().Measure, func(m mention) bool { return m.source.Setting&claim.Assault != 0 }
	return (measure == claim.Killed || measure == claim.Injured) && (slices.ContainsFunc(v.reports, ofAssault) || slices.ContainsFunc(rival.reports, ofAssault))
}

// isUndatedFloor doubts a difference between "at least 8" and 20 when no time makes it a rise. Both may be true.
func isUndatedFloor(v, rival *variant) bool {
	lower := v
	if rival.number < v.number {
		lower = rival
	}
	return lower.first().Value.Bound == news.AtLeast && unordered(v.first().source.At(), rival.first().source.At()) && !v.linkedTo(rival)
}

// isLateAndLow doubts a count below a well settled one, which no text has as its news. It is likely a part: those on board.
func isLateAndLow(v, rival *variant) bool {
	const outnumbered = 4
	return claim.Running(v.first().Measure) && v.number > 0 && v.number < rival.number && !v.opens && !v.announced &&
		v.first().source.At().After(rival.first().source.At()) && len(rival.reports) >= outnumbered*len(v.reports)
}

// setElsewhere doubts two figures if the sentences of each name a place, and never the other's.
func setElsewhere(v, rival *variant) bool {
	placed := func(m mention) bool { return m.Place != 0 }
	return !v.tiedTo(rival) && slices.ContainsFunc(v.mentions, placed) && slices.ContainsFunc(rival.mentions, placed) &&
		!anyPair(v.mentions, rival.mentions, func(a, b mention) bool { return a.concerns(b.Place) || b.concerns(a.Place) })
}

// concerns reports whether a place is in a mention's sentence, or is where its text's opening sets the event.
func (m mention) concerns(place text.Term) bool {
	return holds(m.tokens(), place) || slices.Contains(m.source.Places, place)
}
