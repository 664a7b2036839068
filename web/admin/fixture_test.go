package admin_test

import (
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"essence/crawler"
	"essence/internal/mailer"
	"essence/internal/mailer/mailtest"
	"essence/internal/news"
	"essence/internal/newsroom"
	"essence/internal/pipeline"
	"essence/internal/store"
	"essence/internal/store/storetest"
	"essence/web"
	"essence/web/access"
	"essence/web/admin"
)

// All the news in these tests is fictional.

const password = "the operator’s own"

var morning = time.Now().Add(-8 * time.Hour).Truncate(time.Second)

// ferryReport is the nth report, from 0 to 3, of one ferry accident.
func ferryReport(outlet string, n int) newsroom.Article {
	reports := [][2]string{
		{"Ferry capsizes off Port Selwyn", "Two people were killed when the ferry Marigold capsized off Port Selwyn on Tuesday, the coast guard said.\n\nThe Marigold was crossing to Tern Island in a storm when it rolled over. Rescue boats from Port Selwyn searched the strait all night."},
		{"Port Selwyn ferry toll rises", "The death toll from the capsized Port Selwyn ferry rose to three on Tuesday, the coast guard said.\n\nDivers reached the hull of the Marigold, which sank in a storm on its way to Tern Island."},
		{"Captain of capsized Port Selwyn ferry arrested", "Police have arrested the captain of the ferry Marigold, which capsized off Port Selwyn.\n\nThe coast guard said that the ferry left for Tern Island despite a storm warning."},
		{"Capsized Port Selwyn ferry to be raised", "A floating crane will raise the ferry Marigold, which capsized in a storm off Port Selwyn, the coast guard said.\n\nCrossings to Tern Island stay suspended until the ferry has been towed away."},
	}
	return newsroom.Article{Outlet: outlet, Slug: fmt.Sprint("ferry-", n), Title: reports[n][0], Text: reports[n][1], Published: morning.Add(time.Duration(n) * time.Hour)}
}

var libraryReport = newsroom.Article{
	Outlet: "Valley Post", Title: "Arden library reopens with a new reading room", Published: morning,
	Text: "The town library of Arden reopened on Monday after two years of building work, with a reading room for children.\n\nVolunteers carried the books back from a school hall over the weekend, the librarian said.",
}

// desk is a whole installation under /news, with a signed-in operator. Its pipeline works only when asked to.
type desk struct {
	t      *testing.T
	db     *store.Store
	work   *pipeline.Pipeline
	room   *newsroom.Newsroom
	smtp   *mailtest.Server
	origin string
	client *http.Client
}

func newDesk(t *testing.T, readerPassword string) *desk {
	t.Helper()
	d := &desk{t: t, db: storetest.New(t), smtp: mailtest.Start(t, mailer.PlainText)}
	d.room = sure(newsroom.Start())
	t.Cleanup(d.room.Close)
	finder := sure(crawler.New(crawler.Options{AllowHosts: d.room.AllowHosts(), UserAgent: "Essence/test", Hosts: d.db}))
	t.Cleanup(finder.Close)
	log := slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelError}))
	d.work = sure(pipeline.New(t.Context(), pipeline.Options{Store: d.db, Crawler: finder, Log: log}))

	server := httptest.NewUnstartedServer(nil)
	d.origin = "http://" + server.Listener.Addr().String()
	opts := web.Options{Store: d.db, BaseURL: sure(url.Parse(d.origin + "/news")), Admin: true, Log: log}
	site := web.Look(opts)
	gate := sure(access.New(t.Context(), access.Options{Store: d.db, Site: site, ReaderPassword: readerPassword, Log: log}))
	pages := admin.New(admin.Options{
		Store: d.db, Site: site, Work: d.work, Discover: finder.Discover, Log: log, TrackingBudget: pipeline.DefaultTrackingBudget,
		Mailer: sure(mailer.New(mailer.Options{Store: d.db, Site: site, Server: d.smtp.Server, From: "news@paper.example"})),
	})
	opts.Wrap = func(site http.Handler) http.Handler { return gate.Guard(site, pages) }
	server.Config.Handler = sure(web.New(opts))
	server.Start()
	t.Cleanup(server.Close)

	d.must(access.KeepPassword(t.Context(), d.db, store.Admin, password))
	d.client = &http.Client{Jar: sure(cookiejar.New(nil))}
	d.post("/admin/sign-in", "password", password)
	return d
}

