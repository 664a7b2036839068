package store_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"essence/internal/news"
	"essence/internal/store"
	"essence/internal/store/storetest"
)

type (
	moves  = map[news.ArticleID]news.StoryID
	merges = map[news.StoryID]news.StoryID
)

// desk is a store with six fictional articles, and the right to cluster them.
type desk struct {
	*store.Store

	t         *testing.T
	clusterer *store.Clusterer
}

func newDesk(t *testing.T) desk {
	t.Helper()
	d := desk{Store: storetest.New(t), t: t}
	_, err := d.Pool().Exec(t.Context(), `
		INSERT INTO outlets (site, name) VALUES ('post.example', 'Valley Post');
		INSERT INTO articles (url, site, title, language, published, kind, partial, author, section, image)
		SELECT 'https://post.example/' || n, 'post.example', 'Report', 'en', now(), '', false, '', '', '' FROM generate_series(1, 6) n`)
	d.must(err)
	d.clusterer, err = d.TryClusterer(t.Context())
	d.must(err)
	t.Cleanup(func() { d.clusterer.Close(t.Context()) })
	return d
}

func (d desk) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d desk) save(moved moves, merged merges) {
	d.t.Helper()
	d.must(d.clusterer.Save(d.t.Context(), store.Clustering{Moved: moved, Merged: merged}, 100))
}

func (d desk) expect(query string, want ...string) {
	d.t.Helper()
	rows, _ := d.Pool().Query(d.t.Context(), query)
	got, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if d.must(err); !slices.Equal(got, want) {
		d.t.Errorf("%s\ngives %q, want %q", query, got, want)
	}
}

func (d desk) take() []store.DirtyStory {
	d.t.Helper()
	leases, err := d.TakeDirtyStories(d.t.Context(), 1, 10)
	d.must(err)
	return leases
}

const (
	redirects = `SELECT id || '>' || merged_into FROM stories WHERE merged_into IS NOT NULL ORDER BY id`
	members   = `SELECT story_id || ':' || string_agg(id::text, ',' ORDER BY id) FROM articles WHERE story_id > 0 GROUP BY story_id ORDER BY story_id`
)

func TestRedirectsAreFlattened(t *testing.T) {
	d := newDesk(t)
	d.save(moves{1: 1, 2: 2, 3: 3, 4: 4, 5: 4}, nil)
	d.save(nil, merges{4: 3})
	d.save(nil, merges{3: 2})
	d.expect(redirects, "3>2", "4>2")
	d.expect(members, "1:1", "2:2,3,4,5")

	d.save(moves{2: 1, 3: 1}, nil)
	d.expect(redirects, "3>2", "4>2")
	d.save(moves{4: 1, 5: 1}, nil) // story 2 loses its last articles
	d.expect(redirects, "2>1", "3>1", "4>1")
	d.expect(members, "1:1,2,3,4,5")
}

func TestOneProcessClustersAndNoticesOthersChanges(t *testing.T) {
	d := newDesk(t)
	if second, err := d.TryClusterer(t.Context()); second != nil || err != nil {
		t.Fatalf("a second clusterer got %v, %v", second, err)
	}
	_, err := d.Pool().Exec(t.Context(), `UPDATE clusterer SET generation = generation + 1`)
	d.must(err)
	if err := d.clusterer.Save(t.Context(), store.Clustering{Moved: moves{1: 1}}, 100); !errors.Is(err, store.ErrStaleWindow) {
		t.Errorf("saving from a stale window gave %v", err)
	}
	d.expect(members)
}

func TestTheWindowDropsTheOldestVectors(t *testing.T) {
	d := newDesk(t)
	moved, vectors := moves{1: 1, 2: 1, 3: 1, 4: 2}, map[news.ArticleID][]byte{}
	for id := range maps.Keys(moved) {
		vectors[id] = fmt.Append(nil, id)
	}
	d.must(d.clusterer.Save(t.Context(), store.Clustering{Moved: moved, Vectors: vectors}, 3))
	d.expect(`SELECT convert_from(vector, 'UTF8') FROM vectors ORDER BY article_id`, "2", "3", "4")
}

func refreshOf(lease store.DirtyStory) []store.Refresh {
	return []store.Refresh{{Lease: lease, Story: news.Story{Articles: 1}, Summaries: []news.Summary{{AsOf: time.Now()}}}}
}

func TestAnArticleArrivingInMidRefreshIsNotForgotten(t *testing.T) {
	d := newDesk(t)
	d.save(moves{1: 1}, nil)
	first := d.take()
	d.save(moves{2: 1}, nil)
	if leases := d.take(); len(leases) > 0 {
		t.Errorf("a story under refresh was leased again: %v", leases)
	}
	d.must(d.SaveRefreshes(t.Context(), refreshOf(first[0]), 1))
	second := d.take()
	if len(second) != 1 {
		t.Fatal("the story is not owed another refresh")
	}
	d.must(d.SaveRefreshes(t.Context(), refreshOf(second[0]), 1))
	d.expect(`SELECT story_id::text FROM dirty_stories`)
}

func TestADeadWorkersRefreshIsTakenOverAndItsOwnDropped(t *testing.T) {
	d := newDesk(t)
	d.save(moves{1: 1}, nil)
	lost := d.take() // by a worker that announced no presence
	living, err := d.Announce(t.Context())
	d.must(err)
	defer living.Close(t.Context())
	d.must(living.FreeAbandoned(t.Context()))
	taken := d.take()
	if len(taken) != 1 {
		t.Fatal("the story was not freed")
	}
	d.must(d.SaveRefreshes(t.Context(), refreshOf(lost[0]), 1))
	d.must(d.SaveRefreshes(t.Context(), refreshOf(taken[0]), 2))
	d.expect(`SELECT code_version::text FROM summaries`, "2")
}
