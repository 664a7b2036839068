package store

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"essence/internal/news"
)

// DirtyStory is a story that one worker has taken to refresh.
type DirtyStory struct {
	ID          news.StoryID
	Dirty       int       // its count of changes when taken
	Until       time.Time // the lease's end, which also proves that the lease is this one
	Sealed      bool      // its text is gone, so what was derived must stay as it is
	CodeVersion int       // of its last refresh; 0 if that must be redone
}

// TakeDirtyStories leases up to limit of the stories that are owed a refresh.
func (s *Store) TakeDirtyStories(ctx context.Context, worker WorkerID, limit int) ([]DirtyStory, error) {
	return collect(ctx, s.pool, pgx.RowToStructByPos[DirtyStory], `
		UPDATE dirty_stories d SET held_by = $1, due_at = now() + $2::interval
		WHERE story_id = ANY (ARRAY(
		    SELECT story_id FROM dirty_stories WHERE due_at <= now() ORDER BY due_at LIMIT $3 FOR UPDATE SKIP LOCKED))
		RETURNING story_id, dirty, due_at, (SELECT sealed FROM stories WHERE id = story_id),
		          (SELECT code_version FROM stories WHERE id = story_id)`, worker, Lease, limit)
}

// LatestSummaries returns the newest summary version of each of the stories that has one.
func (s *Store) LatestSummaries(ctx context.Context, ids []news.StoryID) (map[news.StoryID]*news.Summary, error) {
	summaries, err := collect(ctx, s.pool, pgx.RowToAddrOfStructByPos[news.Summary], `
		SELECT latest.* FROM unnest($1::bigint[]) story, LATERAL (
		    SELECT id, story_id, as_of, created_at, headline, members, sentences FROM summaries
		    WHERE story_id = story ORDER BY as_of DESC, id DESC LIMIT 1) latest`, ids)
	byStory := make(map[news.StoryID]*news.Summary, len(summaries))
	for _, summary := range summaries {
		byStory[summary.Story] = summary
	}
	return byStory, err
}

// Refresh is all that was derived from one story's articles.
type Refresh struct {
	Lease     DirtyStory
	Story     news.Story                        // with no Articles if none shows
	Copies    map[news.ArticleID]news.ArticleID // the articles whose CopyOf changed
	Summaries []news.Summary                    // to append
	Facts     []news.Fact                       // to replace the stored ones
}

// SaveRefreshes stores refreshes made by the given version of the code, and ends their leases. A story
// that changed in the meantime stays dirty. A refresh whose lease was lost or revoked is dropped.
func (s *Store) SaveRefreshes(ctx context.Context, all []Refresh, codeVersion int) error {
	return s.inTransaction(ctx, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock_shared($1, 0)`, lockMembership); err != nil {
			return err
		}
		held, err := endLeases(ctx, tx, column(all, func(r *Refresh) DirtyStory { return r.Lease }))
		if err != nil {
			return err
		}
		refreshes := slices.DeleteFunc(slices.Clone(all), func(r Refresh) bool {
			return r.Lease.Sealed || !slices.Contains(held, r.Lease.ID)
		})
		batch := &pgx.Batch{}
		queueStories(batch, refreshes, codeVersion)
		queueSummaries(batch, refreshes, codeVersion)
		queueFacts(batch, refreshes)
		return tx.SendBatch(ctx, batch).Close()
	})
}

// endLeases returns the stories whose lease still held.
func endLeases(ctx context.Context, tx pgx.Tx, leases []DirtyStory) ([]news.StoryID, error) {
	return collect(ctx, tx, pgx.RowTo[news.StoryID], `
		WITH held AS (
		    SELECT d.story_id, d.dirty = l.dirty AS clean
		    FROM unnest($1::bigint[], $2::integer[], $3::timestamptz[]) l (id, dirty, until)
		    JOIN dirty_stories d ON d.story_id = l.id AND d.due_at = l.until FOR UPDATE OF d),
		cleared AS (DELETE FROM dirty_stories WHERE story_id IN (SELECT story_id FROM held WHERE clean)),
		again AS (
		    UPDATE dirty_stories SET held_by = NULL, due_at = now(), since = now(), failures = 0
		    WHERE story_id IN (SELECT story_id FROM held WHERE NOT clean))
		SELECT story_id FROM held`,
		column(leases, func(l *DirtyStory) news.StoryID { return l.ID }),
		column(leases, func(l *DirtyStory) int { return l.Dirty }),
		column(leases, func(l *DirtyStory) time.Time { return l.Until }))
}

// PostponeRefresh ends a lease whose refresh failed. Each failure doubles the wait, from a minute to about a day.
func (s *Store) PostponeRefresh(ctx context.Context, lease DirtyStory) error {
	_, err := s.pool.Exec(ctx, `
		UPDATE dirty_stories SET held_by = NULL, failures = failures + 1, due_at = now() + interval '1 minute' * 2 ^ least(failures, 10)
		WHERE story_id = $1 AND due_at = $2`, lease.ID, lease.Until)
	return err
}

// ReturnLeases gives back stories that could not be saved, to be taken again shortly.
func (s *Store) ReturnLeases(ctx context.Context, leases []DirtyStory) error {
	_, err := s.pool.Exec(ctx, `
		UPDATE dirty_stories d SET due_at = now() + interval '5 seconds'
		FROM unnest($1::bigint[], $2::timestamptz[]) l (id, until) WHERE d.story_id = l.id AND d.due_at = l.until`,
		column(leases, func(l *DirtyStory) news.StoryID { return l.ID }),
		column(leases, func(l *DirtyStory) time.Time { return l.Until }))
	return err
}
