package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgtype/zeronull"
)

// Status is the state of an installation, for its operator.
type Status struct {
	Crawl        CrawlStatus // of the feeds that are polled
	PausedFeeds  int
	RetiredFeeds int

	Workers       int // processes that are crawling or analysing now
	Queue         Backlog
	RetriedPages  int // failed, and will be fetched again later
	FailedStories int // could not be refreshed, and will be tried again later

	Articles       int
	RecentArticles int       // stored in the last 24 hours
	NewestArticle  time.Time // when it was stored; zero if there is none
	Stories        int
	Sealed         int // stories whose text retention has dropped
	Outdated       int // stories that `essence reprocess` would redo

	Disk       Disk
	LastBackup time.Time // zero if there has been none
}

// Disk is the size of the database's files, without Postgres's write-ahead log.
type Disk struct {
	Bytes       int64
	DailyGrowth int64         // in bytes
	Watched     time.Duration // over which growth was measured: up to a week, and zero during the first day
}

// Status reads the state of the installation, given this program's version of the analysis.
// It counts the rows of articles and stories, so it is not for visitors' pages.
func (s *Store) Status(ctx context.Context, codeVersion int) (st Status, err error) {
	if st.Crawl, err = s.CrawlStatus(ctx); err != nil {
		return st, err
	}
	if st.Queue, err = s.Backlog(ctx, time.Time{}); err != nil {
		return st, fmt.Errorf("read the queue: %w", err)
	}
	if st.Disk, err = s.disk(ctx); err != nil {
		return st, fmt.Errorf("read the database's size: %w", err)
	}
	err = s.pool.QueryRow(ctx, `
		SELECT * FROM
		    (SELECT count(*) FILTER (WHERE paused AND NOT retired), count(*) FILTER (WHERE retired) FROM feeds) feeds,
		    (SELECT count(*) FROM pg_locks l JOIN pg_database d ON d.oid = l.database
		     WHERE d.datname = current_database() AND l.locktype = 'advisory' AND l.classid::bigint = $2) workers,
		    (SELECT count(*) FROM links WHERE due_at > now() AND failures > 0) retried,
		    (SELECT count(*) FROM dirty_stories WHERE failures > 0) failed,
		    (SELECT count(*), count(*) FILTER (WHERE first_seen > now() - interval '24 hours'), max(first_seen) FROM articles) articles,
		    (SELECT count(*), count(*) FILTER (WHERE sealed) FROM stories WHERE merged_into IS NULL AND articles > 0) stories,
		    (SELECT count(*) `+outdatedStories+`) outdated,
		    (SELECT max(taken_at) FROM last_backup) backup`, codeVersion, lockWorker).
		Scan(&st.PausedFeeds, &st.RetiredFeeds, &st.Workers, &st.RetriedPages, &st.FailedStories,
			&st.Articles, &st.RecentArticles, (*zeronull.Timestamptz)(&st.NewestArticle), &st.Stories, &st.Sealed, &st.Outdated,
			(*zeronull.Timestamptz)(&st.LastBackup))
	if err != nil {
		return st, fmt.Errorf("read the status: %w", err)
	}
	return st, nil
}

func (s *Store) disk(ctx context.Context) (d Disk, err error) {
	var earlier int64
	err = s.pool.QueryRow(ctx, `
		SELECT pg_database_size(current_database()), coalesce(max(bytes), 0), coalesce(now() - max(at), '0')
		FROM (SELECT * FROM disk_sizes WHERE at <= now() - interval '1 day' ORDER BY at LIMIT 1) oldest`).Scan(&d.Bytes, &earlier, &d.Watched)
	if d.Watched > 0 {
		d.DailyGrowth = int64(float64(d.Bytes-earlier) * 24 / d.Watched.Hours())
	}
	return d, err
}

// RecordDiskSize notes the database's size, unless that has been done today, and forgets sizes older than a week.
func (s *Store) RecordDiskSize(ctx context.Context) error {
	_, err := s.pool.Exec(ctx, `
		WITH forgotten AS (DELETE FROM disk_sizes WHERE at < now() - interval '7 days')
		INSERT INTO disk_sizes VALUES (current_date, now(), pg_database_size(current_database())) ON CONFLICT DO NOTHING`)
	return err
}
