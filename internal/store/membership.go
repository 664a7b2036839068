package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"essence/internal/news"
)

// changeMembership must open every transaction that moves articles between stories or removes them.
// It waits for refreshes that are being saved, and makes every clusterer but the caller read its window again.
func changeMembership(ctx context.Context, tx pgx.Tx) (generation int64, err error) {
	if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock($1, 0)`, lockMembership); err != nil {
		return 0, err
	}
	err = tx.QueryRow(ctx, `UPDATE clusterer SET generation = generation + 1 RETURNING generation`).Scan(&generation)
	return generation, err
}

// markDirty returns a statement that owes a refresh to each story whose id the query selects.
func markDirty(query string) string {
	return `
		INSERT INTO dirty_stories (story_id) SELECT DISTINCT id FROM (` + query + `) touched (id) WHERE id IS NOT NULL ORDER BY id
		ON CONFLICT (story_id) DO UPDATE SET dirty = dirty_stories.dirty + 1`
}

// queueMoves puts articles into stories, creating those that are new. A story
// that loses its last article redirects to where the article went.
func queueMoves(batch *pgx.Batch, moved map[news.ArticleID]news.StoryID) {
	articles, stories := split(moved)
	batch.Queue(`INSERT INTO stories (id) SELECT DISTINCT unnest($1::bigint[]) ON CONFLICT DO NOTHING`, stories)
	batch.Queue(`
		WITH moves AS (
		    SELECT a.id, a.story_id AS origin, m.story AS destination
		    FROM unnest($1::bigint[], $2::bigint[]) m (article, story) JOIN articles a ON a.id = m.article),
		moved AS (UPDATE articles SET story_id = m.destination FROM moves m WHERE articles.id = m.id),
		emptied AS (
		    SELECT DISTINCT ON (origin) origin, destination FROM moves m
		    WHERE origin <> ALL ($2) AND NOT EXISTS (SELECT FROM articles a WHERE a.story_id = m.origin AND a.id <> ALL ($1))
		    ORDER BY origin, id),
		redirected AS (UPDATE stories s SET merged_into = e.destination FROM emptied e WHERE s.id = e.origin),
		flattened AS (UPDATE stories s SET merged_into = e.destination FROM emptied e WHERE s.merged_into = e.origin)
		`+markDirty(`SELECT unnest(ARRAY[origin, destination]) FROM moves`), articles, stories)
}

// queueMerges moves all that is left of each absorbed story to its survivor, and redirects it there.
func queueMerges(batch *pgx.Batch, merged map[news.StoryID]news.StoryID) {
	if len(merged) == 0 {
		return
	}
	absorbed, survivors := split(merged)
	batch.Queue(`
		WITH merges (absorbed, survivor) AS (SELECT * FROM unnest($1::bigint[], $2::bigint[])),
		moved AS (UPDATE articles SET story_id = m.survivor FROM merges m WHERE story_id = m.absorbed),
		redirected AS (UPDATE stories s SET merged_into = m.survivor FROM merges m WHERE s.id = m.absorbed),
		flattened AS (UPDATE stories s SET merged_into = m.survivor FROM merges m WHERE s.merged_into = m.absorbed AND s.id <> ALL ($1))
		`+markDirty(`SELECT id FROM stories WHERE id = ANY ($1 || $2)`), absorbed, survivors)
}
