package web_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"testing"

	"essence/web"
)

func TestBadAddressesGetAReason(t *testing.T) {
	t.Parallel()
	s := newSite(t, ferryNews...)
	story := s.story(capsizes.Title)
	for _, c := range []struct {
		link   string
		status int
		reason string
	}{
		{"/nowhere", 404, "no page at this address"},
		{"/story/999999", 404, "nothing at this address"},
		{"/story/ferry", 404, "should hold a number"},
		{"/story/99999999999999999999", 404, "should hold a number"},
		{"/picture/1", 404, "nothing at this address"},
		{story + "/version/999999", 404, "no such version"},
		{story + "?at=2026-01-01T00:00", 404, "had not begun"},
		{story + "?at=noon", 400, "Write it as"},
		{story + "?length=whole", 400, "short, medium or long"},
		{story + "?method=magic", 400, "no such method"},
		{story + "?article=x", 400, "not an article"},
		{story + "?" + strings.Repeat("article=1&", 61), 400, "at most 60"},
		{"/day/2026-02-30", 400, "not a date"},
		{"/?page=0", 400, "whole number from 1"},
		{"/changes?page=101", 400, "whole number from 1 to 100"},
		{"/archive?year=10000", 400, "whole number"},
		{"/?section=%00", 400, "not valid text"},
		{"/?section=%ff", 400, "not valid text"},
		{"/?section=" + strings.Repeat("a", 9000), 414, "longer than"},
	} {
		p := s.request(http.MethodGet, c.link)
		if p.Code != c.status {
			t.Errorf("%.60s answers %d, want %d", c.link, p.Code, c.status)
		}
		p.says("main", c.reason, "the latest news")
	}
	if p := s.request(http.MethodPost, "/"); p.Code != http.StatusMethodNotAllowed || p.Header().Get("Allow") == "" {
		t.Errorf("POST answers %d with %v", p.Code, p.Header())
	}
	for _, extreme := range []string{
		"/day/0000-01-01", "/day/0001-01-01", "/week/9999-12-31", "/archive?year=1", "/archive?year=9999", "/?page=20", "/changes?page=100",
		story + "?at=9999-12-31T23:59&tree=1", story + "?page=10000", story + "?article=-5",
	} {
		s.get(extreme)
	}
}

func TestFaultIsLoggedAndNotShown(t *testing.T) {
	t.Parallel()
	s := newSite(t, otters)
	var log bytes.Buffer
	s.configure("http://essence.test", web.Options{Log: slog.New(slog.NewTextHandler(&log, nil))})
	s.exec(`ALTER TABLE summaries RENAME TO mislaid`)
	p := s.request(http.MethodGet, "/")
	if p.Code != http.StatusInternalServerError || !strings.Contains(log.String(), "summaries") {
		t.Errorf("got %d, and logged %q", p.Code, &log)
	}
	p.says("main", "The fault is ours")
	p.omits("main", "summaries")

	s.exec(`ALTER TABLE mislaid RENAME TO summaries`)
	s.get("/").says("main", "Otters")
}

func TestHeaders(t *testing.T) {
	t.Parallel()
	s := newSite(t, otters)
	for _, link := range []string{"/", s.story(otters.Title), "/nowhere", s.get("/").href("link[rel=stylesheet]")} {
		h := s.request(http.MethodGet, link).Header()
		for name, want := range map[string]string{
			"Content-Security-Policy": "default-src 'none'", "Referrer-Policy": "no-referrer",
			"X-Content-Type-Options": "nosniff", "X-Robots-Tag": "noindex",
		} {
			if !strings.Contains(h.Get(name), want) {
				t.Errorf("%s has %s: %q", link, name, h.Get(name))
			}
		}
	}
	s.configure("http://essence.test", web.Options{Indexable: true})
	if robots := s.get("/").Header().Get("X-Robots-Tag"); robots != "" {
		t.Errorf("an indexable site says %q", robots)
	}
}

func TestCompressionAndETags(t *testing.T) {
	t.Parallel()
	s := newSite(t, libraryOpens)
	plain := s.get("/")
	unzipped, err := gzip.NewReader(s.request(http.MethodGet, "/", "Accept-Encoding", "br, gzip;q=0.8").Body)
	s.must(err)
	if body, err := io.ReadAll(unzipped); err != nil || !bytes.Equal(body, plain.Body.Bytes()) {
		t.Errorf("the compressed page differs: %v", err)
	}
	if refused := s.request(http.MethodGet, "/", "Accept-Encoding", "gzip;q=0"); refused.Header().Get("Content-Encoding") != "" {
		t.Error("gzip was refused and is sent")
	}

	again := func() int { return s.request(http.MethodGet, "/", "If-None-Match", plain.Header().Get("Etag")).Code }
	if s.wait(); again() != http.StatusNotModified {
		t.Error("an unchanged page is sent again")
	}
	if s.publish(otters); again() != http.StatusOK {
		t.Error("a changed page is not sent")
	}
}

func TestEveryLinkWorksUnderASubPath(t *testing.T) {
	t.Parallel()
	s := twoDays(t)
	s.illustrate()
	s.configure("https://example.com/daily/news/", web.Options{})
	s.get("/").says("main", "Otters") // from a proxy that strips the prefix

	links := []string{"/daily/news/"}
	for i := 0; i < len(links); i++ {
		p := s.get(links[i])
		if strings.Contains(links[i], "?") {
			continue // choices multiply without end
		}
		for _, link := range slices.Concat(p.attributes("[href]", "href"), p.attributes("[src]", "src"), p.attributes("form[action]", "action")) {
			switch link, _, _ = strings.Cut(link, "#"); {
			case link == "" || strings.HasPrefix(link, "https://") || slices.Contains(links, link):
			case strings.HasPrefix(link, "/daily/news/"):
				links = append(links, link)
			default:
				t.Errorf("%s links to %s", links[i], link)
			}
		}
	}
	if len(links) < 30 {
		t.Errorf("found only %v", links)
	}
}

func TestPublishersTextStaysText(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror=alert(1)>`
	hostile := slices.Clone(ferryNews)
	for i := range hostile {
		a := &hostile[i]
		a.Title, a.Section, a.Text = a.Title+` "`+markup, `">`+markup, strings.ReplaceAll(a.Text, "ferry", "ferry "+markup)
	}
	s := newSite(t, hostile...)
	s.exec(`UPDATE outlets SET name = name || $1`, markup)
	for _, link := range []string{"/week", "/changes", "/sources", s.story(hostile[0].Title) + "?tree=1&length=long"} {
		p := s.get(link)
		if p.says("main", markup); p.Find("img, [onerror]").Length() > 0 {
			t.Errorf("%s has a publisher's markup", link)
		}
	}
}
