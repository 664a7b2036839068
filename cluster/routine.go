package cluster

import "math"

// An outlet's routine reports, such as the weather or the close of the market, resemble each other
// as much as the updates of a running story do. What tells them apart is that they keep a timetable.
// These found 4 in 5 of a national stream's weather and market reports, and few of its court hearings.
const (
	routineWords   = 0.28     // least cosine with an earlier issue
	routinePhrases = 0.08     // a template repeats its wording, too
	routineSlack   = 1.1 / 24 // days by which an issue may be early or late
	routineShare   = 0.75     // of the days with a similar report must have one at this hour
	routineDays    = 3.0
	// routineDaysUntimed serves outlets that give no time of day, and so are always on the hour.
	routineDaysUntimed = 5.0
)

// longestIssue is how many seconds apart the routine reports of one story may be.
const longestIssue = 20 * 60 * 60

// isRoutine reports whether m's outlet has published much the same at the same hour on several other days.
func (e *Engine) isRoutine(m *member, matches []match) bool {
	var similar, punctual, known calendar
	for _, other := range matches {
		days := daysApart(m.published, other.published)
		if other.site != m.site || days < 1-routineSlack {
			continue
		}
		o := e.judge.overlap(m.vector, other.vector)
		if cosine(o.words, m.self.words, other.self.words) < routineWords || cosine(o.phrases, m.self.phrases, other.self.phrases) < routinePhrases {
			continue
		}
		day := dayOf(other.published)
		similar |= day
		if math.Abs(days-math.Round(days)) <= routineSlack {
			punctual |= day
		}
		if other.routine {
			known |= day
		}
	}
	least := routineDays
	if m.published%secondsPerDay == 0 {
		least = routineDaysUntimed
	}
	// An issue that comes late is still known by the company that it keeps.
	return float64((punctual | known).days()) >= max(least, routineShare*float64(similar.days()))
}
