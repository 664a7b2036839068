package edition

import "time"

// Period is the stretch of news time that an edition covers. Both ends belong to it.
type Period struct {
	From, To time.Time
	Live     bool // it reaches the newest article, so it also shows what was edited since
}

// Latest is the given number of 24-hour days up to the newest article, so never an empty page.
func Latest(newest time.Time, days int) Period {
	return Period{From: newest.Add(-time.Duration(days) * 24 * time.Hour), To: newest, Live: true}
}

// Days is the given number of calendar days that end with last's, in last's time zone.
func Days(last time.Time, days int, newest time.Time) Period {
	p := Period{From: Midnight(last, 1-days), To: Midnight(last, 1).Add(-time.Microsecond)}
	if p.Holds(newest) {
		p.To, p.Live = newest, true
	}
	return p
}

// Midnight is when the day that lies offset days after t's begins, in t's time zone.
func Midnight(t time.Time, offset int) time.Time {
	year, month, day := t.Date()
	start := time.Date(year, month, day+offset, 0, 0, 0, 0, t.Location())
	if start.Hour() == 23 {
		// The clocks skipped midnight, and time.Date went back into the day before.
		_, start = start.ZoneBounds()
	}
	return start
}

// Holds reports whether news of time t belongs to the period.
func (p Period) Holds(t time.Time) bool {
	return !t.Before(p.From) && (p.Live || !t.After(p.To))
}

// asOf is the news time at which stories are read; zero is now.
func (p Period) asOf() time.Time {
	if p.Live {
		return time.Time{}
	}
	return p.To
}
