package store

import (
	"context"
	"fmt"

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

// MatchedTexts returns the latest text of each hit's best article.
func (s *Store) MatchedTexts(ctx context.Context, hits []Hit) (map[news.ArticleID]news.Article, error) {
	ids := column(hits, func(h *Hit) news.ArticleID { return h.Article })
	texts, err := collect(ctx, s.pool, scanText, selectTexts+`WHERE a.id = ANY ($1) AND r.revision = a.revision`, ids)
	if err != nil {
		return nil, fmt.Errorf("read matching articles: %w", err)
	}
	byID := make(map[news.ArticleID]news.Article, len(texts))
	for _, a := range texts {
		byID[a.ID] = a
	}
	return byID, nil
}

// FactHeadings returns the stories' facts without their reports, in the order of the stories and then of importance.
func (s *Store) FactHeadings(ctx context.Context, ids []news.StoryID) ([]StoryFact, error) {
	headings, err := collect(ctx, s.pool, func(row pgx.CollectableRow) (StoryFact, error) {
		var f StoryFact
		err := row.Scan(&f.Story, &f.Position, &f.Measure, &f.Label, &f.Unit)
		return f, err
	}, `
		SELECT story_id, position, measure, label, unit FROM facts WHERE story_id = ANY ($1)
		ORDER BY array_position($1, story_id), position`, ids)
	if err != nil {
		return nil, fmt.Errorf("read the headings of facts: %w", err)
	}
	return headings, nil
}
