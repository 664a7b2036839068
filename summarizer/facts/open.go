package facts

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"essence/internal/text"
	"essence/summarizer/facts/claim"
)

// group is the mentions of one figure. Within a story, the same number in the same unit is
// nearly always the same thing, however differently it is worded.
type group struct {
	mentions []mention // in time order
	unit     string
	topic    string
	label    string
	loose    bool
	texts    int // copies aside
	leads    int
}

func (g *group) first() mention { return g.mentions[0] }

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

// groupFigures returns the groups, those with a name and the best attested first.
func groupFigures(sources []*source) []*group {
	type key struct {
		unit, topic string
		number      float64
	}
	var groups []*group
	index := map[key]*group{}
	for _, s := range sources {
		for i := range s.Claims {
			c := &s.Claims[i]
			if c.Measure != "" || c.Role != claim.Total {
				continue
			}
			k := key{unit: c.Unit, number: c.Value.Number}
			if isCommonplace(c) {
				k.topic = c.Topic
			}
			if index[k] == nil {
				index[k] = &group{unit: c.Unit}
				groups = append(groups, index[k])
			}
			index[k].mentions = append(index[k].mentions, mention{c, s})
		}
	}
	for _, g := range groups {
		g.describe()
	}
	slices.SortStableFunc(groups, func(a, b *group) int {
		return cmp.Or(cmp.Compare(min(len(b.topic), 1), min(len(a.topic), 1)), cmp.Compare(b.texts+b.leads, a.texts+a.leads))
	})
	return groups
}

// isCommonplace reports whether two different things in one story could well have this figure.
func isCommonplace(c *claim.Claim) bool {
	number := c.Value.Number
	return c.Unit == "%" || !c.Value.Worded() && number == math.Trunc(number) && (number <= 20 || c.Unit == claim.People && number <= 100)
}

func (g *group) describe() {
	for own := range bySource(g.mentions) {
		if own[0].source.CopyOf == 0 {
			g.texts++
			if own[0].inLead() {
				g.leads++
			}
		}
	}
	g.topic = commonest(g.mentions, func(m mention) string { return m.Topic })
	g.label = commonest(g.mentions, func(m mention) string {
		if m.Topic != g.topic {
			return ""
		}
		return m.Label
	})
	g.loose = !slices.ContainsFunc(g.mentions, func(m mention) bool { return m.Label == g.label && !m.Loose })
	// A mention that the tables name otherwise is of something else with the same figure.
	if claim.Sole(g.topic) {
		g.mentions = slices.DeleteFunc(g.mentions, func(m mention) bool { return m.Topic != g.topic && claim.Sole(m.Topic) })
	}
}

// commonest returns the commonest of the mentions' names that are not empty. A loose name counts a third.
func commonest(mentions []mention, name func(mention) string) string {
	if len(mentions) == 1 {
		return name(mentions[0])
	}
	votes, best := map[string]int{}, ""
	for _, m := range mentions {
		n := name(m)
		if n == "" {
			continue
		}
		if votes[n]++; !m.Loose {
			votes[n] += 2
		}
		if votes[n] > votes[best] {
			best = n
		}
	}
	return best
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
		return cmp.Compare(ratio(a.first().Value.Number, g.first().Value.Number), ratio(b.first().Value.Number, g.first().Value.Number))
	})
	sameTopic := g.topic == head.topic
	if agree(nearest.first().Value, g.first().Value) && (sameTopic || g.topic == "" && !isCommonplace(g.first().Claim) || g.loose) {
		return true
	}
	announced, linked := false, false
	for _, m := range g.mentions {
		if t.sources[m.source] && m.Sentence != claim.Headline && m.Replaces == 0 && (m.Topic != "" || g.topic == "") {
			return false // one text gives both as current
		}
		announced = announced || m.Turn != claim.Steady || m.Overall
		linked = linked || m.Replaces == nearest.first().Value.Number
	}
	for _, m := range nearest.mentions[:min(len(nearest.mentions), lookAhead)] {
		linked = linked || m.Replaces == g.first().Value.Number
	}
	apart := ratio(nearest.first().Value.Number, g.first().Value.Number)
	switch {
	case claim.Periodic(head.topic):
		return linked && g.label == head.label && g.leads > 0
	case linked && (sameTopic || g.topic == ""):
		return true
	case g.topic == "": // "the fire grew to 4,500 acres"
		return announced && g.leads > 0 && claim.Running(head.topic) && g.unit != "%" && apart <= runningReach
	case !sameTopic:
		return false
	case g.unit == "magnitude":
		return math.Abs(nearest.first().Value.Number-g.first().Value.Number) <= magnitudeReach && (g.leads > 0 || announced)
	case claim.Sole(g.topic):
		early := g.first().source.At().Before(head.first().source.At())
		grows := claim.Running(g.topic) && early == (g.first().Value.Number < head.first().Value.Number)
		prominent := g.leads > 0 || announced
		return apart <= settledReach && (prominent || head.leads == 0 || claim.Running(g.topic)) || grows && apart <= runningReach && (prominent || g.unit == "%")
	}
	return apart <= settledReach && head.leads > 0 && (announced || g.opens() && head.opens()) && sameScope(head, g)
}

// sameScope reports whether two figures for one topic are of the same thing: neither label narrows it
// another way, and neither is tied to a name that the other's sentences lack.
func sameScope(a, b *group) bool {
	bare := func(g *group) bool { return strings.EqualFold(g.label, g.topic) }
	if a.label != b.label && !bare(a) && !bare(b) && a.unit != claim.People && !strings.Contains(a.label+b.label, " to be ") {
		return false
	}
	return a.mentionsName(b) && b.mentionsName(a)
}

// mentionsName reports whether any of g's texts has, in the sentence or the headline, the name that other's figure is tied to.
func (g *group) mentionsName(other *group) bool {
	name := commonest(other.mentions[:min(len(other.mentions), lookAhead)], func(m mention) string { return m.Name })
	if name == "" {
		return true
	}
	term := text.TermOf(name, "en")
	return slices.ContainsFunc(g.mentions[:min(len(g.mentions), lookAhead)], func(m mention) bool {
		return holds(m.source.TitleTokens, term) || m.Sentence >= 0 && holds(m.source.Sentences[m.Sentence].Tokens, term)
	})
}

func holds(tokens []text.Token, term text.Term) bool {
	return slices.ContainsFunc(tokens, func(t text.Token) bool { return t.Term == term })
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
		best := own[0]
		for _, m := range own[1:] {
			if m.Topic == "" && best.Topic != "" && m.Value.Number != best.Value.Number && m.Replaces == 0 {
				continue
			}
			if best.Sentence == claim.Headline || best.Topic == "" && m.Topic != "" || rounds(best.Value, m.Value) || m.Replaces == best.Value.Number {
				best = m
			}
		}
		s.reports = append(s.reports, best)
	}
	s.measure = measureOf(s.label)
	s.running = isRunning(s.measure) || claim.Running(head.topic)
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

// opens reports whether some text gives the figure in its headline or first sentence.
func (g *group) opens() bool {
	return slices.ContainsFunc(g.mentions, func(m mention) bool { return m.Sentence <= 0 })
}
