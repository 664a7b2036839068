package robots

import (
	"strings"
	"testing"
	"time"
)

func TestRules(t *testing.T) {
	for _, c := range []struct{ name, file, allowed, forbidden string }{
		{"empty rule", "User-agent: *\nDisallow:", "/ /a", ""},
		{"everything", "User-agent: *\nDisallow: /", "/robots.txt", "/ /a"},
		{"longest wins", "User-agent: *\nAllow: /a/\nDisallow: /a/b", "/a/c /A/b", "/a/b /a/bc"},
		{"allow wins a tie", "User-agent: *\nDisallow: /a\nAllow: /a\nAllow: /b\nDisallow: /b", "/a /b", ""},
		{"wildcards", "User-agent: *\nDisallow: /*.pdf$\nDisallow: /*?print=*1\nDisallow: /x$", "/a.pdf?x /xy", "/a.pdf.pdf /b?print=01 /x"},
		{"our groups outrank * and are joined", "User-agent: *\nDisallow: /\nUser-agent: other\nUser-agent: ESSENCE/2\nDisallow: /a\n\nuser-agent: essence\nDisallow: /b", "/c", "/a /b"},
		{"our empty group", "User-agent: *\nDisallow: /\nUser-agent: Essence", "/a", ""},
		{"a longer name is another crawler", "User-agent: Essence-Bot\nDisallow: /", "/a", ""},
		{"bad lines are passed over", "\uFEFFDisallow: /a\r<html>\rUser-agent : * # all\r\nnonsense\r\nDisallow: /b # why", "/a", "/b"},
		{"spellings of an octet", "User-agent: *\nDisallow: /é\nDisallow: /%62c\nDisallow: /x%2Fy\nDisallow: /s%2A", "/x/y /st", "/%c3%a9 /bc /x%2fy /s*"},
		{"many wildcards stay cheap", "User-agent: *\nDisallow: /" + strings.Repeat("*a", 500) + "b", "/" + strings.Repeat("a", 1900), ""},
	} {
		rules := Parse([]byte(c.file), "Essence")
		for want, paths := range map[bool]string{true: c.allowed, false: c.forbidden} {
			for path := range strings.FieldsSeq(paths) {
				if rules.Allows(path) != want {
					t.Errorf("%s: Allows(%q) is not %t", c.name, path, want)
				}
			}
		}
	}
}

func TestDelayAndSitemaps(t *testing.T) {
	rules := Parse([]byte("User-agent: slow\nCrawl-delay: 60\n\nUser-agent: *\nCrawl-delay: 2.5\nSitemap: https://gazette.example/news.xml"), "Essence")
	if rules.Delay != 2500*time.Millisecond || len(rules.Sitemaps) != 1 {
		t.Errorf("got %+v", rules)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("User-agent: *\nDisallow: /*%2a$\nCrawl-delay: 1e99", "/a%2")
	f.Fuzz(func(t *testing.T, file, path string) {
		rules := Parse([]byte(file), "Essence")
		if !rules.Allows(path) && !strings.Contains(strings.ToLower(file), "disallow") || rules.Delay < 0 {
			t.Errorf("%q is forbidden for no reason, or the delay is negative", path)
		}
	})
}
