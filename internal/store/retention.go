package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"essence/internal/news"
)

// expiredStories still hold text, have had no news since $1, and are owed no work.
const expiredStories = `
	SELECT a.story_id FROM articles a LEFT JOIN unclustered u ON u.article_id = a.id
	WHERE a.story_id IS NOT NULL AND ($2::bigint[] IS NULL OR a.story_id = ANY ($2))
	GROUP BY a.story_id
	HAVING NOT bool_and(a.text_dropped) AND max(greatest(a.published, a.edited)) < $1 AND count(u.article_id) = 0
	   AND NOT EXISTS (SELECT FROM dirty_stories WHERE story_id = a.story_id)
	ORDER BY a.story_id`

// ExpiredStories returns the finished stories that still hold full text and have had no news since a time.
func (s *Store) ExpiredStories(ctx context.Context, since time.Time) ([]news.StoryID, error) {
	return collect(ctx, s.pool, pgx.RowTo[news.StoryID], expiredStories, pgx.QueryExecModeCacheDescribe, since, nil)
}

// Seal drops the full text of those of the stories that are still expired, and returns how many they were.
// An article keeps its headlines and the sentences that summaries quote, by which search finds it from then on.
// Nothing of a sealed story is derived again, and the clusterer forgets it, so a late article starts a new one.
func (s *Store) Seal(ctx context.Context, ids []news.StoryID, since time.Time, analyze Analyzer) (int, error) {
	sites, err := collect(ctx, s.pool, pgx.RowTo[string], `SELECT DISTINCT site FROM articles WHERE story_id = ANY ($1)`, ids)
	if err != nil {
		return 0, err
	}
	var sealed []news.StoryID
	// As an intake, so that no edit is being stored meanwhile.
	err = s.Intake(ctx, sites, func(in *Intake) (err error) {
		if _, err := changeMembership(ctx, in.tx); err != nil {
			return err
		}
		if sealed, err = collect(ctx, in.tx, pgx.RowTo[news.StoryID], expiredStories, pgx.QueryExecModeCacheDescribe, since, ids); err != nil {
			return err
		}
		if err := dropTexts(ctx, in.tx, sealed); err != nil {
			return err
		}
		return reindex(ctx, in.tx, sealed, analyze)
	})
	if err != nil {
		return 0, fmt.Errorf("drop old text: %w", err)
	}
	return len(sealed), nil
}

func dropTexts(ctx context.Context, tx pgx.Tx, stories []news.StoryID) error {
	batch := &pgx.Batch{}
	// An article with no headline keeps its first words, to be known by.
	batch.Queue(`
		WITH quotes AS (
		    SELECT article, revision, string_agg(text, E'\n\n' ORDER BY start) AS text FROM (
		        SELECT DISTINCT ON (article, revision, start) said.*
		        FROM summaries v, jsonb_to_recordset(v.sentences) said (article bigint, revision integer, start integer, title boolean, text text)
		        WHERE v.story_id = ANY ($1) AND said.title IS NOT TRUE ORDER BY article, revision, start, v.id DESC) once
		    GROUP BY article, revision)
		UPDATE revisions r SET text = coalesce(q.text, CASE WHEN r.title = '' THEN left(r.text, 200) ELSE '' END)
		FROM articles a JOIN revisions whole ON whole.article_id = a.id LEFT JOIN quotes q ON (q.article, q.revision) = (a.id, whole.revision)
		WHERE a.story_id = ANY ($1) AND NOT a.text_dropped AND (r.article_id, r.revision) = (a.id, whole.revision)`, stories)
	batch.Queue(`UPDATE articles SET text_dropped = true WHERE story_id = ANY ($1)`, stories)
	batch.Queue(`DELETE FROM vectors WHERE article_id = ANY (ARRAY(SELECT id FROM articles WHERE story_id = ANY ($1)))`, stories)
	batch.Queue(`UPDATE stories SET sealed = true WHERE id = ANY ($1)`, stories)
	return tx.SendBatch(ctx, batch).Close()
}
