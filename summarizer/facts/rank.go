package facts

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"essence/summarizer/facts/claim"
)

// standing is a series as it stood at some time.
type standing struct {
	*series
	history

	label, measure string // told apart from the story's other facts
	weight         float64
}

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
		if !st.matters(a, incident) || st.isOvertaken(a, t.sources[:texts]) {
			continue
		}
		// A story that opens with its dead or injured is an incident, whatever befell them.
		incident = incident || s.kind == casualties && (a.all == 1 || s.measure != claim.Arrested && a.atLeast(a.tops, 2))
		st.weight = st.importance(a)
		shown = append(shown, st)
	}
	slices.SortStableFunc(shown, func(a, b standing) int { return cmp.Compare(b.weight, a.weight) })
	return tellApart(shown)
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
	case s.kind == casualties && s.current.Number == 0 && s.revised == 0:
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
	bare := s.topic == other.topic && strings.EqualFold(s.label, s.topic) // "Wage" after "Minimum wage"
	return bare || agree(s.current, other.current) || s.series.label == other.series.label && (s.label == s.series.label || other.label == other.series.label)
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
