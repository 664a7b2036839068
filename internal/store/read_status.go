package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"
)

// CrawlStatus is what readers may know about the crawl. It covers feeds that are neither paused nor retired.
type CrawlStatus struct {
	Feeds       int
	Working     int       // answered when last polled
	Failing     int       // did not
	LastSuccess time.Time // zero if no feed ever answered
	NextDue     time.Time // the earliest poll that is owed; long past when nothing is crawling
	CommonError string    // the most frequent reason among failing feeds
}

// CrawlStatus sums up the state of the feeds.
func (s *Store) CrawlStatus(ctx context.Context) (CrawlStatus, error) {
	var c CrawlStatus
	err := s.pool.QueryRow(ctx, `
		SELECT count(*), count(*) FILTER (WHERE failures = 0 AND last_success IS NOT NULL), count(*) FILTER (WHERE failures > 0),
		       max(last_success), min(next_poll),
		       coalesce(mode() WITHIN GROUP (ORDER BY last_error) FILTER (WHERE failures > 0), '')
		FROM feeds WHERE NOT paused AND NOT retired`).
		Scan(&c.Feeds, &c.Working, &c.Failing, (*zeronull.Timestamptz)(&c.LastSuccess), (*zeronull.Timestamptz)(&c.NextDue), &c.CommonError)
	if err != nil {
		return c, fmt.Errorf("read the crawl's status: %w", err)
	}
	return c, nil
}

// FirstCrawl counts the articles that are stored and those still to fetch.
// It reads whole tables, so it is for a site with no stories yet.
func (s *Store) FirstCrawl(ctx context.Context) (stored, waiting int, err error) {
	err = s.pool.QueryRow(ctx, `
		SELECT (SELECT count(*) FROM articles), (SELECT count(*) FROM links WHERE due_at IS NOT NULL)`).Scan(&stored, &waiting)
	if err != nil {
		return 0, 0, fmt.Errorf("read the first crawl's progress: %w", err)
	}
	return stored, waiting, nil
}

// OutletActivity is how much one outlet published in some period.
type OutletActivity struct {
	Site, Name string
	Articles   int
	Copies     int // of those, near-identical to an earlier report
	Latest     time.Time
}

// ActiveOutlets returns the outlets that published since a time, the busiest first.
func (s *Store) ActiveOutlets(ctx context.Context, since time.Time, limit int) ([]OutletActivity, error) {
	outlets, err := collect(ctx, s.pool, pgx.RowToStructByPos[OutletActivity], `
		SELECT o.site, o.name, a.articles, a.copies, a.latest
		FROM (SELECT site, count(*) AS articles, count(copy_of) AS copies, max(published) AS latest
		      FROM articles WHERE published >= $1 GROUP BY site) a
		JOIN outlets o ON o.site = a.site AND NOT o.hidden
		ORDER BY a.articles DESC, o.site LIMIT $2`, since, limit)
	if err != nil {
		return nil, fmt.Errorf("read active outlets: %w", err)
	}
	return outlets, nil
}
