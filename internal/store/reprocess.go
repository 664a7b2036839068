package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"essence/internal/news"
	"essence/internal/text"
)

// outdatedStories have been derived, by code older than version $1, and can be derived again.
const outdatedStories = `FROM stories WHERE code_version < $1 AND refreshed_at IS NOT NULL AND merged_into IS NULL AND NOT sealed`

// OutdatedStories returns the stories that code older than the given version derived, the newest first.
func (s *Store) OutdatedStories(ctx context.Context, codeVersion int) ([]news.StoryID, error) {
	return collect(ctx, s.pool, pgx.RowTo[news.StoryID], `SELECT id `+outdatedStories+` ORDER BY id DESC`, codeVersion)
}

// OutdateStories makes every story that is not sealed count as the work of older code.
func (s *Store) OutdateStories(ctx context.Context) error {
	return s.inTransaction(ctx, func(tx pgx.Tx) error {
		if _, err := changeMembership(ctx, tx); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `UPDATE stories SET code_version = 0 WHERE code_version > 0 AND NOT sealed; `+revokeLeases)
		return err
	})
}

// Analyzer turns texts into documents for the search index.
type Analyzer func([]news.Article) []*text.Document

// RedoStories indexes the stories' articles for search again, and owes the stories a refresh.
func (s *Store) RedoStories(ctx context.Context, ids []news.StoryID, analyze Analyzer) error {
	return s.inTransaction(ctx, func(tx pgx.Tx) error {
		if err := reindex(ctx, tx, ids, analyze); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, markDirty(`SELECT unnest($1::bigint[])`), ids)
		return err
	})
}

// reindex locks the articles, or it could overwrite the entry of an edit that arrives meanwhile.
func reindex(ctx context.Context, tx pgx.Tx, stories []news.StoryID, analyze Analyzer) error {
	texts, err := collect(ctx, tx, scanText, selectTexts+`WHERE a.story_id = ANY ($1) AND r.revision = a.revision FOR SHARE OF a`, stories)
	if err != nil {
		return err
	}
	return indexArticles(ctx, tx, analyze(texts))
}

// Requeue drops vectors that this code cannot read, and has their articles wait to be put back in their stories.
func (c *Clusterer) Requeue(ctx context.Context, ids []news.ArticleID) error {
	_, err := c.conn.Exec(ctx, `
		WITH dropped AS (DELETE FROM vectors WHERE article_id = ANY ($1))
		INSERT INTO unclustered SELECT id, revision FROM articles WHERE id = ANY ($1) ON CONFLICT DO NOTHING`, ids)
	return err
}
