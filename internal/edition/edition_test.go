package edition

import (
	"testing"
	"time"
	_ "time/tzdata"

	"essence/internal/news"
)

func hour(n int) time.Time { return time.Date(2026, time.April, 16, n, 0, 0, 0, time.UTC) }

func TestDaysFollowTheClocks(t *testing.T) {
	for _, c := range []struct {
		zone, date string
		hours      time.Duration
	}{
		{"Europe/Rome", "2026-04-16", 24},
		{"Europe/Rome", "2026-03-29", 23},
		{"Europe/Rome", "2026-10-25", 25},
		{"America/Santiago", "2026-09-05", 24},
		{"America/Santiago", "2026-09-06", 23}, // which has no midnight
	} {
		zone, err := time.LoadLocation(c.zone)
		if err != nil {
			t.Fatal(err)
		}
		noon, _ := time.ParseInLocation(time.DateTime, c.date+" 12:00:00", zone)
		p := Days(noon, 1, time.Time{})
		if p.From.Format(time.DateOnly) != c.date || p.To.Format(time.DateOnly) != c.date || p.To.Sub(p.From).Round(time.Second) != c.hours*time.Hour {
			t.Errorf("%s in %s runs from %v to %v", c.date, c.zone, p.From, p.To)
		}
	}
}

func TestChangeIn(t *testing.T) {
	report := func(at int, number float64, change news.Change) news.Report {
		return news.Report{Citation: news.Citation{At: hour(at)}, Value: news.Value{Number: number, Bound: news.Exact}, Change: change}
	}
	toll := news.Fact{Disputed: true, Reports: []news.Report{
		report(1, 2, news.First), report(3, 3, news.Revises), report(5, 9, news.Conflicts),
		report(7, 2, news.Stale), report(9, 4, news.Revises), report(11, 3, news.Revises),
	}}
	for _, c := range []struct {
		name       string
		start, end int
		from, to   float64
		disputed   bool
	}{
		{"before any report", 0, 0, 0, 0, false},
		{"only a first value", 0, 2, 0, 0, false},
		{"from the first value", 0, 10, 2, 4, false},
		{"from the value that stood", 4, 10, 3, 4, false},
		{"contested", 4, 6, 3, 9, true},
		{"a stale report is no news", 6, 8, 0, 0, false},
		{"there and back", 8, 12, 0, 0, false},
	} {
		got, ok := ChangeIn(Period{From: hour(c.start), To: hour(c.end)}, 0, toll)
		if ok != (c.to != 0) || got.From.Number != c.from || got.To.Value.Number != c.to || got.Disputed != c.disputed {
			t.Errorf("%s: got %v to %v, disputed %v, %v", c.name, got.From.Number, got.To.Value.Number, got.Disputed, ok)
		}
	}

	outvoted := news.Fact{Reports: toll.Reports[:3]}
	if got, ok := ChangeIn(Period{From: hour(4), To: hour(6)}, 0, outvoted); ok {
		t.Errorf("an outvoted figure is shown as a change: %+v", got)
	}
	if got, _ := LastChange(0, outvoted); got.Disputed || got.To.Value.Number != 3 {
		t.Errorf("an outvoted figure hides the last revision: %+v", got)
	}
}
