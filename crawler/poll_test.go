package crawler

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"essence/internal/news"
)

func TestValidatorsAreSentButNotForEver(t *testing.T) {
	s, c := newSite(t), newCrawler(t, Options{})
	s.HandleFunc("/feed", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `"stuck"`)
		http.ServeContent(w, r, "feed.xml", now, strings.NewReader(feedOf(time.Hour)))
	})
	f := news.Feed{URL: s.URL + "/feed"}
	for _, poll := range []struct{ hours, entries int }{{0, 1}, {1, 0}, {23, 0}, {24, 1}, {25, 0}} {
		var entries []news.Entry
		f, entries = c.Poll(t.Context(), f, now.Add(time.Duration(poll.hours)*time.Hour))
		if len(entries) != poll.entries || f.LastError != "" || f.Title != "Gazette" {
			t.Errorf("after %d hours: %d entries, %+v", poll.hours, len(entries), f)
		}
	}
}

func TestAFailedPollSaysWhyAndKeepsWhatWeHave(t *testing.T) {
	s, c := newSite(t), newCrawler(t, Options{})
	for address, want := range map[string]string{
		s.serve("/page", 200, bridgePage, "ETag", `"new"`):                      "web page, not a feed",
		s.serve("/challenge", 200, "<html><title>Just a moment...</title>"):     "bot challenge",
		s.serve("/moved", http.StatusMovedPermanently, "", "Location", "/page"): "web page, not a feed",
		s.serve("/radio", 200, "", "Content-Type", "audio/mpeg"):                "audio/mpeg, not a feed",
		s.serve("/down", 500, ""):                                               "in trouble (HTTP 500)",
		s.serve("/locked", 401, ""):                                             "user name and password",
	} {
		f, _ := c.Poll(t.Context(), news.Feed{URL: address, ETag: `"old"`}, now)
		if !strings.Contains(f.LastError, want) || f.URL != address || f.ETag != `"old"` || f.Failures != 1 || f.Retired || !f.NextPoll.After(now) {
			t.Errorf("want %q, got %+v", want, f)
		}
	}
}

func TestBackOffIsCappedAndOnlyGoneRetires(t *testing.T) {
	s, c := newSite(t), newCrawler(t, Options{})
	f := news.Feed{URL: s.URL + "/missing"}
	var waits []time.Duration
	for range 70 {
		f, _ = c.Poll(t.Context(), f, now)
		waits = append(waits, f.NextPoll.Sub(now))
	}
	if !slices.IsSorted(waits) || waits[0] != minInterval || waits[69] != maxBackOff || f.Retired {
		t.Errorf("waits %v, retired %t", waits, f.Retired)
	}
	s.serve("/missing", 200, feedOf())
	if f, _ = c.Poll(t.Context(), f, now); f.Failures != 0 || f.LastError != "" || !f.LastSuccess.Equal(now) {
		t.Errorf("after recovery: %+v", f)
	}
	if f, _ = c.Poll(t.Context(), news.Feed{URL: s.serve("/gone", http.StatusGone, "")}, now); !f.Retired {
		t.Errorf("after 410: %+v", f)
	}
}

func TestOnlyPermanentRedirectsMoveAFeed(t *testing.T) {
	for status, moves := range map[int]bool{301: true, 308: true, 302: false, 303: false, 307: false} {
		s := newSite(t)
		target := s.serve("/new", 200, feedOf(time.Hour))
		f, entries := newCrawler(t, Options{}).Poll(t.Context(), news.Feed{URL: s.serve("/old", status, "", "Location", target)}, now)
		if (f.URL == target) != moves || len(entries) != 1 {
			t.Errorf("after %d: %+v", status, f)
		}
	}
}

