package facts

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"essence/internal/text"
	"essence/summarizer/facts/claim"
)

// thread is the groups that are values of one fact.
type thread struct {
	groups  []*group
	sources map[*source]bool // true for those whose body names the figure
}

// rivalsCompared is how many threads of a unit, the best attested, a figure is compared with. It keeps the cost linear.
const rivalsCompared = 12

func openSeries(sources []*source) []*series {
	var threads []*thread
	byUnit := map[string][]*thread{}
	for _, g := range groupFigures(sources) {
		i := slices.IndexFunc(byUnit[g.unit], func(t *thread) bool { return t.takes(g) })
		if i >= 0 {
			byUnit[g.unit][i].add(g)
		} else if g.topic != "" {
			t := &thread{sources: map[*source]bool{}}
			t.add(g)
			if threads = append(threads, t); len(byUnit[g.unit]) < rivalsCompared {
				byUnit[g.unit] = append(byUnit[g.unit], t)
			}
		}
	}
	var all []*series
	for _, t := range threads {
		if len(t.sources) > 1 {
			all = append(all, t.series())
		}
	}
	return all
}

func (t *thread) add(g *group) {
	t.groups = append(t.groups, g)
	for _, m := range g.mentions {
		t.sources[m.source] = t.sources[m.source] || m.Topic != "" && m.Sentence != claim.Headline
	}
}

// How many times larger one value of a fact may be than the nearest other.
const (
	runningReach = 12 // a fire may grow tenfold between reports
	settledReach = 2.5
)

// magnitudeReach is a difference, since the scale is logarithmic.
const magnitudeReach = 0.9

// takes reports whether a figure is another value of the thread's fact, rather than another fact.
func (t *thread) takes(g *group) bool {
	head := t.groups[0]
	nearest := slices.MinFunc(t.groups[:min(len(t.groups), remembered)], func(a, b *group) int {
		return cmp.Compare(ratio(a.number(), g.number()), ratio(b.number(), g.number()))
	})
	sameTopic, unnamed := g.topic == head.topic, g.topic == ""
	linked := g.replaces(nearest) || nearest.replaces(g)
	bothOpen := g.opens && head.opens
	switch {
	case agree(nearest.first().Value, g.first().Value) && (sameTopic || g.loose || unnamed && !isCommonplace(g.first().Claim) && !isRoundCrowd(g.first().Claim)):
		return true
	case !sameTopic && !unnamed, t.standsBeside(g):
		return false
	case claim.Periodic(head.topic):
		return linked && g.label == head.label && g.leads > 0
	case linked:
		return claim.Sole(head.topic) || !isCommonplace(g.first().Claim) || bothOpen
	case unnamed: // "the total grew to 4,500"
		return g.announced() && g.leads > 0 && claim.Running(head.topic) && g.unit != "%" && ratio(nearest.number(), g.number()) <= runningReach
	case claim.Sole(g.topic):
		return isRival(g, nearest, head)
	}
	return ratio(nearest.number(), g.number()) <= settledReach && head.leads > 0 && (g.announced() || bothOpen) && sameScope(head, g)
}

// standsBeside reports whether one text gives both a figure of the thread and g's as current, so that they are of two things.
func (t *thread) standsBeside(g *group) bool {
	return slices.ContainsFunc(g.mentions, func(m mention) bool {
		return t.sources[m.source] && m.Sentence != claim.Headline && m.Replaces == 0 && (m.Topic != "" || g.topic == "")
	})
}

// isRival reports whether a figure for a topic that has one value in a story is near enough to be of this story's event.
func isRival(g, nearest, head *group) bool {
	prominent, running := g.leads > 0 || g.announced(), claim.Running(g.topic)
	if g.unit == "magnitude" {
		return prominent && math.Abs(nearest.number()-g.number()) <= magnitudeReach
	}
	apart := ratio(nearest.number(), g.number())
	grows := running && g.first().source.At().Before(head.first().source.At()) == (g.number() < head.number())
	return apart <= settledReach && (prominent || running || head.leads == 0) || grows && (g.unit == "%" || prominent && apart <= runningReach)
}

func (t *thread) series() *series {
	head := t.groups[0]
	s := &series{topic: head.topic, label: head.label, unit: head.unit, kind: open, loose: head.loose}
	for _, g := range t.groups {
		s.mentions = append(s.mentions, g.mentions...)
	}
	slices.SortStableFunc(s.mentions, func(a, b mention) int {
		return cmp.Or(cmp.Compare(a.source.place, b.source.place), cmp.Compare(a.Sentence, b.Sentence))
	})
	for own := range bySource(s.mentions) {
		s.reports = append(s.reports, ownFigure(own))
	}
	s.measure = measureOf(s.label)
	s.running = claim.RunningLabel(s.label)
	return s
}

// measureOf makes a name for programs of a label: "acres_burned".
func measureOf(label string) string {
	var words []string
	for _, t := range text.Tokenize(label, "en") {
		words = append(words, strings.ToLower(t.In(label)))
	}
	return strings.Join(words, "_")
}

// ownFigure picks a text's figure for a fact: the first, unless a later one is named, sharper or newer.
func ownFigure(mentions []mention) mention {
	best := mentions[0]
	for _, m := range mentions[1:] {
		switch named, bestNamed := m.Topic != "", best.Topic != ""; {
		case m.replaces(best), named && !bestNamed:
			best = m
		case bestNamed && !named && m.Value.Number != best.Value.Number:
		case best.Sentence == claim.Headline, rounds(best.Value, m.Value):
			best = m
		}
	}
	return best
}
