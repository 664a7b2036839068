package cluster

import (
	"math"
	"math/bits"
)

// Under average linkage the threshold is scaled for each pair of groups. These were chosen
// together by B-cubed F1 on the labelled sets, each from the middle of its plateau.
const (
	// A broad story's articles are on average less alike, so a larger group takes in more;
	// but two large groups are likelier to be two events, unless they are bare headlines, which share few words anyway.
	largerPower, smallerPower, briefPower = 0.35, 0.43, 0.25
	mostSize                              = 32 // beyond which size changes nothing

	// A tight group asks more of a newcomer. Its cohesion counts so many imagined pairs of the usual one.
	usualCohesion, imaginedPairs = 0.55, 3

	// freeDays is on how many days a story may have articles before each further day costs more.
	// It cut the longest story of a national stream from 57 days with articles to 14;
	// with 4, the week's one great event fell into five stories.
	freeDays = 7
)

const secondsPerDay = 24 * 60 * 60

// A calendar is a set of days. Those 64 days apart share a place, which only makes a long run look shorter.
type calendar uint64

func dayOf(published int64) calendar { return 1 << (uint64(published/secondsPerDay) % 64) }

func (c calendar) days() int { return bits.OnesCount64(uint64(c)) }

// A group is some of the items that are being agglomerated. It is known by the number of one of them.
type group struct {
	size    int     // 0 once it has joined another
	within  float32 // the sum of the similarities of its pairs
	pinned  bool    // the operator made it, so only an article with no story yet may join
	settled bool    // some of it has a story already

	calendar    calendar
	first, last int64   // times of publication; first is above last when none is known
	routine     int     // how many of its items are routine reports
	brevity     float64 // the sum over its items

	asLarger, asSmaller float32 // its factors in the bar

	partner int     // the closest group that it may join, or -1
	closest float32 // their similarity; only an upper bound while stale
	stale   bool
}

func newGroup() group {
	return group{size: 1, first: math.MaxInt64, last: -math.MaxInt64, asLarger: 1, asSmaller: 1, closest: math.MaxFloat32, stale: true}
}

// standFor gives a new group the traits of its one member.
func (g *group) standFor(m *member, settled bool) {
	g.settled, g.pinned, g.brevity = settled, m.story.pins > 0, m.brevity
	if m.published != 0 {
		g.calendar, g.first, g.last = dayOf(m.published), m.published, m.published
	}
	if m.routine {
		g.routine = 1
	}
}

// take moves h into g, given the similarity between them.
func (g *group) take(h *group, similarity float32) {
	g.within += h.within + similarity*float32(g.size*h.size)
	g.size, h.size = g.size+h.size, 0
	g.pinned, g.settled = g.pinned || h.pinned, g.settled || h.settled
	g.calendar, g.first, g.last = g.calendar|h.calendar, min(g.first, h.first), max(g.last, h.last)
	g.routine, g.brevity = g.routine+h.routine, g.brevity+h.brevity
	g.closest, g.stale = math.MaxFloat32, true

	size := float64(g.size)
	cohesion := (float64(g.within) + usualCohesion*imaginedPairs) / (size*(size-1)/2 + imaginedPairs)
	tightness := math.Sqrt(cohesion / usualCohesion)
	// Only a burst of coverage marks one broad event. A slow trickle of the same size is a topic.
	burst := size / math.Sqrt(float64(max(1, g.calendar.days())))
	g.asLarger = float32(tightness * math.Pow(min(burst, mostSize), -largerPower))
	g.asSmaller = float32(tightness * math.Pow(min(size, mostSize), smallerPower-briefPower*g.brevity/size))
}

// bar is the share of the threshold that two groups' average similarity must reach.
func (g *group) bar(h *group) float32 {
	if g.size < h.size {
		g, h = h, g
	}
	bar := g.asLarger * h.asSmaller
	if days := (g.calendar | h.calendar).days(); days > freeDays {
		bar *= float32(days) / freeDays
	}
	return bar
}

// barredFrom reports whether two groups stay apart however alike they are.
func (g *group) barredFrom(h *group) bool {
	// A few updates that were mistaken for routine reports must not break up a running story.
	const routineOneIn = 4
	if g.pinned && h.settled || h.pinned && g.settled {
		return true
	}
	return (g.routine+h.routine)*routineOneIn >= g.size+h.size && max(g.last, h.last)-min(g.first, h.first) > longestIssue
}
