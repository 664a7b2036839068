package pipeline

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"time"

	"essence/crawler"
	"essence/internal/news"
)

// website is an outlet whose every answer a test chooses, for the faults that the newsroom does not have.
type website struct {
	origin string

	mu       sync.Mutex
	handlers map[string]http.HandlerFunc
	requests map[string]int
}

// website serves NAME.localhost, which the crawler sends to loopback.
func (b *bench) website(name string) *website {
	w := &website{handlers: map[string]http.HandlerFunc{}, requests: map[string]int{}}
	server := httptest.NewServer(w)
	b.t.Cleanup(server.Close)
	w.origin = strings.Replace(server.URL, "127.0.0.1", name+".localhost", 1)
	return w
}

func (w *website) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	w.mu.Lock()
	w.requests[r.URL.Path]++
	handler := w.handlers[r.URL.Path]
	w.mu.Unlock()
	if handler == nil {
		handler = http.NotFound
	}
	handler(out, r)
}

func (w *website) asked(path string) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.requests[path]
}

func (w *website) handle(path string, handler http.HandlerFunc) (url string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.handlers[path] = handler
	return w.origin + path
}

func (w *website) put(path, contentType, body string) (url string) {
	return w.handle(path, func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Type", contentType+"; charset=utf-8")
		fmt.Fprint(out, body)
	})
}

// page serves an article with further markup: anchors beside it, and the rest in its head.
func (w *website) page(path, title, body string, markup ...string) (url string) {
	var head, aside string
	for _, m := range markup {
		if strings.Contains(m, "<a ") {
			aside += m
		} else {
			head += m
		}
	}
	return w.put(path, "text/html", fmt.Sprintf(
		`<html lang="en"><head><title>%[1]s</title>%s</head><body><article><h1>%[1]s</h1><p>%[3]s</p></article><aside>%s</aside></body></html>`,
		html.EscapeString(title), head, strings.ReplaceAll(html.EscapeString(body), "\n\n", "</p><p>"), aside))
}

func anchor(url, words string) string { return fmt.Sprintf(`<p><a href="%s">%s</a></p>`, url, words) }

// item is an entry of a website's feed.
type item struct {
	url, title, teaser, guid string
	more                     string // further XML
	published                time.Time
}

// list sets what a website's feed holds, and follows the feed.
func (b *bench) list(w *website, path string, items ...item) {
	b.t.Helper()
	feed := `<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom"><channel><title>The Feed</title>`
	for _, it := range items {
		feed += fmt.Sprintf(`<item><link>%s</link><title>%s</title><description>%s</description><guid isPermaLink="false">%s</guid>%s`,
			html.EscapeString(it.url), html.EscapeString(it.title), html.EscapeString(it.teaser), it.guid, it.more)
		if !it.published.IsZero() {
			feed += "<pubDate>" + it.published.Format(time.RFC1123Z) + "</pubDate>"
		}
		feed += "</item>"
	}
	b.follow(news.Feed{URL: w.put(path, "application/rss+xml", feed+"</channel></rss>")})
}

func (b *bench) follow(feed news.Feed) {
	b.t.Helper()
	_, err := b.Store.AddFeeds(b.t.Context(), []news.Feed{feed}, crawler.Host)
	b.must(err)
}

// rewrite changes rows, usually to make time pass.
func (b *bench) rewrite(statement string, args ...any) {
	b.t.Helper()
	_, err := b.Store.Pool().Exec(b.t.Context(), statement, args...)
	b.must(err)
}
