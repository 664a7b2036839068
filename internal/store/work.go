package store

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"
)

// Lease is how long a living worker may keep a host or a story to itself.
// A dead worker's are freed as soon as its connection closes.
const Lease = 2 * time.Minute

// WorkerID marks the rows that one process is working on.
type WorkerID int32

// Presence tells other processes that a worker is alive, by holding a lock on a connection of its own.
// It is not safe for concurrent use.
type Presence struct {
	ID   WorkerID
	conn *pgx.Conn
}

// Announce starts a presence under a new id.
func (s *Store) Announce(ctx context.Context) (*Presence, error) {
	conn, err := s.connect(ctx)
	if err != nil {
		return nil, err
	}
	for {
		p := &Presence{ID: WorkerID(rand.Int32()), conn: conn}
		var free bool
		if err := conn.QueryRow(ctx, `SELECT pg_try_advisory_lock($1, $2)`, lockWorker, p.ID).Scan(&free); err != nil {
			conn.Close(ctx)
			return nil, err
		}
		if free {
			return p, nil
		}
	}
}

// Close ends the presence, which frees all that the worker held.
func (p *Presence) Close(ctx context.Context) { p.conn.Close(ctx) }

// FreeAbandoned frees what dead workers held. It fails if this presence has itself been lost.
func (p *Presence) FreeAbandoned(ctx context.Context) error {
	_, err := p.conn.Exec(ctx, `
		WITH living AS (SELECT objid::bigint AS id FROM pg_locks WHERE locktype = 'advisory' AND classid::bigint = $1),
		     freed AS (
		         UPDATE hosts SET held_by = NULL, woken_at = NULL WHERE host IN (
		             SELECT host FROM hosts
		             WHERE held_by IS NOT NULL AND (held_by NOT IN (TABLE living) OR held_at < now() - $2::interval)
		             FOR UPDATE SKIP LOCKED))
		UPDATE dirty_stories SET held_by = NULL, due_at = now() WHERE story_id IN (
		    SELECT story_id FROM dirty_stories
		    WHERE held_by IS NOT NULL AND held_by NOT IN (TABLE living) FOR UPDATE SKIP LOCKED)`, lockWorker, Lease)
	return err
}

// The work that is owed now. Feeds count if they were due by $1, or by now if that is null.
const (
	hostIsOpen = `NOT EXISTS (SELECT FROM hosts p WHERE p.host = d.host AND p.paused_until > now())`
	dueFeeds   = `FROM feeds d WHERE next_poll <= coalesce($1, now()) AND NOT paused AND NOT retired AND ` + hostIsOpen
	dueLinks   = `FROM links d WHERE due_at <= now() AND ` + hostIsOpen
)

// WakeHosts returns the hosts that are owed a job: they have due work, nobody holds
// them, and no job was queued for them within the last patience.
func (s *Store) WakeHosts(ctx context.Context, feedsDueBy time.Time, patience time.Duration) ([]string, error) {
	return collect(ctx, s.pool, pgx.RowTo[string], `
		INSERT INTO hosts (host, woken_at)
		SELECT host, now() FROM (SELECT host `+dueFeeds+` UNION SELECT host `+dueLinks+`) due LEFT JOIN hosts h USING (host)
		WHERE h.held_by IS NULL AND (h.woken_at IS NULL OR h.woken_at <= now() - $2::interval)
		ORDER BY host
		ON CONFLICT (host) DO UPDATE SET woken_at = now() WHERE hosts.held_by IS NULL
		RETURNING host`, zeronull.Timestamptz(feedsDueBy), patience)
}

// HoldHost gives a host to one worker, and reports false if another has it.
func (s *Store) HoldHost(ctx context.Context, host string, worker WorkerID) (bool, error) {
	held, err := s.pool.Exec(ctx, `UPDATE hosts SET held_by = $2, held_at = now() WHERE host = $1 AND held_by IS NULL`, host, worker)
	return held.RowsAffected() == 1, err
}

// ReleaseHost gives a host back. After a failure it counts as just woken, so that the next try waits.
func (s *Store) ReleaseHost(ctx context.Context, host string, worker WorkerID, failed bool) error {
	_, err := s.pool.Exec(ctx, `
		UPDATE hosts SET held_by = NULL, woken_at = CASE WHEN $3 THEN now() END
		WHERE host = $1 AND held_by = $2`, host, worker, failed)
	return err
}

// Backlog counts the work that is due or under way. Later retries do not count, and nor do paused
// hosts, but for one whose job has yet to store what it had before the pause.
type Backlog struct {
	Feeds     int           // to poll
	Pages     int           // to fetch
	Trackings int           // to search for
	Articles  int           // to cluster
	Stories   int           // to refresh
	Waited    time.Duration // by the story that has been due for longest
}

// Backlog reads one snapshot of the work owed, with the feeds that were due by a time, or by now if that is zero.
func (s *Store) Backlog(ctx context.Context, feedsDueBy time.Time) (Backlog, error) {
	var b Backlog
	err := s.pool.QueryRow(ctx, `
		SELECT (SELECT count(*) `+dueFeeds+`),
		       (SELECT count(*) `+dueLinks+`) + (SELECT count(*) FROM hosts WHERE held_by IS NOT NULL AND paused_until > now()),
		       (SELECT count(*) FROM trackings t WHERE `+trackingIsDue+`), (SELECT count(*) FROM unclustered),
		       count(*), coalesce(now() - min(since), '0')
		FROM dirty_stories WHERE due_at <= now() OR held_by IS NOT NULL`, zeronull.Timestamptz(feedsDueBy)).
		Scan(&b.Feeds, &b.Pages, &b.Trackings, &b.Articles, &b.Stories, &b.Waited)
	return b, err
}
