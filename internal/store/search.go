package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"essence/internal/news"
	"essence/internal/store/fulltext"
)

// Search says what to look for. Only Query is required.
type Search struct {
	Query   fulltext.Query
	From    time.Time // published then or later
	Before  time.Time
	Outlet  string // of the matching articles: its name or its site, in any case
	Section string // the section of their stories
	Enough  int    // how many of the newest matching articles to rank; zero is SearchDepth
}

// Found is the outcome of a search.
type Found struct {
	Hits      []Hit       // best first
	Published []time.Time // of each matching article, newest first
	// Stopped is set when the search had enough before it reached the oldest articles.
	// The same search with Before set to it goes on from there.
	Stopped time.Time
}

// Hit is a story that a search found.
type Hit struct {
	Story   news.StoryID
	Article news.ArticleID // the one that matches best
	Matches int            // how many of its articles match
	Newest  time.Time      // when the latest of those was published
	score   float64
}

// SearchDepth is how many of the newest matching articles a search ranks.
const SearchDepth = 200

const (
	// This many times more candidates are read when a filter, or a phrase, may turn most of them down.
	// Checking a phrase costs more, as it reads all of the article's words, so it goes
	// past phraseDepth only when it has found nothing.
	filteredDepth, phraseDepth, fruitlessPhraseDepth = 10, 2, 5

	// The first window of time is meant to hold about firstWindow articles, going by how long
	// the newest paceSample took to appear. Each later one is at most widening times as long.
	firstWindow, paceSample, widening = 1000, 200, 16
)

// Search finds the stories whose articles match a query, leaving out hidden outlets. It reads
// backwards through widening windows of time until it has enough, so that a common word costs
// no more in a large archive than in a small one.
func (s *Store) Search(ctx context.Context, search Search) (Found, error) {
	if search.Query.Empty() {
		return Found{}, nil
	}
	archive, err := s.surveyArchive(ctx, search)
	if err != nil || len(archive.languages) == 0 {
		return Found{}, err
	}
	enough := cmp.Or(search.Enough, SearchDepth)
	queries := search.Query.In(archive.languages)
	budget, fruitless := enough, enough
	if search.Outlet != "" || search.Section != "" {
		budget = enough * filteredDepth
	} else if queries.Exact != "" {
		budget, fruitless = enough*phraseDepth, enough*fruitlessPhraseDepth
	}

	var found Found
	var matches []match
	before, span, spent := archive.end, archive.firstSpan, 0
	for before.After(archive.start) {
		if spent >= budget && len(matches) == 0 {
			budget = max(budget, fruitless)
		}
		if spent >= budget || len(matches) >= enough {
			found.Stopped = before
			break
		}
		from := before.Add(-min(span, before.Sub(archive.start)))
		read, err := s.matchWindow(ctx, search, queries, from, before, budget-spent)
		if err != nil {
			return Found{}, fmt.Errorf("search: %w", err)
		}
		if spent += len(read); spent >= budget {
			from = read[len(read)-1].published
		}
		matches = append(matches, slices.DeleteFunc(read, func(m match) bool { return !m.wanted })...)
		covered := archive.end.Sub(from)
		before, span = from, min(nextSpan(covered, len(matches), enough), nextSpan(covered, spent, budget))
	}
	found.Hits = rankStories(matches)
	found.Published = column(matches, func(m *match) time.Time { return m.published })
	return found, nil
}

// nextSpan is how much further back to look when the time covered so far gave too few matches.
// It aims a quarter beyond the need, since a further query costs more than a few more rows.
func nextSpan(covered time.Duration, have, enough int) time.Duration {
	const longest = 100 * 365 * 24 * time.Hour // well inside a Duration
	times := min(widening, 1.25*float64(enough)/float64(have)-1)
	return max(time.Hour, time.Duration(min(float64(longest), times*float64(covered))))
}

// archive is the articles within a search's dates.
type archive struct {
	languages  []string // none when there are no such articles
	start, end time.Time
	firstSpan  time.Duration
}

