// Package newsroom serves fictional outlets on loopback, for the demo and the tests.
//
// An outlet is known by its host, and macOS has only one loopback address, so the outlets
// share one listener and differ by name: "Valley Post" is http://valley-post.localhost:PORT/.
// RFC 6761 reserves those names for loopback, and the crawler and browsers honour it.
package newsroom

import (
	"cmp"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"

	"essence/internal/news"
)

const loopback = "127.0.0.1"

// Article is a piece for an outlet to publish.
type Article struct {
	Outlet    string // its name, which needs a Latin letter or a digit to make a host of
	Section   string // "Opinion" marks commentary; empty is "News"
	Slug      string // the last part of its address; empty takes it from Title
	Title     string
	Text      string    // with a blank line between paragraphs
	Published time.Time // zero is now; for an edit, when it was made
	Language  string    // empty is English
	Author    string
	Scene     Scene // what the lead picture shows; empty is Hills
}

// Newsroom is a running server of outlets. Its methods may be called concurrently.
type Newsroom struct {
	server *http.Server
	port   string

	mu       sync.Mutex
	outlets  []*outlet
	requests map[string][]time.Time
}

// outlet is one publisher's site. Its articles are in the order they were first published.
type outlet struct {
	Name     string
	Origin   string
	Articles []posted
}

// posted is an article as its outlet shows it now.
type posted struct {
	Article

	URL      string
	Modified time.Time
}

// Start listens on a free loopback port, with no outlets yet.
func Start() (*Newsroom, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort(loopback, "0"))
	if err != nil {
		return nil, fmt.Errorf("start the newsroom: %w", err)
	}
	n := &Newsroom{
		port:     fmt.Sprint(listener.Addr().(*net.TCPAddr).Port),
		requests: map[string][]time.Time{},
	}
	n.server = &http.Server{Handler: n.routes(), ReadHeaderTimeout: 10 * time.Second}
	go n.server.Serve(listener) //nolint:errcheck // it returns only when Close has been called
	return n, nil
}

// Close stops the server and drops its connections.
func (n *Newsroom) Close() {
	_ = n.server.Close()
}

// AllowHosts returns what a crawler must be allowed to fetch in order to reach the outlets.
func (n *Newsroom) AllowHosts() []string { return []string{loopback} }

// Feeds returns one feed for each outlet that has published.
func (n *Newsroom) Feeds() []news.Feed {
	n.mu.Lock()
	defer n.mu.Unlock()
	feeds := make([]news.Feed, len(n.outlets))
	for i, o := range n.outlets {
		feeds[i] = news.Feed{URL: o.Origin + feedPath, Title: o.Name}
	}
	return feeds
}

// Requests returns when an address was asked for, oldest first.
func (n *Newsroom) Requests(url string) []time.Time {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.requests[url])
}

// Publish adds an article to its outlet's site and feed, and returns its address.
// The same Outlet and Slug again is an edit, which keeps the address and the date of publication.
func (n *Newsroom) Publish(a Article) (url string) {
	a.Slug = cmp.Or(a.Slug, slugOf(a.Title))
	a.Section = cmp.Or(a.Section, "News")
	a.Language = cmp.Or(a.Language, "en")
	a.Scene = cmp.Or(a.Scene, Hills)
	if a.Published.IsZero() {
		a.Published = time.Now()
	}

	n.mu.Lock()
	defer n.mu.Unlock()
	origin := "http://" + slugOf(a.Outlet) + ".localhost:" + n.port
	o := n.outletAt(origin)
	if o == nil {
		o = &outlet{Name: a.Outlet, Origin: origin}
		n.outlets = append(n.outlets, o)
	}
	p := posted{Article: a, URL: origin + "/" + slugOf(a.Section) + "/" + a.Slug, Modified: a.Published}
	if i := o.find(a.Slug); i >= 0 {
		p.URL, p.Published = o.Articles[i].URL, o.Articles[i].Published
		o.Articles[i] = p
	} else {
		o.Articles = append(o.Articles, p)
	}
	return p.URL
}

// visit records a request and returns a copy of the outlet that it is for.
func (n *Newsroom) visit(r *http.Request) (outlet, bool) {
	origin := "http://" + r.Host
	n.mu.Lock()
	defer n.mu.Unlock()
	url := origin + r.URL.RequestURI()
	n.requests[url] = append(n.requests[url], time.Now())
	o := n.outletAt(origin)
	if o == nil {
		return outlet{}, false
	}
	return outlet{Name: o.Name, Origin: o.Origin, Articles: slices.Clone(o.Articles)}, true
}

func (n *Newsroom) outletAt(origin string) *outlet {
	for _, o := range n.outlets {
		if o.Origin == origin {
			return o
		}
	}
	return nil
}

func (o outlet) find(slug string) int {
	return slices.IndexFunc(o.Articles, func(p posted) bool { return p.Slug == slug })
}

// Latest returns up to limit articles, newest first.
func (o outlet) Latest(limit int) []posted {
	latest := slices.Clone(o.Articles)
	slices.SortStableFunc(latest, func(a, b posted) int { return b.Published.Compare(a.Published) })
	return latest[:min(limit, len(latest))]
}

func (p posted) Paragraphs() []string { return strings.Split(p.Text, "\n\n") }

func (p posted) Picture() string { return p.URL + "/lead.jpg" }

// Teaser is the opening, cut short as in feeds that want you to visit the page.
func (p posted) Teaser() string {
	const teaserWords = 24
	words := strings.Fields(p.Text)
	if len(words) <= teaserWords {
		return strings.Join(words, " ")
	}
	return strings.Join(words[:teaserWords], " ") + "…"
}

func slugOf(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), "-")
}
