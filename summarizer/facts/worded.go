package facts

import (
	"slices"

	"essence/summarizer/facts/claim"
)

var wordedMeasures = []fixedMeasure{
	{claim.Cause, "Cause", "The reported cause"},
	{claim.Responsibility, "Responsibility", "Responsibility"},
	{claim.Origin, "Departed from", "The reported origin"},
	{claim.Destination, "Bound for", "The reported destination"},
}

func wordedSeries(sources []*source) []*series {
	var all []*series
	for _, measure := range wordedMeasures {
		s := &series{measure: measure.name, label: measure.label, kind: worded}
		var support census
		s.mentions, support = totalsOf(sources, measure.name)
		for own := range bySource(s.mentions) {
			s.reports = append(s.reports, ownWords(own, support))
		}
		if len(s.reports) > 0 {
			s.reports = withoutRewordings(s.reports, ownWords(s.reports, support))
			if measure.name == claim.Responsibility {
				s.reports = withoutEarlyDenials(s.reports)
			}
			all = append(all, s)
		}
	}
	return all
}

// ownWords picks the value that most texts share, and prefers a statement to a denial or "not known".
func ownWords(mentions []mention, support census) mention {
	weight := func(m mention) int {
		switch {
		case !m.Value.Known():
			return -2
		case claim.Denies(m.Value.Words):
			return -1
		}
		return support[keyOf(m.Value)]
	}
	best := mentions[0]
	for _, m := range mentions[1:] {
		if weight(m) > weight(best) {
			best = m
		}
	}
	return best
}

// withoutRewordings leaves out the values that only look like rivals of the usual one. An outlet
// that names an airport, and elsewhere its city, does not dispute those who name the city.
func withoutRewordings(reports []mention, usual mention) []mention {
	standing := pointOf(usual.Value)
	return slices.DeleteFunc(reports, func(m mention) bool {
		p := pointOf(m.Value)
		if !p.value.Known() || !usual.Value.Known() || p.equals(standing) || p.gist.Denied || m.Turn == claim.Revised || usual.Turn == claim.Revised {
			return false
		}
		return m.source.mentionsAny(standing.gist.Terms) || usual.source.mentionsAny(p.gist.Terms)
	})
}

// withoutEarlyDenials leaves out the denials that come before somebody else is named. Both may be true, so nothing has changed.
func withoutEarlyDenials(reports []mention) []mention {
	first := slices.IndexFunc(reports, func(m mention) bool { return m.Value.Known() && !claim.Denies(m.Value.Words) })
	if first < 0 {
		return reports
	}
	named := reports[first]
	gist := claim.GistOf(named.Value.Words)
	return slices.DeleteFunc(reports, func(m mention) bool {
		return m.source.place < named.source.place && m.Value.Known() && !claim.GistOf(m.Value.Words).Overlaps(gist)
	})
}
