package store

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"essence/internal/news"
)

// FindAddress is a search for the article at an address, given as its normalized key.
// It finds one story or none.
func (s *Store) FindAddress(ctx context.Context, key string) (Found, error) {
	hits, err := collect(ctx, s.pool, func(row pgx.CollectableRow) (Hit, error) {
		hit := Hit{Matches: 1}
		err := row.Scan(&hit.Story, &hit.Article, &hit.Newest)
		return hit, err
	}, `
		SELECT a.story_id, a.id, a.published
		FROM links l JOIN articles a ON a.id = l.article_id JOIN outlets o USING (site)
		WHERE l.key = $1 AND a.story_id IS NOT NULL AND NOT o.hidden`, key)
	if err != nil {
		return Found{}, fmt.Errorf("find an address: %w", err)
	}
	return Found{Hits: hits}, nil
}

// Result is a hit with what it takes to show it.
type Result struct {
	Story   news.Story
	Article news.Article // the latest text of the one that matches best
	Matches int          // how many of the story's articles match
	Summary news.Summary // the latest, if it was asked for
	Facts   []news.Fact  // without their values and reports, and only with the summary
}

// Results reads the hits that readers may see, in order and in one round trip.
// Only the first few, as many as summarized, get their summaries and facts.
func (s *Store) Results(ctx context.Context, hits []Hit, summarized int) ([]Result, error) {
	var (
		ids       = column(hits, func(h *Hit) news.StoryID { return h.Story })
		first     = ids[:min(len(ids), summarized)]
		stories   []news.Story
		texts     []news.Article
		summaries []news.Summary
		facts     []StoryFact
	)
	batch := byIndex()
	batch.Queue(selectShown+` AND s.id = ANY ($1)`, ids).Query(collectInto(&stories, scanShown))
	batch.Queue(selectTexts+`WHERE a.id = ANY ($1) AND r.revision = a.revision`,
		column(hits, func(h *Hit) news.ArticleID { return h.Article })).Query(collectInto(&texts, scanText))
	queueVersions(batch, &summaries, selectStanding, first, orForever(time.Time{}))
	batch.Queue(`SELECT story_id, measure, label, unit FROM facts WHERE story_id = ANY ($1) ORDER BY position`, first).
		Query(collectInto(&facts, func(row pgx.CollectableRow) (f StoryFact, err error) {
			err = row.Scan(&f.Story, &f.Measure, &f.Label, &f.Unit)
			return f, err
		}))
	if err := s.pool.SendBatch(ctx, batch).Close(); err != nil {
		return nil, fmt.Errorf("read the results of a search: %w", err)
	}

	results := make([]Result, 0, len(hits))
	for _, hit := range hits {
		story := slices.IndexFunc(stories, func(story news.Story) bool { return story.ID == hit.Story })
		text := slices.IndexFunc(texts, func(a news.Article) bool { return a.ID == hit.Article })
		if story < 0 || text < 0 {
			continue
		}
		result := Result{Story: stories[story], Article: texts[text], Matches: hit.Matches}
		if i := slices.IndexFunc(summaries, func(v news.Summary) bool { return v.Story == hit.Story }); i >= 0 {
			result.Summary = summaries[i]
		}
		for _, f := range facts {
			if f.Story == hit.Story {
				result.Facts = append(result.Facts, f.Fact)
			}
		}
		results = append(results, result)
	}
	return results, nil
}
