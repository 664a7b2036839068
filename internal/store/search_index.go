package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"essence/internal/store/fulltext"
	"essence/internal/text"
)

// indexArticles makes new texts searchable, in place of their articles' earlier ones.
func indexArticles(ctx context.Context, tx pgx.Tx, docs []*text.Document) error {
	docs = text.Current(docs, time.Time{})
	if len(docs) == 0 {
		return nil
	}
	var batch pgx.Batch
	languages := make([]string, len(docs))
	for i, d := range docs {
		languages[i] = d.Language
		words, gist := fulltext.Vectors(d)
		batch.Queue(`
			INSERT INTO search_texts (article_id, published, words, gist) VALUES ($1, $2, $3, $4)
			ON CONFLICT (article_id) DO UPDATE SET published = excluded.published, words = excluded.words, gist = excluded.gist`,
			d.ID, d.Published, words, gist)
	}
	// In order, or two transactions that bring the same new languages could deadlock.
	batch.Queue(`
		INSERT INTO search_languages SELECT DISTINCT unnest($1::text[]) ORDER BY 1
		ON CONFLICT DO NOTHING`, languages)
	if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
		return fmt.Errorf("index articles for search: %w", err)
	}
	return nil
}

// SettleSearch merges newly indexed articles into the body of the search index. Until then they
// wait in a list that is cheap to add to, but that every search reads from end to end.
// It costs next to nothing when none are waiting.
func (s *Store) SettleSearch(ctx context.Context) error {
	if _, err := s.pool.Exec(ctx, `SELECT gin_clean_pending_list('search_texts_words')`); err != nil {
		return fmt.Errorf("settle the search index: %w", err)
	}
	return nil
}
