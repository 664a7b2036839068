package mailer

import (
	"time"

	"essence/internal/store"
)

const (
	// retryAfter is how long a mail waits when the server could not take it.
	retryAfter = 15 * time.Minute
	// longestTurn is well beyond the time that one mail may take. A turn that would come
	// this soon after the last is left out, so that two workers never write the same mail.
	longestTurn = 5 * time.Minute
)

// NextTurn is when a subscription is next looked at, in its time zone. It is in the past for a turn
// that is owed: one that came while no worker ran is taken once, however many days have gone by.
func NextTurn(sub store.Subscription, site *time.Location) time.Time {
	zone := zoneOf(sub, site)
	if !sub.RetryAt.IsZero() {
		return sub.RetryAt.In(zone)
	}
	after := sub.Scheduled
	if rested := sub.LastTurn.Add(longestTurn); rested.After(after) {
		after = rested
	}
	for year, month, day := after.In(zone).Date(); ; day++ {
		if turn := localTime(year, month, day, sub.Minute, zone); turn.After(after) {
			return turn
		}
	}
}

// localTime is when a day's clocks show a minute or, if they skip it, when they jump.
func localTime(year int, month time.Month, day, minute int, zone *time.Location) time.Time {
	t := time.Date(year, month, day, 0, minute, 0, 0, zone)
	if t.Hour()*60+t.Minute() == minute {
		return t
	}
	start, end := t.ZoneBounds() // time.Date may land on either side of the gap
	if !end.IsZero() && end.Sub(t) < t.Sub(start) {
		return end
	}
	return start
}

func zoneOf(sub store.Subscription, site *time.Location) *time.Location {
	if zone, err := time.LoadLocation(sub.Zone); err == nil && sub.Zone != "" {
		return zone
	}
	return site
}
