package web_test

import (
	"bytes"
	"cmp"
	"image"
	"image/jpeg"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"essence/internal/news"
	"essence/internal/newsroom"
	"essence/internal/pipeline"
	"essence/internal/store"
	"essence/internal/store/storetest"
	"essence/web"
)

// All the news in these tests is fictional.

// evening is when the tests' news ends: Thursday 16 April 2026.
var evening = time.Date(2026, time.April, 16, 22, 0, 0, 0, time.UTC)

// site is the whole site on a database of its own, with a clock that moves only when the news does.
type site struct {
	http.Handler

	t       testing.TB
	db      *store.Store
	elapsed atomic.Int64
}

func newSite(t testing.TB, articles ...newsroom.Article) *site {
	t.Helper()
	s := &site{t: t, db: storetest.New(t)}
	s.configure("http://essence.test", web.Options{})
	s.publish(articles...)
	return s
}

// demoSite has the demo's three days of news.
func demoSite(t testing.TB) *site {
	t.Helper()
	published, _ := newsroom.Demo(evening)
	return newSite(t, published...)
}

func (s *site) configure(base string, opts web.Options) {
	s.t.Helper()
	var err error
	opts.BaseURL, err = url.Parse(base)
	s.must(err)
	opts.Store, opts.Log = s.db, cmp.Or(opts.Log, slog.New(slog.NewTextHandler(s.t.Output(), nil)))
	opts.Now = func() time.Time { return evening.Add(time.Duration(s.elapsed.Load())) }
	s.Handler, err = web.New(opts)
	s.must(err)
}

func (s *site) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// publish imports articles, as another process would. A second one with the same outlet and slug is an edit.
func (s *site) publish(articles ...newsroom.Article) {
	s.t.Helper()
	if len(articles) == 0 {
		return
	}
	var addresses []string
	texts := map[string][]news.Article{}
	for _, a := range articles {
		host := strings.ToLower(strings.ReplaceAll(a.Outlet, " ", "-")) + ".example"
		text := news.Article{
			URL: "https://" + host + "/" + url.PathEscape(cmp.Or(a.Slug, a.Title)), Outlet: news.Outlet{Site: host, Name: a.Outlet},
			Title: a.Title, Text: a.Text, Published: a.Published, Language: cmp.Or(a.Language, "en"), Section: strings.ToLower(a.Section),
		}
		if earlier := texts[text.URL]; earlier == nil {
			addresses = append(addresses, text.URL)
		} else {
			text.Published, text.Edited = earlier[0].Published, a.Published
		}
		texts[text.URL] = append(texts[text.URL], text)
	}
	work, err := pipeline.New(s.t.Context(), pipeline.Options{Store: s.db})
	s.must(err)
	_, err = work.Import(s.t.Context(), func(yield func([]news.Article, error) bool) {
		for _, address := range addresses {
			if !yield(texts[address], nil) {
				return
			}
		}
	}, nil)
	s.must(err)
	s.wait()
}

// wait lets the time pass that the site may take to show a change.
func (s *site) wait() { s.elapsed.Add(int64(4 * time.Second)) }

func (s *site) exec(statement string, args ...any) {
	s.t.Helper()
	_, err := s.db.Pool().Exec(s.t.Context(), statement, args...)
	s.must(err)
	s.wait()
}

// illustrate gives every article a picture.
func (s *site) illustrate() {
	s.t.Helper()
	var picture bytes.Buffer
	s.must(jpeg.Encode(&picture, image.NewGray(image.Rect(0, 0, 720, 480)), nil))
	s.exec(`INSERT INTO pictures (article_id, jpeg, width, height) SELECT id, $1, 720, 480 FROM articles`, picture.Bytes())
}

// story returns the route of the story that holds the article with the given headline.
func (s *site) story(title string) string {
	s.t.Helper()
	var id string
	s.must(s.db.Pool().QueryRow(s.t.Context(), `SELECT story_id::text FROM articles WHERE title = $1`, title).Scan(&id))
	return "/story/" + id
}

// page is one answer of the site's.
type page struct {
	*httptest.ResponseRecorder
	*goquery.Document

	t    testing.TB
	link string
}

// request asks for a link, with headers given as names and values in turn.
func (s *site) request(method, link string, headers ...string) page {
	s.t.Helper()
	r, w := httptest.NewRequestWithContext(s.t.Context(), method, link, nil), httptest.NewRecorder()
	for pair := range slices.Chunk(headers, 2) {
		r.Header.Set(pair[0], pair[1])
	}
	s.ServeHTTP(w, r)
	document, err := goquery.NewDocumentFromReader(bytes.NewReader(w.Body.Bytes()))
	s.must(err)
	return page{w, document, s.t, link}
}

// get asks for a page that must exist.
func (s *site) get(link string) page {
	s.t.Helper()
	link, _, _ = strings.Cut(link, "#")
	p := s.request(http.MethodGet, link)
	if p.Code != http.StatusOK {
		s.t.Fatalf("%s answers %d: %s", link, p.Code, p.text("main"))
	}
	return p
}

func (p page) texts(selector string) []string {
	return p.Find(selector).Map(func(_ int, s *goquery.Selection) string { return strings.Join(strings.Fields(s.Text()), " ") })
}

func (p page) text(selector string) string { return strings.Join(p.texts(selector), "\n") }

func (p page) attributes(selector, name string) []string {
	return p.Find(selector).Map(func(_ int, s *goquery.Selection) string { return s.AttrOr(name, "") })
}

// href returns where the first matching link leads.
func (p page) href(selector string) string {
	p.t.Helper()
	link, ok := p.Find(selector).Attr("href")
	if !ok {
		p.t.Fatalf("%s has no link %s", p.link, selector)
	}
	return link
}

func (p page) says(selector string, phrases ...string) {
	p.t.Helper()
	for _, phrase := range phrases {
		if text := p.text(selector); !strings.Contains(text, phrase) {
			p.t.Errorf("%s: %s lacks %q:\n%s", p.link, selector, phrase, text)
		}
	}
}

func (p page) omits(selector string, phrases ...string) {
	p.t.Helper()
	if p.Find(selector).Length() == 0 {
		p.t.Errorf("%s has no %s", p.link, selector)
	}
	for _, phrase := range phrases {
		if text := p.text(selector); strings.Contains(text, phrase) {
			p.t.Errorf("%s: %s should not say %q:\n%s", p.link, selector, phrase, text)
		}
	}
}