func TestBusyFeedsArePolledMoreOften(t *testing.T) {
	s, c := newSite(t), newCrawler(t, Options{})
	busy := feedOf(time.Minute, 2*time.Minute, 3*time.Minute)
	for address, want := range map[string]time.Duration{
		s.serve("/busy", 200, busy): minInterval,
		s.serve("/hourly", 200, feedOf(time.Hour, 2*time.Hour, 3*time.Hour)):                  30 * time.Minute,
		s.serve("/quiet", 200, feedOf(200*time.Hour)):                                         maxInterval,
		s.serve("/cached", 200, busy, "Cache-Control", "public, max-age=1260", "Age", "60"):   20 * time.Minute,
		s.serve("/expires", 200, busy, "Expires", now.Add(time.Hour).Format(http.TimeFormat)): time.Hour,
		s.serve("/forever", 200, busy, "Cache-Control", "max-age=99999999999999"):             maxInterval,
		s.serve("/ttl", 200, strings.Replace(busy, "<item>", "<ttl>45</ttl><item>", 1)):       45 * time.Minute,
	} {
		if f, _ := c.Poll(t.Context(), news.Feed{URL: address}, now); f.NextPoll.Sub(now) != want {
			t.Errorf("%s: next poll after %v, want %v", address, f.NextPoll.Sub(now), want)
		}
	}
}

func TestDiscover(t *testing.T) {
	const headlines = `<html><body><a href="/1">Bridge shut after lorry strike</a><a href="/2">Ferry fares rise in May</a><a href="/3">Council backs new tram line</a>`
	const sitemap = `<urlset><url><loc>/1</loc><news><title>Bridge shut</title></news></url></urlset>`
	for name, c := range map[string]struct {
		ask, want string
		pages     map[string]string
	}{
		"the feed itself":  {"/x", "/x", map[string]string{"/x": feedOf(0)}},
		"advertised":       {"/", "/x", map[string]string{"/": `<html><link rel=alternate type="application/rss+xml" href="/x">`, "/x": feedOf(0)}},
		"in a usual place": {"/", "/atom.xml", map[string]string{"/": headlines, "/atom.xml": feedOf(0)}},
		"a news sitemap": {"/", "/news.xml", map[string]string{
			"/": headlines, "/robots.txt": "Sitemap: SITE/maps.xml", "/news.xml": sitemap,
			"/maps.xml": "<sitemapindex><sitemap><loc>/old.xml</loc></sitemap><sitemap><loc>/news.xml</loc></sitemap></sitemapindex>",
		}},
		"a section page": {"/world", "/world", map[string]string{"/world": headlines, "/feed": feedOf(0)}},
	} {
		t.Run(name, func(t *testing.T) {
			s, crawler := newSite(t), newCrawler(t, Options{})
			for path, body := range c.pages {
				s.serve(path, 200, strings.ReplaceAll(body, "SITE", s.URL))
			}
			f, err := crawler.Discover(t.Context(), strings.TrimPrefix(s.URL, "http://")+c.ask)
			if err != nil || f.URL != s.URL+c.want {
				t.Fatalf("got %+v, %v", f, err)
			}
			if f, entries := crawler.Poll(t.Context(), f, now); len(entries) == 0 {
				t.Errorf("what was found lists nothing: %+v", f)
			}
		})
	}
	_, err := newCrawler(t, Options{}).Discover(t.Context(), newSite(t).serve("/", 200, bridgePage))
	wantError(t, err, "found no feed")
}

func TestHTTPIsTriedOnlyWithNoSecretAndNoBadCertificate(t *testing.T) {
	s, c := newSite(t), newCrawler(t, Options{})
	address := strings.TrimPrefix(s.serve("/feed", 200, feedOf()), "http://")
	if _, err := c.Discover(t.Context(), address+"?token=hush"); err == nil || len(s.asked("/feed")) != 0 {
		t.Errorf("the token was sent unencrypted: %v", err)
	}
	if _, err := c.Discover(t.Context(), address); err != nil {
		t.Error(err)
	}
	untrusted := httptest.NewTLSServer(s)
	defer untrusted.Close()
	_, err := c.Discover(t.Context(), untrusted.Listener.Addr().String())
	wantError(t, err, "certificate")
}
