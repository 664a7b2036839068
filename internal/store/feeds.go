package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"essence/internal/news"
)

const selectFeeds = `
	SELECT id, url, title, section, is_page, etag, last_modified, last_full_poll,
	       poll_interval, next_poll, last_success, last_error, failures, paused, retired
	FROM feeds `

func scanFeed(row pgx.CollectableRow) (news.Feed, error) {
	var f news.Feed
	err := row.Scan(&f.ID, &f.URL, &f.Title, &f.Section, &f.IsPage, &f.ETag, &f.LastModified, (*zeronull.Timestamptz)(&f.LastFullPoll),
		&f.Interval, &f.NextPoll, (*zeronull.Timestamptz)(&f.LastSuccess), &f.LastError, &f.Failures, &f.Paused, &f.Retired)
	return f, err
}

// Feeds returns every feed, by section and then in the order added.
func (s *Store) Feeds(ctx context.Context) ([]news.Feed, error) {
	return collect(ctx, s.pool, scanFeed, selectFeeds+`ORDER BY section, id`)
}

// AddFeeds stores the feeds that are not there yet, and returns how many those were.
// A working feed is there whatever the scheme, "www." or final slash, since redirects change those.
// A retired one gets another try. hostOf names the host that serves an address.
func (s *Store) AddFeeds(ctx context.Context, feeds []news.Feed, hostOf func(string) string) (int, error) {
	const bare = `regexp_replace(url, '^https?://(www\.)?|/$', '', 'g')`
	added, err := s.pool.Exec(ctx, `
		WITH revived AS (UPDATE feeds SET retired = false, next_poll = now() WHERE retired AND url = ANY ($1))
		INSERT INTO feeds (url, host, title, section, is_page)
		SELECT * FROM unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::boolean[]) given (url)
		WHERE `+bare+` NOT IN (SELECT `+bare+` FROM feeds WHERE last_success IS NOT NULL AND failures = 0)
		ON CONFLICT DO NOTHING`,
		column(feeds, func(f *news.Feed) string { return f.URL }),
		column(feeds, func(f *news.Feed) string { return hostOf(f.URL) }),
		column(feeds, func(f *news.Feed) string { return f.Title }),
		column(feeds, func(f *news.Feed) string { return f.Section }),
		column(feeds, func(f *news.Feed) bool { return f.IsPage }))
	return int(added.RowsAffected()), err
}

// RemoveFeeds stops following feeds, and fetching what they listed. Their articles stay.
func (s *Store) RemoveFeeds(ctx context.Context, ids ...news.FeedID) error {
	_, err := s.pool.Exec(ctx, `
		WITH removed AS (DELETE FROM feeds WHERE id = ANY ($1)),
		     unfetched AS (DELETE FROM links WHERE feed_id = ANY ($1) AND article_id IS NULL AND NOT erased)
		UPDATE links SET feed_id = NULL, due_at = NULL, entry = NULL, fetched_at = NULL
		WHERE feed_id = ANY ($1) AND article_id IS NOT NULL`, ids)
	return err
}

// NeverUsed reports whether the database has never had a feed or an article.
func (s *Store) NeverUsed(ctx context.Context) (bool, error) {
	var unused bool
	err := s.pool.QueryRow(ctx, `SELECT NOT f.is_called AND NOT a.is_called FROM feeds_id_seq f, articles_id_seq a`).Scan(&unused)
	return unused, err
}

// MakeFeedsDue asks for every feed to be polled now, and returns that time by the database's clock.
func (s *Store) MakeFeedsDue(ctx context.Context) (time.Time, error) {
	var now time.Time
	err := s.pool.QueryRow(ctx, `WITH due AS (UPDATE feeds SET next_poll = now() WHERE NOT paused AND NOT retired) SELECT now()`).Scan(&now)
	return now, err
}

// MakeFailingFeedsDue ends the back-off of the feeds whose last poll failed.
func (s *Store) MakeFailingFeedsDue(ctx context.Context) error {
	_, err := s.pool.Exec(ctx, `UPDATE feeds SET next_poll = now() WHERE failures > 0 AND next_poll > now()`)
	return err
}

// DueFeeds returns a host's feeds that were due by a time, or by now if that is zero.
func (s *Store) DueFeeds(ctx context.Context, host string, by time.Time) ([]news.Feed, error) {
	return collect(ctx, s.pool, scanFeed, selectFeeds+`
		WHERE host = $1 AND next_poll <= coalesce($2, now()) AND NOT paused AND NOT retired ORDER BY next_poll, id`,
		host, zeronull.Timestamptz(by))
}
