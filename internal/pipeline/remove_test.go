package pipeline

import (
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"essence/crawler"
	"essence/internal/news"
	"essence/internal/store"
	"essence/internal/text"
)

func TestARefreshUnderWayDoesNotWriteBackAnErasedArticle(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	url := b.publish(ferryReport("Northgate Wire", 0, "four"), ferryReport("Evening Signal", 1, "nine"))
	b.update()
	b.count(`INSERT INTO dirty_stories (story_id) SELECT story_id FROM articles LIMIT 1 RETURNING 1`)
	leases, err := b.Store.TakeDirtyStories(t.Context(), 1, 1)
	b.must(err)
	var once sync.Once
	b.analyze = func(a news.Article) *text.Document { // the refresh has read its texts by now
		once.Do(func() { _, err = b.Remove(t.Context(), url) })
		return text.Analyze(a)
	}
	b.must(b.refresh(t.Context(), leases))
	b.must(err)

	const traces = `
		SELECT (SELECT count(*) FROM claims WHERE quote LIKE '%nine%') + (SELECT count(*) FROM summaries v WHERE v::text LIKE '%Evening Signal%')
		     + (SELECT count(*) FROM stories s WHERE s::text LIKE '%Evening Signal%' OR articles <> 1)`
	if n := b.count(traces); n > 0 {
		t.Errorf("%d traces are left before the next refresh", n)
	}
	b.must(b.Finish(t.Context(), nil))
	if n := b.count(traces); n > 0 || b.count(`SELECT count(*) FROM summaries`) == 0 {
		t.Errorf("%d traces are left after the next refresh, or no summary", n)
	}
}

func TestAClustererDoesNotKeepAnArticleErasedAfterItWasRead(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	const url = "https://wire.example/ferry"
	report := ferryReport("Northgate Wire", 0, "four")
	a := news.Article{URL: url, Outlet: news.Outlet{Site: news.SiteOf(url)}, Title: report.Title, Text: report.Text}
	_, err := b.admit(t.Context(), []arrival{imported([]news.Article{a}, morning)})
	b.must(err)
	c := &clusterer{Pipeline: b.Pipeline}
	c.right, err = b.Store.TryClusterer(t.Context())
	b.must(err)
	defer c.resign(t.Context())
	waiting, err := c.right.Unclustered(t.Context(), 1)
	b.must(err)
	_, err = b.Remove(t.Context(), url)
	b.must(err)
	if err := c.place(t.Context(), waiting); !errors.Is(err, store.ErrStaleWindow) || b.count(`SELECT count(*) FROM vectors`) > 0 {
		t.Errorf("placing it gave %v, or stored its vector", err)
	}
}

func TestAPageErasedWhileItIsFetchedIsNotStored(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	url := b.publish(libraryReport)
	feeds, err := b.Store.Feeds(t.Context())
	b.must(err)
	b.must(b.poll(t.Context(), feeds[0]))
	links, err := b.Store.DueLinks(t.Context(), crawler.Host(url), 1)
	b.must(err)
	fetched := b.fetch(t.Context(), links[0])
	_, err = b.Remove(t.Context(), url)
	b.must(err)
	tally, err := b.admit(t.Context(), []arrival{fetched})
	b.must(err)
	if tally != (Tally{Unchanged: 1}) || b.count(`SELECT count(*) FROM links WHERE due_at IS NOT NULL OR entry IS NOT NULL`) > 0 {
		t.Errorf("its arrival gave %+v, or its entry is kept", tally)
	}
}

func TestErasingTheFirstReportMendsEveryVersionAndNamesItsCopies(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	copied := ferryReport("Valley Post", 0, "four")
	copied.Published = copied.Published.Add(time.Minute)
	copyURL := b.publish(ferryReport("Evening Signal", 1, "nine"), ferryReport("The Daily Lantern", 2, "nine"), copied)
	url := b.publish(ferryReport("Northgate Wire", 0, "four"))
	b.update()
	erased, err := b.Remove(t.Context(), url)
	b.must(err)
	if erased.Versions == 0 || strings.Join(erased.Copies, " ") != copyURL {
		t.Errorf("the erasure is %+v", erased)
	}
	if n := b.count(`SELECT count(*) FROM summaries v WHERE v::text ILIKE '%northgate%' OR headline->>'text' IS NULL OR sentences = '[]'`); n > 0 {
		t.Errorf("%d versions name the outlet, or are not whole", n)
	}
	if b.count(`SELECT count(*) FROM summaries`) == 0 || b.count(`SELECT count(*) FROM articles WHERE copy_of = $1`, erased.Article) > 0 {
		t.Error("the history is gone, or a copy still points to the article")
	}
}

func TestVectorsOfAnotherVersionAreMadeAgain(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	url := b.publish(libraryReport, ferryReport("Northgate Wire", 0, "four"))
	b.update()
	story := b.count(`SELECT story_id FROM articles WHERE url = $1`, url)
	b.count(`UPDATE vectors SET vector = set_byte(vector, 0, 0) RETURNING 1`)
	b.publish(ferryReport("Evening Signal", 1, "nine"))
	b.update()
	if b.count(`SELECT articles FROM stories WHERE id = $1`, story) != 2 || b.count(`SELECT count(*) FROM vectors WHERE get_byte(vector, 0) > 0`) != 3 {
		t.Error("the next article did not find its story, or old vectors remain")
	}
}
