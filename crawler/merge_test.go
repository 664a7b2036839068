package crawler

import (
	"cmp"
	"slices"
	"strings"
	"testing"
	"time"

	"essence/crawler/extract"
	"essence/internal/news"
)

const bridgeURL = "https://gazette.example/bridge"

var (
	bridgeEntry = news.Entry{URL: bridgeURL, Title: bridgeTitle, Text: bridgeText[:140]}
	bridgeRead  = extract.Page{Title: bridgeTitle, Text: bridgeText}
)

func TestPublicationTime(t *testing.T) {
	at := func(hours float64) time.Time { return now.Add(time.Duration(hours * float64(time.Hour))) }
	for name, c := range map[string]struct {
		entry      news.Entry
		page, want time.Time
	}{
		"the entry's":                 {news.Entry{Published: at(-2)}, at(-3), at(-2)},
		"else the page's":             {news.Entry{}, at(-3), at(-3)},
		"else first seen":             {news.Entry{}, time.Time{}, now},
		"never the future":            {news.Entry{Published: at(48)}, at(24), now},
		"the page's for a future":     {news.Entry{Published: at(48)}, at(-3), at(-3)},
		"a clock a little ahead":      {news.Entry{Published: at(0.1)}, at(-12), now},
		"the page's for a vague zone": {news.Entry{Published: at(-6.5), VagueZone: true}, at(-2), at(-2)},
		"but not its bare day":        {news.Entry{Published: at(-6.5), VagueZone: true}, at(-12), at(-6.5)},
	} {
		if got := publication(c.entry, c.page, now); !got.Equal(c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestCanonicalIsTrustedOnlyOnTheSameSiteAndNotItsRoot(t *testing.T) {
	for canonical, trusted := range map[string]bool{
		"https://www.gazette.example/2026/bridge": true, "https://gazette.example/?p=7": true,
		"https://gazette.example/": false, "https://gazette.example/index.html?utm_source=x": false, "https://wire.example/bridge": false,
	} {
		page := bridgeRead
		page.Canonical = canonical
		if got := merge(bridgeEntry, page, bridgeURL, now); slices.Contains(got.Addresses, canonical) != trusted || (got.Canonical != "") != trusted {
			t.Errorf("%s: got %+v", canonical, got.Addresses)
		}
	}
}

func TestWallsLeaveTheFeedsTextAndAddress(t *testing.T) {
	const notice = "Vi og våre partnere lagrer informasjonskapsler på enheten din. Velg godta for å fortsette."
	for name, c := range map[string]struct {
		page  extract.Page
		final string
	}{
		"a paywall":            {page: extract.Page{Title: bridgeTitle, Text: "Subscribe to read on.", Walled: true}},
		"an empty page":        {},
		"an unrelated notice":  {page: extract.Page{Title: "Personvern", Text: notice}},
		"a consent site":       {extract.Page{Title: "Before you continue", Text: notice, Walled: true}, "https://consent.example/ask"},
		"a redirect back home": {bridgeRead, "https://gazette.example/"},
	} {
		got := merge(bridgeEntry, c.page, cmp.Or(c.final, bridgeURL), now)
		if a := got.Article; !a.Partial || a.Text != bridgeEntry.Text || a.Title != bridgeTitle || a.URL != bridgeURL || len(got.Addresses) != 1 {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestFullTextInTheFeedIsNotPartial(t *testing.T) {
	entry := bridgeEntry
	entry.Text = strings.Repeat(bridgeText+"\n\n", 6)
	for _, got := range []Fetched{FromEntry(entry, now), merge(entry, bridgeRead, bridgeURL, now)} {
		if got.Article.Partial || got.Article.Text != entry.Text {
			t.Errorf("got %d bytes, partial %t", len(got.Article.Text), got.Article.Partial)
		}
	}
}

func TestHeadline(t *testing.T) {
	for onPage, want := range map[string]string{
		"Valmora bridge to stay shut for a week": "Valmora bridge to stay shut for a week",
		bridgeTitle + ", 2 beams cracked":        bridgeTitle + ", 2 beams cracked",
		bridgeTitle + " | Gazette":               bridgeTitle,
		"Latest news":                            bridgeTitle,
		"":                                       bridgeTitle,
	} {
		if got := headline(bridgeTitle, extract.Page{Title: onPage, Text: bridgeText}); got != want {
			t.Errorf("%q: got %q", onPage, got)
		}
	}
}

func TestAggregators(t *testing.T) {
	entry := news.Entry{
		URL: "https://digest.example/x1", Title: bridgeTitle + " - Gazette", Text: bridgeTitle + " Gazette",
		SourceName: "Gazette", SourceURL: "https://www.gazette.example",
	}
	followed := merge(entry, bridgeRead, bridgeURL+"?utm_source=digest", now).Article
	if followed.Outlet.Site != "gazette.example" || followed.URL != bridgeURL || followed.Text != bridgeText {
		t.Errorf("a link that redirects: %+v", followed)
	}
	opaque := merge(entry, extract.Page{Title: bridgeTitle, Text: "Opening the Valmora bridge story"}, entry.URL, now).Article
	if opaque.Outlet != (news.Outlet{Site: "gazette.example", Name: "Gazette"}) || opaque.Title != bridgeTitle || opaque.Text != "" || !opaque.Partial {
		t.Errorf("an opaque link: %+v", opaque)
	}
	if got := unwrap("https://www.google.com/url?rct=j&url=" + bridgeURL + "&ct=ga"); got != bridgeURL {
		t.Errorf("a click counter: %s", got)
	}
}

func TestEdited(t *testing.T) {
	before := news.Article{Title: bridgeTitle, Text: "Updated 5 min ago\n\n" + bridgeText + "\n\nFerry fares to rise in May"}
	for _, c := range []struct {
		old, new string
		real     bool
	}{
		{"2 beams", "3 beams", true},
		{"2 beams", "2.0 beams", true},
		{"was shut", "was not shut", true},
		{"morning.", "morning.\n\nThe driver was unhurt.", true},
		{"morning.", "morning.\n\nUpdate: 3 lanes have reopened.", true},
		{"\n\nDrivers", "  \u00a0drivers", false},
		{"5 min ago", "2 hours ago", false},
		{"Updated 5 min ago", "Last updated: April 16, 2026 at 1:05 p.m. CEST", false},
		{"Ferry fares to rise in May", "Council backs tram line\n\nIs the harbour safe?", false},
		{"\n\nDrivers", "\n\nRead more: Tram line backed.\n\nDrivers", false},
		{"\n\nDrivers", "\n\nRelated stories\n\nTram line backed\n\nDrivers", false},
	} {
		after := before
		if after.Text = strings.Replace(before.Text, c.old, c.new, 1); Edited(before, after) != c.real {
			t.Errorf("%q to %q: want %t", c.old, c.new, c.real)
		}
	}
	if !Edited(before, news.Article{Title: "Valmora bridge reopens", Text: before.Text}) {
		t.Error("a new headline is an edit")
	}
	if Edited(before, news.Article{Title: bridgeTitle, Text: "A teaser.", Partial: true}) {
		t.Error("a wall is no edit")
	}
}
