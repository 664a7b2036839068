package mailer_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"essence/internal/mailer"
	"essence/internal/store"
)

func TestSubscribe(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.publish(firstReport)

	first := o.subscribe(mailer.Form{Address: " Ada <Ada@home.example> ", Story: "https://news.example/paper/story/1#fact-1"})
	if first.Address != "Ada@home.example" || first.Story != 1 || first.Clock() != "07:00" {
		t.Errorf("got %+v", first)
	}
	for typed, want := range map[string]string{"7:30": "07:30", "18.05": "18:05", "6 pm": "18:00", "12:15am": "00:15", "9": "09:00"} {
		again := o.subscribe(mailer.Form{Address: "ada@home.example", Story: "1", At: typed})
		if again.Clock() != want || again.ID != first.ID || again.Token != first.Token {
			t.Errorf("at %q: got %+v", typed, again)
		}
	}

	const good = "reader@home.example"
	for _, form := range []mailer.Form{
		{},
		{Address: good + "\r\nBcc: other@home.example"},
		{Address: good + ", other@home.example"},
		{Address: `"a> b"@home.example`},
		{Address: "a\u0085b@home.example"},
		{Address: strings.Repeat("a", 250) + "@home.example"},
		{Address: good, At: "24:00"},
		{Address: good, Zone: "Mars/Olympus"},
		{Address: good, Zone: "Local"},
		{Address: good, Search: "-bridge"},
		{Address: good, Search: strings.Repeat("bridge ", 40)},
		{Address: good, Search: "bridge", Story: "1"},
		{Address: good, Story: "99999999999999999999"},
		{Address: good, Story: "bridge"},
	} {
		_, err := mailer.Subscribe(t.Context(), o.db, form)
		if _, refused := errors.AsType[store.Refusal](err); !refused {
			t.Errorf("%q gave %v, want a refusal", form, err)
		}
	}
}

func TestTurnsKeepToLocalTime(t *testing.T) {
	for _, c := range []struct {
		zone   string
		minute int
		want   []string // in turn
	}{
		{"Europe/Rome", 7 * 60, []string{"2026-03-28 07:00 +0100", "2026-03-29 07:00 +0200"}},
		{"Europe/Rome", 150, []string{"2026-03-28 02:30 +0100", "2026-03-29 03:00 +0200", "2026-03-30 02:30 +0200"}},
		{"America/New_York", 150, []string{"2026-03-08 03:00 -0400", "2026-03-09 02:30 -0400"}},
		{"America/New_York", 90, []string{"2026-11-01 01:30 -0400", "2026-11-02 01:30 -0500"}},
		{"America/Santiago", 0, []string{"2026-09-06 01:00 -0300", "2026-09-07 00:00 -0300"}},
		{"", 7 * 60, []string{"2026-12-31 07:00 +0530", "2027-01-01 07:00 +0530"}},
	} {
		const layout = "2006-01-02 15:04 -0700"
		first, _ := time.Parse(layout, c.want[0])
		sub := store.Subscription{Zone: c.zone, Minute: c.minute, Scheduled: first.Add(-12 * time.Hour)}
		for _, want := range c.want {
			if sub.LastTurn = mailer.NextTurn(sub, time.FixedZone("site", 330*60)); sub.LastTurn.Format(layout) != want {
				t.Errorf("%s at %s: got %v, want %s", c.zone, sub.Clock(), sub.LastTurn, want)
			}
		}
	}
}
