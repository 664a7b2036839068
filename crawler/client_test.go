package crawler

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"essence/crawler/extract"
	"essence/internal/news"
)

func TestPrivateAddressesAreRefusedOnEveryHop(t *testing.T) {
	public, private := newSite(t), newSite(t)
	public.serve("/hop", http.StatusFound, "", "Location", private.serve("/a", 200, bridgePage))
	c := newCrawler(t, Options{AllowHosts: []string{"gazette.localhost"}})
	for _, address := range []string{private.URL + "/a", private.as("inside") + "/a", public.as("gazette") + "/hop"} {
		err := fetchError(t, c, address)
		wantError(t, err, "ESSENCE_ALLOW_HOSTS")
		if _, again := RetryAt(err, 1, now); again {
			t.Errorf("%s would be tried again", address)
		}
	}
	if len(private.requests) > 0 || len(public.asked("/hop")) != 1 {
		t.Errorf("the private site had %d requests, and the allowed one %d", len(private.requests), len(public.asked("/hop")))
	}
}

func TestTargetsAreCheckedBeforeTheProxySeesThem(t *testing.T) {
	proxy, target := newSite(t), newSite(t)
	proxy.serve("/a", 200, bridgePage)
	c := newCrawler(t, Options{
		AllowHosts: []string{"gazette.localhost"},
		Proxy:      func(*url.URL) (*url.URL, error) { return url.Parse(proxy.URL) },
	})
	if err := fetchError(t, c, target.as("gazette")+"/a"); err != nil {
		t.Fatal(err)
	}
	wantError(t, fetchError(t, c, target.as("inside")+"/a"), "ESSENCE_ALLOW_HOSTS")
	if asked := proxy.asked("/a"); len(asked) != 1 || asked[0].URL.Hostname() != "gazette.localhost" || len(target.requests) > 0 {
		t.Errorf("the proxy saw %d requests and the target %d", len(asked), len(target.requests))
	}
}

func TestCredentialsStayWithTheirServer(t *testing.T) {
	own, other := newSite(t), newSite(t)
	own.serve("/feed", http.StatusMovedPermanently, "", "Location", "/moved")
	own.serve("/moved", http.StatusFound, "", "Location", other.serve("/rss", 200, feedOf(time.Hour)))
	server := strings.Replace(own.URL, "//", "//me:secret@", 1)
	f, entries := newCrawler(t, Options{}).Poll(t.Context(), news.Feed{URL: server + "/feed"}, now)
	if f.URL != server+"/moved" || len(entries) != 1 || strings.Contains(entries[0].URL, "secret") {
		t.Fatalf("got %+v and %+v", f, entries)
	}
	if _, password, _ := own.asked("/moved")[0].BasicAuth(); password != "secret" {
		t.Error("the feed's own server did not get the password")
	}
	if header := other.asked("/rss")[0].Header; header.Get("Authorization")+header.Get("Referer") != "" {
		t.Errorf("another server got %v", header)
	}
}

func TestRobotsAreReadOnceAndObeyedOnEveryHop(t *testing.T) {
	s, c := newSite(t), newCrawler(t, Options{})
	s.serve("/robots.txt", 200, "User-agent: Essence\nDisallow: /private")
	wantError(t, fetchError(t, c, s.serve("/private", 200, bridgePage)), "robots.txt forbids")
	wantError(t, fetchError(t, c, s.serve("/hop", http.StatusFound, "", "Location", "/private")), "robots.txt forbids")
	if err := fetchError(t, c, s.serve("/a", 200, bridgePage)); err != nil {
		t.Fatal(err)
	}
	if len(s.asked("/robots.txt")) != 1 || len(s.asked("/private")) != 0 {
		t.Errorf("robots.txt was asked for %d times, the forbidden page %d", len(s.asked("/robots.txt")), len(s.asked("/private")))
	}
	for _, r := range s.requests {
		if !strings.HasPrefix(r.UserAgent(), "Essence/") || r.RemoteAddr != s.requests[0].RemoteAddr {
			t.Errorf("%s was asked for by %q, from %s: want our name, and one connection", r.URL, r.UserAgent(), r.RemoteAddr)
		}
	}
}

func TestUnreachableRobotsForbidForNowAndMissingOnesAllow(t *testing.T) {
	for status, allowed := range map[int]bool{403: true, 404: true, 429: false, 500: false} {
		s := newSite(t)
		s.serve("/robots.txt", status, "")
		err := fetchError(t, newCrawler(t, Options{}), s.serve("/a", 200, bridgePage))
		if _, again := RetryAt(err, 1, now); (err == nil) != allowed || !allowed && !again {
			t.Errorf("robots.txt with status %d: got %v", status, err)
		}
	}
}

