package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"essence/internal/news"
)

// PauseFeeds stops or resumes the polling of feeds.
func (s *Store) PauseFeeds(ctx context.Context, ids []news.FeedID, paused bool) error {
	_, err := s.pool.Exec(ctx, `UPDATE feeds SET paused = $2 WHERE id = ANY ($1)`, ids, paused)
	return err
}

// RetryFeeds makes feeds due now, even those that their publishers had retired. Paused ones stay paused.
func (s *Store) RetryFeeds(ctx context.Context, ids []news.FeedID) error {
	_, err := s.pool.Exec(ctx, `UPDATE feeds SET next_poll = now(), retired = false WHERE id = ANY ($1)`, ids)
	return err
}

// MoveFeeds chooses the section of feeds, and so of what they list from now on.
func (s *Store) MoveFeeds(ctx context.Context, ids []news.FeedID, section string) error {
	_, err := s.pool.Exec(ctx, `UPDATE feeds SET section = $2 WHERE id = ANY ($1)`, ids, section)
	return err
}

// HostQueue is what one host is owed.
type HostQueue struct {
	Host        string
	Pages       int       // to fetch, now or at a later try
	Retries     int       // of those, the ones that have failed
	PausedUntil time.Time // zero unless the host is being left alone
}

// HostQueues returns the hosts that are paused or have pages waiting, the paused and then the longest queues first.
func (s *Store) HostQueues(ctx context.Context, limit int) ([]HostQueue, error) {
	return collect(ctx, s.pool, func(row pgx.CollectableRow) (q HostQueue, err error) {
		err = row.Scan(&q.Host, &q.Pages, &q.Retries, (*zeronull.Timestamptz)(&q.PausedUntil))
		return q, err
	}, `
		SELECT host, coalesce(pages, 0), coalesce(retries, 0), paused_until
		FROM (SELECT host, count(*) AS pages, count(*) FILTER (WHERE failures > 0) AS retries
		      FROM links WHERE due_at IS NOT NULL GROUP BY host) waiting
		FULL JOIN (SELECT host, paused_until FROM hosts WHERE paused_until > now()) paused USING (host)
		ORDER BY paused_until IS NULL, 2 DESC, host LIMIT $1`, limit)
}
