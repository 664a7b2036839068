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
	switch c.Kind {
	case news.Sponsored, news.Index:
		return worth * 0.05
	case news.Opinion, news.Gallery:
		return worth * 0.4
	}
	return worth
}

// Rank scores a story for the edition that covers from..to. It is 0 if no article falls in that
// time, and ignores later ones, so that a past edition stays as it was.
//
// Each outlet counts 1 for its best report in the edition, and less and less for further ones,
// so that one busy outlet cannot outweigh several. One that reported only before the edition
// counts a little, and copies count together as at most half an outlet. The sum is scaled by
// how much of the story is new, and by the age of its latest report.
func Rank(coverage []Coverage, from, to time.Time) float64 {
	const (
		oldStoryShare = 0.7 // of its rank is left to a story that is nearly all old
		dayOldShare   = 0.7 // and to one whose latest report is a day old
	)
	var outlets []outletCoverage
	places := map[string]int{}
	var fresh, all, copies float64
	latest := from
	for _, c := range coverage {
		if c.At.After(to) {
			continue
		}
		isFresh := !c.At.Before(from)
		if all++; isFresh {
			fresh++
		}
		if c.Copy {
			if isFresh {
				copies += c.worth()
			}
			continue
		}
		if _, known := places[c.Site]; !known {
			places[c.Site], outlets = len(outlets), append(outlets, outletCoverage{})
		}
		outlets[places[c.Site]].add(c, from)
		if c.At.After(latest) {
			latest = c.At
		}
	}
	if fresh == 0 {
		return 0
	}
	voices := 0.5 * copies / (copies + 2)
	for _, o := range outlets {
		voices += o.voice()
	}
	novelty := oldStoryShare + (1-oldStoryShare)*fresh/all
	return voices * novelty * math.Pow(dayOldShare, min(to.Sub(latest).Hours()/24, 7))
}

// outletCoverage is the worth of one outlet's own articles on a story.
type outletCoverage struct {
	best, all float64 // in the edition
	earlier   float64 // the best before it, halved for every two days of its age
}

func (o *outletCoverage) add(c Coverage, from time.Time) {
	if age := from.Sub(c.At); age > 0 {
		o.earlier = max(o.earlier, c.worth()*math.Exp2(-age.Hours()/48))
	} else {
		o.best, o.all = max(o.best, c.worth()), o.all+c.worth()
	}
}

func (o *outletCoverage) voice() float64 {
	const earlierWorth, followUpWorth = 0.3, 0.35
	if o.best == 0 {
		return earlierWorth * o.earlier
	}
	return o.best * (1 + followUpWorth*math.Log(o.all/o.best))
}
