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

// attention is how much of a story's coverage gives a fact. An article counts once with its edits and copies.
type attention struct {
	voices   int // independent outlets that give it
	articles int
	valued   int  // articles that give a figure above zero, or a worded value
	leads    int  // articles that give it in the lead
	tops     int  // articles that give it in the headline or the first sentence
	all      int  // articles in the story
	brief    bool // the story has run for a week at most
}

func attentionTo(reports []mention, sources []*source) attention {
	type set = numbering[int]
	voices, articles, valued, leads, tops := set{}, set{}, set{}, set{}, set{}
	for _, m := range reports {
		voices.of(m.source.voice)
		articles.of(m.source.work)
		if m.hasValue() {
			valued.of(m.source.work)
		}
		if m.inLead() {
			leads.of(m.source.work)
		}
		if m.Sentence <= 0 {
			tops.of(m.source.work)
		}
	}
	first, last := sources[0], sources[len(sources)-1]
	return attention{
		voices: len(voices), articles: len(articles), valued: len(valued), leads: len(leads), tops: len(tops),
		all: last.works, brief: first.At().IsZero() || last.At().Sub(first.At()) <= 7*day,
	}
}

// atLeast reports whether n articles are at least one in so many of the story's.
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
		a := attentionTo(s.reports[:n], t.sources[:texts])
		if !a.atLeast(a.articles, 12) {
			continue
		}
		st := standing{series: s, history: judge(s.points[:n], s.running), label: s.label, measure: s.measure}
		if !st.matters(a, incident) {
			continue
		}
		incident = incident || s.kind == casualties && (s.measure != claim.Arrested || a.all == 1)
		st.weight = st.importance(a)
		shown = append(shown, st)
	}
	slices.SortStableFunc(shown, func(a, b standing) int { return cmp.Compare(b.weight, a.weight) })
	return tellApart(shown)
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
	backed := a.articles > 1 || a.leads > 0 && a.all <= 6 && a.brief || a.all == 1 && !s.reports[0].Implied // more than one text's aside
	switch s.kind {
	case casualties:
		return backed && s.countMatters(a, incident)
	case worded:
		return backed && incident && a.valued > 0 && a.atLeast(a.articles, 8)
	}
	return s.figureMatters(a, incident)
}

func (s standing) countMatters(a attention, incident bool) bool {
	switch {
	case a.valued == 0 && s.current.Bound == news.Vague:
		return a.atLeast(a.leads, 4)
	case a.valued == 0:
		return incident && a.atLeast(a.articles, 3)
	case incident:
		return a.atLeast(a.articles, 8)
	case s.current.Number == 1 && s.revised == 0:
		return a.atLeast(a.leads, 3) && s.reports[0].source.Title == "" // a headline tells of one arrest or one death as well as a fact could
	}
	return a.atLeast(a.leads, 3) && (a.leads > 1 || a.all == 1)
}

func (s standing) figureMatters(a attention, incident bool) bool {
	switch {
	case claim.Blank(s.label):
		return false
	case s.loose, claim.Periodic(s.topic) && s.unit != claim.Votes:
		return a.voices >= 2 && a.tops >= 2 && a.atLeast(a.leads, 3)
	case s.revised > 0 && a.leads > 0:
		return a.atLeast(a.articles, 5)
	case a.voices >= 2 && a.atLeast(a.leads, 5) && a.atLeast(a.articles, 4):
		return true
	case incident && claim.Sole(s.topic):
		return a.articles >= 2 && a.atLeast(a.articles, 6)
	}
	return a.articles >= 4 && a.atLeast(a.articles, 2) || a.voices >= 3 && a.atLeast(a.articles, 3)
}

// importance puts deaths first, then what most leads give and what changed.
func (s standing) importance(a attention) float64 {
	weight := float64(a.articles+2*a.leads) / float64(3*a.all)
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

// tellApart adds a name to labels that two facts share. It drops the lesser of two that still look alike, or that give one figure.
func tellApart(shown []standing) []standing {
	owners := map[string][]string{}
	for _, s := range shown {
		if name := s.owner(); name != "" && !slices.Contains(owners[s.label+s.unit], name) {
			owners[s.label+s.unit] = append(owners[s.label+s.unit], name)
		}
	}
	var kept []standing
	for _, s := range shown {
		if name := s.owner(); name != "" && len(owners[s.label+s.unit]) > 1 {
			s.label += " (" + name + ")"
			s.measure = measureOf(s.label)
		}
		if len(kept) < Most && !slices.ContainsFunc(kept, s.duplicates) {
			kept = append(kept, s)
		}
	}
	return kept
}

func (s standing) duplicates(other standing) bool {
	switch {
	case s.measure == other.measure:
		return true
	case s.kind != open || other.kind != open || s.unit != other.unit:
		return false
	}
	return agree(s.current, other.current) || s.series.label == other.series.label && (s.label == s.series.label || other.label == other.series.label)
}

// owner returns the name that stands by an open figure in at least a third of its reports, or "".
func (s standing) owner() string {
	reports := s.reports[:len(s.changes)]
	name, n := commonest(reports, func(m mention) string { return m.Name }), 0
	for _, m := range reports {
		if m.Name == name {
			n++
		}
	}
	if s.kind != open || n < 2 || 3*n < len(reports) {
		return ""
	}
	return name
}
