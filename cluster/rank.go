package cluster

import (
	"math"
	"time"

	"essence/internal/news"
)

// Coverage is one article's part in a story's rank.
type Coverage struct {
	Site     string
	Priority int // the operator's preference for the outlet: -1, 0 or 1
	At       time.Time
	Copy     bool
	Kind     news.Kind
}

// Voices counts the outlets that wrote something of their own. A story of nothing but copies has one.
func Voices(coverage []Coverage) int {
	sites := map[string]bool{}
	for _, c := range coverage {
		if !c.Copy {
			sites[c.Site] = true
		}
	}
	return max(len(sites), min(1, len(coverage)))
}

// worth is what an article counts for, beside a report of its outlet's own.
func (c Coverage) worth() float64 {
	worth := math.Exp2(float64(c.Priority))
	switch {
	case c.Kind == news.Sponsored || c.Kind == news.Index:
		return worth * 0.05
	case c.Kind == news.Opinion || c.Kind == news.Gallery:
		return worth * 0.4
	}
	return worth
}

// Rank scores a story for the edition that covers from..to. It is 0 if no article falls in that
// time, and ignores later ones, so that a past edition stays as it was.
//
// Each outlet counts 1 for its best report in the edition, and less and less for further ones,
// so that one busy outlet cannot outweigh several. Copies count together as at most half an
// outlet. The sum is scaled by how much of the story is new, and by the age of its latest report.
func Rank(coverage []Coverage, from, to time.Time) float64 {
	const (
		followUpWorth = 0.35 // times the logarithm of an outlet's further reports
		oldStoryShare = 0.7  // of its rank is left to a story that is nearly all old
		dayOldShare   = 0.7  // and to one whose latest report is a day old
	)
	type outlet struct{ best, all float64 }
	var outlets []outlet
	places := map[string]int{}
	var fresh, earlier, copies float64
	var latest time.Time
	for _, c := range coverage {
		switch {
		case c.At.After(to):
		case c.At.Before(from):
			earlier++
		case c.Copy:
			fresh++
			copies += c.worth()
		default:
			fresh++
			place, known := places[c.Site]
			if !known {
				place, places[c.Site] = len(outlets), len(outlets)
				outlets = append(outlets, outlet{})
			}
			outlets[place] = outlet{max(outlets[place].best, c.worth()), outlets[place].all + c.worth()}
			if c.At.After(latest) {
				latest = c.At
			}
		}
	}
	if fresh == 0 {
		return 0
	}
	if len(outlets) == 0 {
		latest = from
	}
	voices := 0.5 * copies / (copies + 2)
	for _, o := range outlets {
		voices += o.best * (1 + followUpWorth*math.Log(o.all/o.best))
	}
	novelty := oldStoryShare + (1-oldStoryShare)*fresh/(fresh+earlier)
	return voices * novelty * math.Pow(dayOldShare, min(to.Sub(latest).Hours()/24, 7))
}
