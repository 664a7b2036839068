package extract

import (
	"testing"
	"time"
)

func stamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.RFC3339)
}

func TestFindDate(t *testing.T) {
	for s, want := range map[string]string{
		"2026-04-16T09:30:05.120+0530":      "2026-04-16T09:30:05+05:30",
		"2026/4/16 14:33:00":                "2026-04-16T14:33:00Z",
		"Thu, 16 Apr 2026 09:30:00 -0400":   "2026-04-16T09:30:00-04:00",
		"Posted April 16th, 2026 at 9:30pm": "2026-04-16T21:30:00Z",
		"16 Apr 2026, 12:11 a.m. GMT+10":    "2026-04-16T00:11:00+10:00",
		"Stand: 04.03.2026 22:58 Uhr":       "2026-03-04T22:58:00Z",
		"1er août 2026 à 9h05":              "2026-08-01T09:05:00Z",
		"16 de abril de 2026":               "2026-04-16T00:00:00Z",
		"16 апреля 2026":                    "2026-04-16T00:00:00Z",
		"2026年4月16日 9時30分":                  "2026-04-16T09:30:00Z",
		"4/16/2026":                         "2026-04-16T00:00:00Z",
		"20260416":                          "2026-04-16T00:00:00Z",
		"31 February 2026":                  "",
		"12 ferries 2026":                   "",
		"0001-01-01T00:00:00Z":              "",
		"1970-01-01T00:00:00Z":              "",
	} {
		if got := stamp(findDate(s, false)); got != want {
			t.Errorf("findDate(%q) = %q, want %q", s, got, want)
		}
	}
}

func TestPublished(t *testing.T) {
	const h1, utc = "<h1>Ferry returns</h1>", `<meta property="article:published_time" content="2026-04-17T02:30:00Z">`
	for _, c := range []struct{ name, path, page, want string }{
		{"declared beats shown", "", utc + h1 + "<time>1 May 2026</time>", "2026-04-17T02:30:00Z"},
		{"offset of the shown clock", "", utc + h1 + "<p>April 16, 2026 10:30 pm</p>", "2026-04-16T22:30:00-04:00"},
		{"offset of another time", "", utc + `<meta property="article:modified_time" content="2026-04-18T10:00:00+09:00">`, "2026-04-17T11:30:00+09:00"},
		{"not today's date", "", `<div class="date">1 May 2026</div><p>a<p>b` + h1 + `<time datetime="2026-04-16">Thursday</time>`, "2026-04-16T00:00:00Z"},
		{"not the update", "", h1 + `<time class="updated">1 May 2026</time><time>16 April 2026</time>`, "2026-04-16T00:00:00Z"},
		{"the article's footer", "", "<article>" + h1 + paragraphs(first) + "<footer><time>16 April 2026</time></footer></article>", "2026-04-16T00:00:00Z"},
		{"American order", "", `<html lang="en-US">` + h1 + "<p>4/3/2026</p>", "2026-04-03T00:00:00Z"},
		{"British order", "", `<html lang="en-GB">` + h1 + "<p>4/3/2026</p>", "2026-03-04T00:00:00Z"},
		{"address", "2026/04/16/ferry", h1 + "<time>1 May 2026</time>", "2026-04-16T00:00:00Z"},
		{"script data", "", `<script>s={"publishedAt":"2026-04-16T09:30:00+02:00"}</script>`, "2026-04-16T09:30:00+02:00"},
		{"not a date in the text", "", h1 + "<p>The pier, which opened on 3 May 1998, was the only one on the island.</p>", ""},
	} {
		if got := stamp(readAt(t, "https://harbourpost.example/"+c.path, c.page).Published); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func FuzzFindDate(f *testing.F) {
	f.Add("16 Apr 2026, 12:11 a.m. GMT+10")
	f.Add("2026-04-16T09:30:05+05:30")
	f.Fuzz(func(t *testing.T, s string) {
		date := findDate(s, true)
		if _, err := date.MarshalJSON(); err != nil || !date.IsZero() && (date.Year() < firstYear || date.Year() > lastYear) {
			t.Errorf("findDate(%q) = %v, %v", s, date, err)
		}
	})
}
