package crawler

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"essence/internal/news"
)

// Every outlet and report in these tests is fictional, and served on loopback.

const (
	bridgeTitle = "Valmora bridge shut after lorry strike"
	bridgeText  = "The Valmora bridge was shut on Thursday after a lorry struck one of its piers, the city council said.\n\n" +
		"Engineers found cracks in 2 beams and expect the repairs to take about a week, according to a statement.\n\n" +
		"Drivers are being sent through the harbour tunnel, where long queues had formed by the middle of the morning."
)

var now = time.Date(2026, 4, 16, 12, 0, 0, 0, time.UTC)

// A site is a web server that remembers what it was asked.
type site struct {
	*httptest.Server
	*http.ServeMux

	mu       sync.Mutex
	requests []*http.Request
}

func newSite(t testing.TB) *site {
	s := &site{ServeMux: http.NewServeMux()}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests = append(s.requests, r)
		s.mu.Unlock()
		s.ServeHTTP(w, r)
	}))
	t.Cleanup(s.Close)
	return s
}

// as gives the site's address under a name of its own, which makes it another host and outlet.
func (s *site) as(name string) string {
	return strings.Replace(s.URL, "127.0.0.1", name+".localhost", 1)
}

// serve answers a path with a status, a body and pairs of header names and values, and returns its address.
func (s *site) serve(path string, status int, body string, header ...string) string {
	pattern := path
	if path == "/" {
		pattern = "/{$}"
	}
	s.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	})
	return s.URL + path
}

func (s *site) asked(path string) []*http.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	var found []*http.Request
	for _, r := range s.requests {
		if r.URL.Path == path {
			found = append(found, r)
		}
	}
	return found
}

func newCrawler(t testing.TB, options Options) *Crawler {
	t.Helper()
	if options.AllowHosts == nil {
		options.AllowHosts = []string{"127.0.0.1"}
	}
	if options.Proxy == nil {
		options.Proxy = func(*url.URL) (*url.URL, error) { return nil, nil }
	}
	c, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

func pageOf(title, body, head string) string {
	return fmt.Sprintf(`<!doctype html><html lang="en-GB"><head><title>%s</title>%s</head><body><article><h1>%[1]s</h1><p>%[3]s</p></article></body></html>`,
		title, head, strings.ReplaceAll(body, "\n\n", "</p><p>"))
}

var bridgePage = pageOf(bridgeTitle, bridgeText, "")

// feedOf lists an item for each age.
func feedOf(ages ...time.Duration) string {
	var items strings.Builder
	for i, age := range ages {
		fmt.Fprintf(&items, "<item><link>/%d</link><pubDate>%s</pubDate></item>", i, now.Add(-age).Format(time.RFC1123Z))
	}
	return `<?xml version="1.0"?><rss version="2.0"><channel><title>Gazette</title>` + items.String() + "</channel></rss>"
}

func fetchError(t *testing.T, c *Crawler, address string) error {
	t.Helper()
	_, err := c.Fetch(t.Context(), news.Entry{URL: address}, now)
	return err
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %v, want one with %q", err, words)
	}
}
