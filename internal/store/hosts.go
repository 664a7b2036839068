package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"
)

// Reserve books the host's next request slot for all workers, and returns how long to wait for it.
func (s *Store) Reserve(ctx context.Context, host string, delay time.Duration) (time.Duration, error) {
	var wait time.Duration
	err := s.pool.QueryRow(ctx, `
		INSERT INTO hosts (host, next_request_at) VALUES ($1, clock_timestamp() + $2)
		ON CONFLICT (host) DO UPDATE SET next_request_at = greatest(hosts.next_request_at, clock_timestamp()) + $2
		RETURNING greatest(next_request_at - $2::interval - clock_timestamp(), '0')`, host, delay).Scan(&wait)
	return wait, err
}

// Pause leaves a host alone until a time, as it asked.
func (s *Store) Pause(ctx context.Context, host string, until time.Time) error {
	_, err := s.pool.Exec(ctx, `
		INSERT INTO hosts (host, paused_until) VALUES ($1, $2)
		ON CONFLICT (host) DO UPDATE SET paused_until = greatest(hosts.paused_until, $2)`, host, until)
	return err
}

// PausedUntil returns when a host's pause ends, or the zero time if it is not paused.
func (s *Store) PausedUntil(ctx context.Context, host string) (time.Time, error) {
	var until zeronull.Timestamptz
	err := s.pool.QueryRow(ctx, `SELECT max(paused_until) FROM hosts WHERE host = $1 AND paused_until > now()`, host).Scan(&until)
	return time.Time(until), err
}

// Robots returns an origin's robots.txt and when it was fetched, or the zero time if it never was.
func (s *Store) Robots(ctx context.Context, origin string) (body []byte, fetched time.Time, err error) {
	err = s.pool.QueryRow(ctx, `SELECT body, fetched_at FROM robots WHERE origin = $1`, origin).Scan(&body, &fetched)
	if errors.Is(err, pgx.ErrNoRows) {
		err = nil
	}
	return body, fetched, err
}

// SaveRobots stores an origin's robots.txt as of now.
func (s *Store) SaveRobots(ctx context.Context, origin string, body []byte) error {
	_, err := s.pool.Exec(ctx, `
		INSERT INTO robots VALUES ($1, coalesce($2, ''::bytea), now())
		ON CONFLICT (origin) DO UPDATE SET body = excluded.body, fetched_at = excluded.fetched_at`, origin, body)
	return err
}

// ForgetStale drops what is known of hosts that have not been asked for a week, and gives up on the pages
// that have waited as long behind a host's pauses. Their articles keep the text that they have.
func (s *Store) ForgetStale(ctx context.Context) error {
	batch := &pgx.Batch{}
	batch.Queue(`DELETE FROM robots WHERE fetched_at < now() - interval '7 days'`)
	batch.Queue(`
		DELETE FROM hosts WHERE host IN (
		    SELECT host FROM hosts WHERE held_by IS NULL AND greatest(next_request_at, paused_until, held_at, woken_at) < now() - interval '7 days'
		    FOR UPDATE SKIP LOCKED)`)
	batch.Queue(`
		UPDATE links SET due_at = NULL, entry = NULL WHERE key IN (
		    SELECT key FROM links WHERE due_at < now() - interval '7 days' AND article_id IS NOT NULL FOR UPDATE SKIP LOCKED)`)
	return s.pool.SendBatch(ctx, batch).Close()
}