func (s *Store) surveyArchive(ctx context.Context, search Search) (archive, error) {
	var a archive
	var oldest, newest, sampled *time.Time
	before := cmp.Or(search.Before, time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC))
	batch := byIndex()
	batch.Queue(`
		WITH dates AS NOT MATERIALIZED (SELECT published FROM articles WHERE published >= $1 AND published < $2)
		SELECT ARRAY(SELECT language FROM search_languages ORDER BY 1),
		       (SELECT published FROM dates ORDER BY 1 LIMIT 1),
		       (SELECT published FROM dates ORDER BY 1 DESC LIMIT 1),
		       (SELECT published FROM dates ORDER BY 1 DESC OFFSET $3 LIMIT 1)`,
		search.From, before, paceSample,
	).QueryRow(func(row pgx.Row) error { return row.Scan(&a.languages, &oldest, &newest, &sampled) })
	if err := s.pool.SendBatch(ctx, batch).Close(); err != nil {
		return archive{}, fmt.Errorf("search: %w", err)
	}
	if oldest == nil {
		return archive{}, nil
	}
	a.start, a.end = *oldest, newest.Add(time.Microsecond)
	a.firstSpan = a.end.Sub(a.start)
	if sampled != nil {
		a.firstSpan = nextSpan(a.end.Sub(*sampled), paceSample, firstWindow)
	}
	return a, nil
}

// match is an article that holds a query's words.
type match struct {
	article   news.ArticleID
	story     news.StoryID
	published time.Time
	relevance float64
	wanted    bool // it has a story, its outlet shows, and it passes the phrases and filters
}

// matchWindow returns the newest limit candidates published in from..before, and any that tie with the last.
// Relevance doubles when all the words are prominent, and trebles when they also stand together.
func (s *Store) matchWindow(ctx context.Context, search Search, q fulltext.TSQueries, from, before time.Time, limit int) ([]match, error) {
	var matches []match
	var m match
	batch := byIndex()
	batch.Queue(`
		SELECT m.article_id, coalesce(a.story_id, 0), m.published, m.relevance,
		       a.story_id IS NOT NULL
		       AND a.site NOT IN (SELECT site FROM outlets WHERE hidden)
		       AND ($7 = '' OR a.site IN (SELECT site FROM outlets WHERE lower($7) IN (site, lower(name))))
		       AND ($8 = '' OR EXISTS (SELECT FROM stories WHERE id = a.story_id AND lower(section) = lower($8) OFFSET 0))
		       AND ($9::tsquery IS NULL OR m.words @@ $9) -- last, and after the limit, as it costs the most
		FROM (SELECT article_id, published, words,
		             (0.05 + ts_rank(gist, $2) * numnode($2)::float8 / 2) -- ts_rank divides by the number of words
		             * (1 + (gist @@ $1::tsquery)::int + (gist @@ $3::tsquery)::int) AS relevance
		      FROM search_texts
		      WHERE words @@ $1::tsquery AND published >= $4 AND published < $5
		      ORDER BY published DESC FETCH FIRST $6 ROWS WITH TIES) m
		CROSS JOIN LATERAL (SELECT story_id, site FROM articles WHERE id = m.article_id OFFSET 0) a
		ORDER BY m.published DESC`,
		fulltext.Within(q.Candidates, from, before), q.AnyWord, q.Together, from, before, limit,
		search.Outlet, search.Section, zeronull.Text(q.Exact),
	).Query(func(rows pgx.Rows) error {
		_, err := pgx.ForEachRow(rows, []any{(*int64)(&m.article), (*int64)(&m.story), &m.published, &m.relevance, &m.wanted}, func() error {
			matches = append(matches, m)
			return nil
		})
		return err
	})
	err := s.pool.SendBatch(ctx, batch).Close()
	return matches, err
}

// byIndex starts a batch whose queries run on plans that are made once and use indexes. Left to itself,
// Postgres plans each search anew, and reads whole tables while a crawl has outrun its statistics.
func byIndex() *pgx.Batch {
	batch := new(pgx.Batch) // one transaction, which the settings do not outlast
	batch.Queue(`SELECT set_config('plan_cache_mode', 'force_generic_plan', true), set_config('enable_seqscan', 'off', true),
	                    set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true),
	                    set_config('max_parallel_workers_per_gather', '0', true)`)
	return batch
}
