package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"essence/internal/news"
)

// Erasure is what became of an address.
type Erasure struct {
	Article  news.ArticleID // 0 if its page was not stored yet, or was erased before
	Title    string
	Versions int      // of summaries, changed or deleted
	Copies   []string // the addresses of near-identical articles, which remain
}

// Erase deletes the article at a normalized address with all that quotes it, and keeps its addresses
// from being stored again. Its stories are left without it, and owed a refresh that fills the gaps.
// It returns ErrNotFound for an address that no feed or file has named.
func (s *Store) Erase(ctx context.Context, key string) (Erasure, error) {
	var url, site string
	err := s.pool.QueryRow(ctx, `
		SELECT l.url, coalesce(a.site, '') FROM links l LEFT JOIN articles a ON a.id = l.article_id WHERE l.key = $1`, key).Scan(&url, &site)
	if errors.Is(err, pgx.ErrNoRows) {
		return Erasure{}, ErrNotFound
	} else if err != nil {
		return Erasure{}, err
	}
	var e Erasure
	// As an intake, so that no text of it is being stored meanwhile.
	err = s.Intake(ctx, []string{site, news.SiteOf(url)}, func(in *Intake) (err error) {
		e, err = erase(ctx, in.tx, key)
		return err
	})
	if err != nil {
		return Erasure{}, fmt.Errorf("erase an article: %w", err)
	}
	return e, nil
}

func erase(ctx context.Context, tx pgx.Tx, key string) (e Erasure, err error) {
	if _, err := changeMembership(ctx, tx); err != nil {
		return e, err
	}
	err = tx.QueryRow(ctx, `
		WITH barred AS (
		    UPDATE links SET erased = true, article_id = NULL, entry = NULL, due_at = NULL
		    WHERE key = $1 OR article_id = (SELECT article_id FROM links WHERE key = $1) RETURNING key),
		unfollowed AS (DELETE FROM leads WHERE key IN (TABLE barred))
		SELECT a.id, a.title, ARRAY(
		    SELECT url FROM articles c
		    WHERE c.story_id = a.story_id AND c.id <> a.id AND coalesce(a.copy_of, a.id) IN (c.id, c.copy_of) ORDER BY c.id)
		FROM links l JOIN articles a ON a.id = l.article_id WHERE l.key = $1`, key).Scan(&e.Article, &e.Title, &e.Copies)
	if errors.Is(err, pgx.ErrNoRows) {
		return e, nil
	} else if err != nil {
		return e, err
	}

	// The article may have been in other stories before its present one.
	var stories []news.StoryID
	err = tx.QueryRow(ctx, `
		SELECT count(*), array_agg(story_id) || ARRAY(
		    SELECT story_id FROM articles WHERE id = $1 AND story_id IS NOT NULL
		    UNION SELECT story_id FROM claims WHERE article_id = $1
		    UNION SELECT id FROM stories WHERE headline @> $2)
		FROM summaries WHERE `+citesArticle("$2"), e.Article, citing{e.Article}).Scan(&e.Versions, &stories)
	if err != nil {
		return e, err
	}
	batch := &pgx.Batch{}
	queueUnquoting(batch, e.Article, stories)
	batch.Queue(`UPDATE articles SET copy_of = NULL WHERE copy_of = $1 AND story_id = ANY ($2)`, e.Article, stories)
	batch.Queue(`DELETE FROM unclustered WHERE article_id = $1`, e.Article)
	batch.Queue(`DELETE FROM vectors WHERE article_id = $1`, e.Article)
	batch.Queue(`DELETE FROM articles WHERE id = $1`, e.Article) // and with it revisions, search entry and picture
	queueMending(batch, e.Article, stories)
	batch.Queue(markDirty(`SELECT unnest($1::bigint[])`), stories)
	batch.Queue(revokeLeases)
	return e, tx.SendBatch(ctx, batch).Close()
}

// revokeLeases makes every refresh that is under way start again, since what it has read is out of date.
const revokeLeases = `UPDATE dirty_stories SET held_by = NULL, due_at = now() WHERE held_by IS NOT NULL`
