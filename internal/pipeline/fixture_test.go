package pipeline

import (
	"context"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"essence/crawler"
	"essence/internal/news"
	"essence/internal/newsroom"
	"essence/internal/store"
	"essence/internal/store/storetest"
)

// All the news in these tests is fictional.

var morning = time.Now().Add(-6 * time.Hour).Truncate(time.Second)

// ferryReport is one outlet's own report of a ferry accident, n hours in.
func ferryReport(outlet string, n int, killed string) newsroom.Article {
	texts := []string{
		"At least %s people were killed when a ferry capsized off Port Selwyn on Tuesday, the coast guard said.\n\nThe ferry Marigold was crossing to Tern Island in a storm when it rolled over. Rescue boats from Port Selwyn searched the strait through the night.",
		"The death toll from the capsized Port Selwyn ferry rose to %s on Tuesday, rescue officials said.\n\nDivers reached the hull of the Marigold, which sank in a storm on its way to Tern Island. The coast guard has opened an inquiry into how the ferry was loaded.",
		"Police have arrested the captain of the ferry Marigold, which capsized off Port Selwyn and killed %s people.\n\nThe coast guard said that the ferry left for Tern Island despite a storm warning. Families of the passengers gathered at the harbour to wait for news.",
	}
	titles := []string{"Ferry capsizes off Port Selwyn", "Port Selwyn ferry toll rises", "Captain of capsized Port Selwyn ferry arrested"}
	return newsroom.Article{
		Outlet: outlet, Slug: "ferry", Title: titles[n], Text: fmt.Sprintf(texts[n], killed), Published: morning.Add(time.Duration(n) * time.Hour),
	}
}

var libraryReport = newsroom.Article{
	Outlet: "Valley Post", Title: "Arden library reopens with a new reading room", Published: morning,
	Text: "The town library of Arden reopened on Monday after two years of building work, with a reading room for children.\n\nVolunteers carried the books back from a school hall over the weekend, the librarian said.",
}

// bench is a pipeline on a database and a newsroom of its own.
type bench struct {
	*Pipeline

	t    *testing.T
	room *newsroom.Newsroom
}

func newBench(t *testing.T) *bench {
	t.Helper()
	room, err := newsroom.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(room.Close)
	return (&bench{t: t, room: room}).on(storetest.New(t))
}

// on returns another worker for the same newsroom, as after a restart.
func (b *bench) on(s *store.Store) *bench {
	b.t.Helper()
	c, err := crawler.New(crawler.Options{AllowHosts: b.room.AllowHosts(), UserAgent: "Essence/test", Hosts: s})
	b.must(err)
	b.t.Cleanup(c.Close)
	p, err := New(b.t.Context(), Options{
		Store: s, Crawler: c, Patience: time.Millisecond, Log: slog.New(slog.NewTextHandler(b.t.Output(), nil)),
	})
	b.must(err)
	return &bench{Pipeline: p, t: b.t, room: b.room}
}

func (b *bench) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// publish puts articles in their outlets' feeds, follows those, and returns the last one's address.
func (b *bench) publish(articles ...newsroom.Article) (url string) {
	b.t.Helper()
	for _, a := range articles {
		url = b.room.Publish(a)
	}
	_, err := b.Store.AddFeeds(b.t.Context(), b.room.Feeds(), crawler.Host)
	b.must(err)
	return url
}

func (b *bench) update() {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.t.Context(), time.Minute)
	defer cancel()
	b.must(b.Update(ctx, nil))
}

func (b *bench) importAll(articles ...news.Article) Tally {
	b.t.Helper()
	tally, err := b.Import(b.t.Context(), func(yield func([]news.Article, error) bool) {
		for _, a := range articles {
			a.Outlet.Site = news.SiteOf(a.URL)
			if !yield([]news.Article{a}, nil) {
				return
			}
		}
	}, nil)
	b.must(err)
	return tally
}

// stored returns each article's texts, in order of publication.
func (b *bench) stored() (articles [][]news.Article) {
	b.t.Helper()
	b.must(b.Store.EachArticle(b.t.Context(), func(texts []news.Article) error {
		articles = append(articles, texts)
		return nil
	}))
	return articles
}

// count answers a query for one number.
func (b *bench) count(query string, args ...any) (n int) {
	b.t.Helper()
	b.must(b.Store.Pool().QueryRow(b.t.Context(), query, args...).Scan(&n))
	return n
}
