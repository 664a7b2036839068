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
	opens    bool // some text gives it in its headline or first sentence
}

func (g *group) first() mention { return g.mentions[0] }

func (g *group) number() float64 { return g.first().Value.Number }

// sample returns the first few mentions, so that comparing two groups has a bounded cost.
func (g *group) sample() []mention { return g.mentions[:min(len(g.mentions), lookAhead)] }

// announced reports whether some text words the figure as new or as the whole: "grew to", "a total of".
func (g *group) announced() bool {
	return slices.ContainsFunc(g.sample(), func(m mention) bool { return m.Turn != claim.Steady || m.Overall })
}

// replaces reports whether some text gives the other's figure as the one before this.
func (g *group) replaces(other *group) bool {
	return slices.ContainsFunc(g.sample(), func(m mention) bool { return m.replaces(other.first()) })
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
			if isCommonplace(c) || isRoundCrowd(c) {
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

// isRoundCrowd reports whether a figure is as round as "a million people", which one storm may both evacuate and black out.
func isRoundCrowd(c *claim.Claim) bool {
	return c.Unit == claim.People && c.Value.Number == roundedTo(c.Value.Number)
}

func (g *group) describe() {
	for own := range bySource(g.mentions) {
		g.opens = g.opens || own[0].Sentence <= 0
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
	// One text's name for a figure that many give without it is likely an accident of wording.
	namers := 0
	for own := range bySource(g.mentions) {
		if slices.ContainsFunc(own, func(m mention) bool { return m.Topic == g.topic && !m.Loose }) {
			namers++
		}
	}
	g.loose = g.topic != "" && (namers == 0 || namers == 1 && g.texts > 3)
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
	name := commonest(other.sample(), func(m mention) string { return m.Name })
	if name == "" {
		return true
	}
	term := text.TermOf(name, "en")
	return slices.ContainsFunc(g.sample(), func(m mention) bool {
		return holds(m.source.TitleTokens, term) || holds(m.tokens(), term)
	})
}
