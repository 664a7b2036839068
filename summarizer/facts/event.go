package facts

import (
	"slices"
	"time"

	"essence/summarizer/facts/claim"
)

// A story may gather several events of a kind: a month's arrests at one airport, a season's
// floods. Their figures do not revise one another, so a series keeps to the reports of one.

const day = 24 * time.Hour

// How long after the last report a different figure may still be of the same event. Beyond
// the first, its wording or its size must say so.
const (
	newsCycle  = 60 * time.Hour // two days, and the slack of a date without a time
	tollGrowth = 7 * day
	revisable  = 45 * day
)

// eventsCompared is how many events, the latest, a report is compared with. It keeps the cost linear.
const eventsCompared = 4

// keepOneEvent keeps the reports of the event that most of them are about, or none if there is no such event.
func (s *series) keepOneEvent() {
	events := s.events()
	if len(events) == 0 {
		return
	}
	main, all := events[0], 0
	for _, event := range events {
		if all += len(event); len(event) > len(main) {
			main = event
		}
	}
	if 2*len(main) <= all {
		s.reports, s.mentions = nil, nil
		return
	}
	kept := make(map[*source]bool, len(main))
	for _, m := range main {
		kept[m.source] = true
	}
	from, to := main[0].source.At().Add(-newsCycle), main[len(main)-1].source.At().Add(newsCycle)
	foreign := func(m mention) bool {
		at := m.source.At()
		return !kept[m.source] && (m.hasValue() || !at.IsZero() && (at.Before(from) || at.After(to)))
	}
	s.reports, s.mentions = slices.DeleteFunc(s.reports, foreign), slices.DeleteFunc(s.mentions, foreign)
}

// events parts the reports that have a value by the event that they are about.
func (s *series) events() [][]mention {
	var events [][]mention
	for _, m := range s.reports {
		if !m.hasValue() {
			continue
		}
		recent := events[max(0, len(events)-eventsCompared):]
		if i := slices.IndexFunc(recent, func(event []mention) bool { return s.continues(event, m) }); i >= 0 {
			recent[i] = append(recent[i], m)
		} else {
			events = append(events, []mention{m})
		}
	}
	return events
}

// continues reports whether a report is of the same event as those before it.
func (s *series) continues(event []mention, m mention) bool {
	last, recent := event[len(event)-1], event[max(0, len(event)-neighbours):]
	gap := m.source.At().Sub(last.source.At())
	if last.source.At().IsZero() {
		gap = 0
	}
	repeats := slices.ContainsFunc(recent, func(e mention) bool { return pointOf(e.Value).repeats(pointOf(m.Value)) })
	switch {
	case m.source.ID == last.source.ID, repeats && (gap <= newsCycle || !isCommonplace(m.Claim)):
		return true
	case !slices.ContainsFunc(recent, func(e mention) bool { return !inOtherPlaces(e.source, m.source) }):
		return false
	case repeats && s.measure != claim.Arrested, s.isFollowUp(m, last):
		return gap <= revisable
	case s.measure == claim.Arrested: // later arrests come in batches, and each report counts its own
		return gap <= day && m.Value.Number < largeCount
	case s.unit == "magnitude": // a later one is an aftershock's
		return gap <= day
	case s.running && m.Value.Number > last.Value.Number && !isCommonplace(last.Claim):
		return gap <= tollGrowth
	}
	return gap <= newsCycle
}

// inOtherPlaces reports whether two texts each say where their event was, and neither mentions the other's place.
func inOtherPlaces(a, b *source) bool {
	return len(a.Places) > 0 && len(b.Places) > 0 && !a.mentionsAny(b.Places) && !b.mentionsAny(a.Places)
}

// isFollowUp reports whether a report's wording ties it to an earlier figure. An event has one toll, so
// "the toll rose to" does; a story has many sums, so "cut to 19%" must name the figure that it was cut from.
func (s *series) isFollowUp(m, last mention) bool {
	switch {
	case s.kind == open && !claim.Sole(s.topic):
		return m.replaces(last)
	case s.measure == claim.Arrested:
		return m.Turn != claim.Steady && m.source.At().Sub(last.source.At()) <= tollGrowth
	}
	return m.Turn != claim.Steady || m.Overall
}
