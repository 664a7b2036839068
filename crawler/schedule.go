package crawler

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"essence/internal/news"
)

const (
	minInterval     = 5 * time.Minute
	defaultInterval = 30 * time.Minute // for a feed without dates
	maxInterval     = 4 * time.Hour
	maxBackOff      = 6 * time.Hour
	paceSample      = 10 // the newest entries, which show the pace now and not last week's
)

// intervalFor polls twice in the time that the feed has lately taken to publish one entry.
func intervalFor(entries []news.Entry, now time.Time) time.Duration {
	var ages []time.Duration
	for i := range entries {
		if published := entries[i].Published; !published.IsZero() {
			ages = append(ages, max(0, now.Sub(published)))
		}
	}
	if len(ages) == 0 {
		return defaultInterval
	}
	slices.Sort(ages)
	n := min(len(ages), paceSample)
	return min(max(ages[n-1]/time.Duration(2*n), minInterval), maxInterval)
}

// quieter lengthens the interval of a feed that has not changed.
func quieter(interval time.Duration) time.Duration {
	return min(cmp.Or(interval, defaultInterval)*5/4, maxInterval)
}

// freshFor returns how long the cache headers say that an answer stays good (RFC 9111, section 4.2).
func freshFor(header http.Header, now time.Time) time.Duration {
	var fresh time.Duration
	if expires, err := http.ParseTime(header.Get("Expires")); err == nil {
		fresh = expires.Sub(now)
	}
	for directive := range strings.SplitSeq(strings.ToLower(strings.Join(header.Values("Cache-Control"), ",")), ",") {
		switch name, value, _ := strings.Cut(strings.TrimSpace(directive), "="); name {
		case "no-cache", "no-store":
			return 0
		case "max-age":
			fresh = seconds(value) - seconds(header.Get("Age"))
		}
	}
	return fresh
}

// seconds counts what is unreadable as 0, and what is too large as very long.
func seconds(value string) time.Duration {
	n, _ := strconv.ParseUint(strings.Trim(value, `"`), 10, 31)
	return time.Duration(n) * time.Second
}

// succeeded schedules the next poll. The publisher's wish can lengthen the wait, but not past maxInterval.
func succeeded(f news.Feed, interval, wished time.Duration, now time.Time) news.Feed {
	f.Interval, f.NextPoll = interval, now.Add(max(interval, min(wished, maxInterval)))
	f.LastSuccess, f.LastError, f.Failures, f.Retired = now, "", 0, false
	return f
}

// failed doubles the wait with each failure, up to a cap. Only 410 Gone ends the trying.
func failed(f news.Feed, err error, now time.Time) news.Feed {
	f.LastError = err.Error()
	failure, ok := errors.AsType[*Error](err)
	if ok && failure.Postponed {
		f.NextPoll = failure.Until
		return f
	}
	f.NextPoll = now.Add(min(minInterval<<min(f.Failures, 10), maxBackOff))
	f.Failures++
	if ok {
		f.NextPoll, f.Retired = later(f.NextPoll, failure.Until), failure.Status == http.StatusGone
	}
	return f
}
