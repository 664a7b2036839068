package facts

import (
	"slices"

	"essence/internal/news"
	"essence/summarizer/facts/claim"
)

// history is a series of reports, judged.
type history struct {
	changes  []news.Change
	current  news.Value
	disputed bool
	revised  int               // how many reports revise
	beaten   map[valueKey]bool // replaced or outvoted
}

// lookAhead is how many later reports may speak for or against a new value, and remembered is
// how many replaced values are known as such. Both keep the cost linear.
const (
	lookAhead  = 24
	remembered = 48
)

type judgement struct {
	points   []point
	running  bool
	standing point
	replaced []point
	latest   map[int]point // each voice's last value
}

// judge labels each point against the value standing at its time.
func judge(points []point, running bool) history {
	h := history{changes: make([]news.Change, len(points)), current: news.Value{Bound: news.Unknown}, beaten: map[valueKey]bool{}}
	j := judgement{points: points, running: running, standing: point{value: h.current}, latest: map[int]point{}}
	since := 0 // where the standing value was set
	for i, p := range points {
		if !p.value.Known() {
			if !j.standing.value.Known() && (p.value.Bound == news.Vague || h.current.Bound == news.Unknown) {
				h.current = p.value
			}
			continue
		}
		h.changes[i] = j.label(i)
		switch h.changes[i] {
		case news.Revises:
			h.revised++
			j.replaced = append(j.replaced[max(0, len(j.replaced)-remembered):], j.standing)
			fallthrough
		case news.First:
			j.standing, since = p, i
		case news.Confirms:
			if sharpens(p.value, j.standing.value) {
				j.standing.value = p.value
			}
		}
		if h.current = j.standing.value; !p.echo {
			j.latest[p.voice] = p
		}
	}
	h.disputed = j.disputed(h.changes, since)
	for i, p := range points {
		liveRival := h.disputed && i > since && h.changes[i] == news.Conflicts
		if p.value.Known() && !p.repeats(j.standing) && !liveRival {
			h.beaten[keyOf(p.value)] = true
		}
	}
	return h
}

// sharpens reports whether a confirming figure is the better way to state the standing one.
func sharpens(v, standing news.Value) bool {
	if v.Worded() {
		return false
	}
	return v.Number == standing.Number && v.Bound == news.Exact || v.Number != standing.Number && rounds(standing, v)
}

func (j *judgement) label(i int) news.Change {
	p := j.points[i]
	wasReplaced := slices.ContainsFunc(j.replaced, p.equals)
	switch {
	case !j.standing.value.Known():
		return news.First
	case p.equals(j.standing):
		return news.Confirms
	case p.repeats(j.standing) && !wasReplaced && (!j.announces(p) || rounds(p.value, j.standing.value) || j.standing.value.Bound == news.About && p.value.Number != j.standing.value.Number):
		return news.Confirms
	case j.running && !wasReplaced && p.turn == claim.Steady && isFloorOf(p.value, j.standing.value):
		return news.Confirms
	case !p.echo && j.replaces(i, wasReplaced):
		return news.Revises
	case j.running && p.value.Bound == news.AtLeast && p.value.Number >= fewPeople && p.value.Number < j.standing.value.Number:
		return news.Stale // a floor that the total has passed contests nothing
	case wasReplaced || slices.ContainsFunc(j.replaced, p.repeats) && !p.value.Worded():
		return news.Stale
	}
	return news.Conflicts
}

// announces reports whether a point's wording says that it replaces the standing value.
// "Rose to 20" does not when 25 stands: the report is behind.
func (j *judgement) announces(p point) bool {
	return announces(p.turn, p.value.Number-j.standing.value.Number)
}

func announces(turn claim.Turn, rise float64) bool {
	return turn == claim.Revised || turn == claim.Rose && rise > 0 || turn == claim.Fell && rise < 0
}

// replaces reports whether point i, which differs from the standing value, takes its place.
func (j *judgement) replaces(i int, wasReplaced bool) bool {
	p := j.points[i]
	if j.standing.gist.Denied && !p.gist.Overlaps(j.standing.gist) {
		return true // a cause at last, after one was ruled out
	}
	grown := j.running && p.value.Number > j.standing.value.Number
	if p.at.IsZero() || unordered(j.points[0].at, j.points[len(j.points)-1].at) && !j.points[0].at.IsZero() {
		return grown && j.announces(p) // without times only the wording orders two reports
	}
	follow, keep := j.later(i, grown)
	if wasReplaced && (p.turn == claim.Rose || p.turn == claim.Steady) && follow <= keep+1 && !j.changesOwn(p) {
		return false // it takes more than one follower to bring an old value back
	}
	switch {
	case j.announces(p):
		return true
	case j.running && !grown && p.value.Bound == news.AtLeast:
		return false // a lower floor denies nothing
	case j.changesOwn(p):
		return grown && keep <= follow+1 || follow >= keep || !wasReplaced && !j.running
	case grown:
		return follow >= keep
	case !j.running && !p.value.Worded() && keep == 0 && p.at.Sub(j.points[i-1].at) >= day:
		return true // a day apart, two figures do not contest each other
	}
	return follow > keep && p.at.After(j.standing.at)
}

// changesOwn reports whether the outlet last gave the standing value itself.
func (j *judgement) changesOwn(p point) bool {
	own, spoke := j.latest[p.voice]
	return spoke && own.repeats(j.standing) && p.at.After(own.at)
}

// later counts the other voices that go on to give point i's value, and those that keep to
// the standing one. A total that goes on growing bears the point out.
func (j *judgement) later(i int, grown bool) (follow, keep int) {
	p := j.points[i]
	var heard [lookAhead]int
	for _, q := range j.points[i+1 : min(i+1+lookAhead, len(j.points))] {
		if q.echo || !q.value.Known() || q.voice == p.voice && q.repeats(p) || slices.Contains(heard[:follow+keep], q.voice) {
			continue
		}
		heard[follow+keep] = q.voice
		switch {
		case q.equals(j.standing) || !q.value.Worded() && q.repeats(j.standing) && !q.equals(p):
			keep++
		case q.equals(p) || !q.value.Worded() && q.repeats(p):
			follow++
		case grown && q.value.Number < p.value.Number && q.value.Number > j.standing.value.Number && q.turn == claim.Rose:
			keep++ // the total is still climbing to it: the page was edited after its date
		case j.running && !grown && q.value.Number > j.standing.value.Number:
			return follow, keep + 1
		case grown && q.value.Number > p.value.Number:
			if keep == 0 {
				follow++
			}
			return follow, keep
		}
	}
	return follow, keep
}

// disputed reports whether, since the standing value was set, a rival has at least half as many voices.
func (j *judgement) disputed(changes []news.Change, since int) bool {
	rivals, counted, most, support := map[valueKey]int{}, map[int]bool{}, 0, 0
	for i := len(j.points) - 1; i >= since; i-- {
		p := j.points[i]
		if p.echo || changes[i] == "" || changes[i] == news.Stale || counted[p.voice] {
			continue
		}
		counted[p.voice] = true
		if changes[i] != news.Conflicts {
			support++
			continue
		}
		rivals[keyOf(p.value)]++
		most = max(most, rivals[keyOf(p.value)])
	}
	return most > 0 && 2*most >= support
}