// newFerryDesk has two stories: the ferry's, from three outlets, and the library's.
func newFerryDesk(t *testing.T) *desk {
	t.Helper()
	d := newDesk(t, "")
	d.publish(libraryReport, ferryReport("Valley Post", 0), ferryReport("Northgate Wire", 1), ferryReport("Harbour Times", 2))
	if ferry := d.article("capsizes").Story; ferry != d.article("toll").Story || ferry != d.article("Captain").Story || ferry == d.article("library").Story {
		t.Fatal("the ferry's reports should make one story, and the library's another")
	}
	return d
}

// sure is for steps that are not under test.
func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (d *desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

// publish has articles crawled and analysed, by a worker that starts afresh.
func (d *desk) publish(articles ...newsroom.Article) {
	d.t.Helper()
	for _, a := range articles {
		d.room.Publish(a)
	}
	sure(d.db.AddFeeds(d.t.Context(), d.room.Feeds(), crawler.Host))
	d.must(d.work.Update(d.t.Context(), nil))
}

func (d *desk) finish() {
	d.t.Helper()
	d.must(d.work.Finish(d.t.Context(), nil))
}

// article returns the one whose headline holds some words, or else the zero value.
func (d *desk) article(words string) (found news.Article) {
	d.t.Helper()
	d.must(d.db.EachArticle(d.t.Context(), func(texts []news.Article) error {
		if latest := texts[len(texts)-1]; strings.Contains(latest.Title, words) {
			found = latest
		}
		return nil
	}))
	return found
}

func (d *desk) feeds() []news.Feed { return sure(d.db.Feeds(d.t.Context())) }

// shown is a page, after any redirects.
type shown struct {
	*goquery.Document

	t      *testing.T
	status int
	link   string
	source string
}

func (d *desk) read(response *http.Response, err error) shown {
	d.t.Helper()
	d.must(err)
	defer response.Body.Close()
	source := string(sure(io.ReadAll(response.Body)))
	return shown{sure(goquery.NewDocumentFromReader(strings.NewReader(source))), d.t, response.StatusCode, response.Request.URL.RequestURI(), source}
}

func (d *desk) get(route ...any) shown {
	d.t.Helper()
	return d.read(d.client.Get(d.origin + "/news" + fmt.Sprint(route...)))
}

// post sends fields, given as names and values in turn.
func (d *desk) post(route string, fields ...any) shown {
	d.t.Helper()
	form := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		form.Add(fmt.Sprint(fields[i]), fmt.Sprint(fields[i+1]))
	}
	return d.read(d.client.PostForm(d.origin+"/news"+route, form))
}

// says wants words in the elements that a selector picks.
func (p shown) says(selector string, words ...string) shown {
	p.t.Helper()
	for _, want := range words {
		if got := p.Find(selector).Text(); !strings.Contains(got, want) {
			p.t.Errorf("%s (%d) has %q in %s, want %q; its notices are %q", p.link, p.status, got, selector, want, p.Find(".notice").Text())
		}
	}
	return p
}

func (p shown) lacks(words ...string) {
	p.t.Helper()
	for _, unwanted := range words {
		if strings.Contains(p.source, unwanted) {
			p.t.Errorf("%s holds %q", p.link, unwanted)
		}
	}
}

func (p shown) did(words string) shown {
	p.t.Helper()
	return p.says(".done", words)
}

func (p shown) refused(words string) shown {
	p.t.Helper()
	if p.status != http.StatusUnprocessableEntity {
		p.t.Errorf("%s gave %d, want a refusal", p.link, p.status)
	}
	return p.says(".problem", words)
}