func TestRetryAfterPausesTheWholeHost(t *testing.T) {
	s, c := newSite(t), newCrawler(t, Options{})
	began := time.Now()
	wantError(t, fetchError(t, c, s.serve("/a", http.StatusTooManyRequests, "", "Retry-After", "3600")), "slow down")
	err := fetchError(t, c, s.serve("/b", 200, bridgePage))
	at, again := RetryAt(err, 99, now)
	if !IsPostponed(err) || !again || at.Before(began.Add(time.Hour)) || at.After(time.Now().Add(time.Hour)) {
		t.Errorf("got %v, to be tried again at %v", err, at)
	}
	f, _ := c.Poll(t.Context(), news.Feed{URL: s.serve("/feed", 200, feedOf())}, now)
	if !f.NextPoll.Equal(at) || f.Failures != 0 || len(s.asked("/b"))+len(s.asked("/feed")) != 0 {
		t.Errorf("the paused host was asked, or its feed blamed: %+v", f)
	}
	if err := fetchError(t, c, s.as("other")+"/b"); err != nil {
		t.Errorf("another host: %v", err)
	}
}

func TestAShortRetryAfterIsBelievedOnlyOnce(t *testing.T) {
	err := fetchError(t, newCrawler(t, Options{}), newSite(t).serve("/a", http.StatusTooManyRequests, "", "Retry-After", "0"))
	asked := time.Now()
	first, _ := RetryAt(err, 1, asked)
	second, _ := RetryAt(err, 2, asked)
	if first.Sub(asked) > time.Second || second.Sub(asked) != pageRetries[1] {
		t.Errorf("the waits are %v and %v", first.Sub(asked), second.Sub(asked))
	}
}

func TestPacingIsPerHost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, began := newCrawler(t, Options{HostDelay: time.Second}), time.Now()
		for _, turn := range []struct {
			host       string
			crawlDelay time.Duration
			want       int // seconds from the start
		}{{"a", 0, 0}, {"b", 0, 0}, {"a", 0, 1}, {"a", time.Hour, 2}, {"b", 0, 2}, {"a", 0, 32}} {
			if err := c.awaitTurn(t.Context(), turn.host, turn.crawlDelay); err != nil || time.Since(began) != time.Duration(turn.want)*time.Second {
				t.Errorf("%+v came after %v: %v", turn, time.Since(began), err)
			}
		}
	})
}

func TestWhatIsNotAPageIsRefusedForGood(t *testing.T) {
	var bomb bytes.Buffer
	zipper := gzip.NewWriter(&bomb)
	if _, err := zipper.Write(make([]byte, extract.MaxBytes+1)); err != nil || zipper.Close() != nil {
		t.Fatal(err)
	}
	s, c := newSite(t), newCrawler(t, Options{})
	for address, want := range map[string]string{
		s.serve("/pdf", 200, "%PDF", "Content-Type", "application/pdf"):                               "application/pdf, not a web page",
		s.serve("/bomb", 200, bomb.String(), "Content-Type", "text/html", "Content-Encoding", "gzip"): "larger than 10 MB",
		s.serve("/huge", 200, "", "Content-Type", "text/html", "Content-Length", "99999999999"):       "larger than 10 MB",
		s.serve("/loop", http.StatusFound, "", "Location", "/loop"):                                   "loop",
		s.serve("/away", http.StatusFound, "", "Location", "mailto:desk@gazette.example"):             "not a web address",
		s.serve("/challenge", http.StatusForbidden, "<title>Just a moment...</title>"):                "bot challenge",
		s.URL + "/missing": "nothing at this address",
	} {
		err := fetchError(t, c, address)
		wantError(t, err, want)
		if _, again := RetryAt(err, 1, now); again {
			t.Errorf("%s would be tried again", address)
		}
	}
}

func TestHostsThatHangTrickleOrReset(t *testing.T) {
	s, c := newSite(t), newCrawler(t, Options{Timeout: 300 * time.Millisecond})
	s.HandleFunc("/hang", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	s.HandleFunc("/trickle", func(w http.ResponseWriter, r *http.Request) {
		for tick := time.Tick(10 * time.Millisecond); r.Context().Err() == nil; <-tick {
			fmt.Fprint(w, "<p>")
			w.(http.Flusher).Flush()
		}
	})
	s.HandleFunc("/reset", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, bridgePage[:200])
		w.(http.Flusher).Flush()
		panic(http.ErrAbortHandler)
	})
	for _, step := range [][2]string{{"/reset", "broke off"}, {"/hang", "too long"}, {"/trickle", "too long"}, {"/hang", "keeps timing out"}} {
		err := fetchError(t, c, s.URL+step[0])
		wantError(t, err, step[1])
		if _, again := RetryAt(err, 1, now); !again {
			t.Errorf("%s would not be tried again", step[0])
		}
	}
}

func TestAnInterruptedPollBlamesNoFeed(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := newSite(t)
	s.HandleFunc("/feed", func(_ http.ResponseWriter, r *http.Request) { cancel(); <-r.Context().Done() })
	before := news.Feed{URL: s.URL + "/feed"}
	if after, _ := newCrawler(t, Options{}).Poll(ctx, before, now); after != before {
		t.Errorf("got %+v", after)
	}
}
