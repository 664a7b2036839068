package crawler

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestKey(t *testing.T) {
	for want, spellings := range map[string]string{
		"gazette.example/a": `https://gazette.example/a HTTP://me:pw@WWW.Gazette.example.:80/a/#top https://gazette.example/%61?
			https://gazette.example/a?utm_source=x&at_medium=rss&fbclid=1&gclid=2&ref=rss`,
		"gazette.example/A":                 "https://gazette.example/A",
		"gazette.example:81?id=7&ref=a+b":   "http://gazette.example:81/?ref=a%20b&utm_medium=x&id=7 http://gazette.example:81?id=7&ref=a+b",
		"xn--brcke-lva.example/br%C3%BCcke": "https://brücke.example/brücke https://xn--brcke-lva.example/br%c3%bccke",
	} {
		for address := range strings.FieldsSeq(spellings) {
			if got, err := Key(address); got != want {
				t.Errorf("%s: got %q, %v; want %q", address, got, err, want)
			}
		}
	}
	for _, address := range []string{"", "/a", "ftp://gazette.example/a", "https://gazette.example/" + strings.Repeat("é", 400)} {
		if key, err := Key(address); err == nil {
			t.Errorf("%q has the key %q", address, key)
		}
	}
}

func TestRedact(t *testing.T) {
	for address, want := range map[string]string{
		"https://me:pw@gazette.example/rss":                     "https://gazette.example/rss",
		"https://token@gazette.example/@desk.rss":               "https://gazette.example/@desk.rss",
		"https://me:p/w@gazette.example/rss":                    "gazette.example/rss",
		"me:pw@gazette.example":                                 "gazette.example",
		"https://gazette.example/rss?apiKey=1&author=2&token=3": "https://gazette.example/rss?apiKey=xxxxx&author=2&token=xxxxx",
	} {
		if got := Redact(address); got != want {
			t.Errorf("%s: got %s", address, got)
		}
	}
}

func FuzzKey(f *testing.F) {
	f.Add("https://www.gazette.example:81/a%2Fb/?b=%20&a&utm_x=1#c")
	f.Fuzz(func(t *testing.T, address string) {
		key, err := Key(address)
		if both := key + Host(address); err == nil && (!utf8.ValidString(both) || strings.ContainsRune(both, 0)) {
			t.Errorf("%q gives %q, which Postgres would refuse", address, both)
		}
	})
}
