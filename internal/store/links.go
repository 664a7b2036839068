package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"essence/internal/news"
)

// Listing is a feed's entry, with what identifies its page.
type Listing struct {
	Entry news.Entry
	Key   string // the normalized address
	Host  string
	Hash  int64 // changes when the entry is edited
}

// SavePoll stores a feed's new state together with what it listed, so that a validator is never
// saved without its items. New and edited entries become due. Keys must be distinct and sorted.
// host serves the feed's address, which may have moved.
func (s *Store) SavePoll(ctx context.Context, f news.Feed, host string, listings []Listing) error {
	batch := &pgx.Batch{}
	// A feed that moves to an address we already follow keeps its old one, and goes on being redirected.
	batch.Queue(`
		UPDATE feeds SET url = CASE WHEN taken THEN url ELSE $2 END, host = CASE WHEN taken THEN host ELSE $3 END,
		       title = $4, etag = $5, last_modified = $6, last_full_poll = $7, poll_interval = $8,
		       next_poll = $9, last_success = $10, last_error = $11, failures = $12, retired = $13
		FROM (SELECT EXISTS (SELECT FROM feeds WHERE url = $2) AS taken) address
		WHERE id = $1`,
		f.ID, f.URL, host, f.Title, f.ETag, f.LastModified, zeronull.Timestamptz(f.LastFullPoll), f.Interval,
		f.NextPoll, zeronull.Timestamptz(f.LastSuccess), f.LastError, f.Failures, f.Retired)
	// Only the first feed to list a page speaks for it: two feeds' teasers differ without any edit.
	batch.Queue(`
		INSERT INTO links (key, url, host, guid, entry, entry_hash, feed_id, section, due_at)
		SELECT l.key, l.url, l.host, nullif(l.guid, ''), l.entry, l.hash, f.id, f.section, now()
		FROM unnest($2::text[], $3::text[], $4::text[], $5::text[], $6::jsonb[], $7::bigint[]) l (key, url, host, guid, entry, hash),
		     feeds f
		WHERE f.id = $1
		ON CONFLICT (key) DO UPDATE
		SET feed_id = excluded.feed_id, guid = excluded.guid, entry_hash = excluded.entry_hash, failures = 0,
		    entry = CASE WHEN links.feed_id IS NOT NULL OR links.article_id IS NULL THEN excluded.entry END,
		    due_at = CASE WHEN links.feed_id IS NOT NULL OR links.article_id IS NULL THEN now() END
		WHERE NOT links.erased AND (links.feed_id IS NULL OR links.feed_id = excluded.feed_id AND links.entry_hash <> excluded.entry_hash)`,
		f.ID,
		column(listings, func(l *Listing) string { return l.Key }),
		column(listings, func(l *Listing) string { return l.Entry.URL }),
		column(listings, func(l *Listing) string { return l.Host }),
		column(listings, func(l *Listing) string { return l.Entry.GUID }),
		column(listings, func(l *Listing) news.Entry { return l.Entry }),
		column(listings, func(l *Listing) int64 { return l.Hash }))
	return s.pool.SendBatch(ctx, batch).Close()
}

// Link is a page that is owed a fetch.
type Link struct {
	Key       string
	Entry     news.Entry // only the address, when no feed asked for this fetch
	Section   string
	FeedTitle string
	FeedURL   string
	FirstSeen time.Time
	Due       time.Time
	Failures  int
	Article   news.ArticleID // what it led to last time, or 0
	SameGUID  news.ArticleID // the article that its feed listed under the same GUID at another address, or 0
}

// DueLinks returns up to limit of a host's due pages, the newest listed first. A paused host has none.
func (s *Store) DueLinks(ctx context.Context, host string, limit int) ([]Link, error) {
	return collect(ctx, s.pool, pgx.RowToStructByPos[Link], `
		SELECT d.key, coalesce(d.entry, jsonb_build_object('url', d.url)), d.section, coalesce(f.title, ''), coalesce(f.url, ''),
		       d.first_seen, d.due_at, d.failures, coalesce(d.article_id, 0),
		       coalesce((SELECT max(o.article_id) FROM links o WHERE o.feed_id = d.feed_id AND o.guid = d.guid AND o.key <> d.key), 0)
		FROM (SELECT * `+dueLinks+` AND host = $1 ORDER BY due_at DESC LIMIT $2) d LEFT JOIN feeds f ON f.id = d.feed_id`, host, limit)
}

// Outcome is how a fetch ended.
type Outcome struct {
	Link   Link
	Failed bool
	Next   time.Time // when to fetch again; zero for never
}

// Settle records how fetches ended. A link whose entry changed in the meantime stays due.
func (in *Intake) Settle(ctx context.Context, outcomes []Outcome) error {
	_, err := in.tx.Exec(ctx, `
		UPDATE links SET due_at = o.next, failures = CASE WHEN o.failed THEN failures + 1 ELSE 0 END,
		                 entry = CASE WHEN o.failed AND o.next IS NOT NULL THEN entry END
		FROM unnest($1::text[], $2::timestamptz[], $3::boolean[], $4::timestamptz[]) o (key, due, failed, next)
		WHERE links.key = o.key AND links.due_at = o.due`,
		column(outcomes, func(o *Outcome) string { return o.Link.Key }),
		column(outcomes, func(o *Outcome) time.Time { return o.Link.Due }),
		column(outcomes, func(o *Outcome) bool { return o.Failed }),
		column(outcomes, func(o *Outcome) zeronull.Timestamptz { return zeronull.Timestamptz(o.Next) }))
	return err
}
