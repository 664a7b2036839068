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
	// Some feeds touch every entry at every poll, so after two changes with no edit behind them the waits double, up to a day.
	// Some pages are rewritten for ever, so past ten texts the wait grows with their square: about 125 texts in a year.
	// A new page counts as due since its publication, which puts the newest first.
	batch.Queue(`
		INSERT INTO links (key, url, host, guid, entry, entry_hash, feed_id, section, due_at)
		SELECT l.key, l.url, l.host, nullif(l.guid, ''), l.entry, l.hash, f.id, f.section, least(now(), l.published)
		FROM unnest($2::text[], $3::text[], $4::text[], $5::text[], $6::jsonb[], $7::bigint[], $8::timestamptz[])
		     l (key, url, host, guid, entry, hash, published), feeds f
		WHERE f.id = $1
		ON CONFLICT (key) DO UPDATE
		SET feed_id = excluded.feed_id, guid = excluded.guid, entry_hash = excluded.entry_hash, failures = 0,
		    entry = CASE WHEN links.feed_id IS NOT NULL OR links.article_id IS NULL THEN excluded.entry END,
		    due_at = CASE WHEN links.feed_id IS NOT NULL OR links.article_id IS NULL THEN greatest(now(),
		        (SELECT edited + interval '1 minute' * (revision - 10) ^ 2 FROM articles WHERE id = links.article_id AND revision > 10),
		        CASE WHEN links.idle >= 2 THEN links.fetched_at + least(interval '15 minutes' * 2 ^ least(links.idle - 2, 7), '1 day') END) END
		WHERE NOT links.erased AND (links.feed_id IS NULL OR links.feed_id = excluded.feed_id AND links.entry_hash <> excluded.entry_hash)`,
		f.ID,
		column(listings, func(l *Listing) string { return l.Key }),
		column(listings, func(l *Listing) string { return l.Entry.URL }),
		column(listings, func(l *Listing) string { return l.Host }),
		column(listings, func(l *Listing) string { return l.Entry.GUID }),
		column(listings, func(l *Listing) news.Entry { return l.Entry }),
		column(listings, func(l *Listing) int64 { return l.Hash }),
		column(listings, func(l *Listing) zeronull.Timestamptz { return zeronull.Timestamptz(l.Entry.Published) }))
	return s.pool.SendBatch(ctx, batch).Close()
}

// Link is a page that is owed a fetch.
type Link struct {
	Key       string
	Entry     news.Entry
	Recheck   bool // no feed asked for this fetch, so Entry is made of the stored article
	Section   string
	FeedTitle string
	FeedURL   string
	FirstSeen time.Time
	Due       time.Time
	Failures  int
	Article   news.ArticleID // what it led to last time, or 0
	SameGUID  news.ArticleID // the article that its feed listed under the same GUID at another address, or 0
}

// DueLinks returns up to limit of a host's due pages, the newest first, and those that have given
// no article yet before the rest. A paused host has none.
func (s *Store) DueLinks(ctx context.Context, host string, limit int) ([]Link, error) {
	const order = `ORDER BY d.article_id IS NOT NULL, d.due_at DESC`
	return collect(ctx, s.pool, pgx.RowToStructByPos[Link], `
		SELECT d.key, coalesce(d.entry, (
		           SELECT jsonb_build_object('url', d.url, 'title', r.title, 'text', r.text, 'language', a.language)
		           FROM articles a JOIN revisions r ON r.article_id = a.id AND r.revision = a.revision WHERE a.id = d.article_id),
		           jsonb_build_object('url', d.url)),
		       d.entry IS NULL, d.section, coalesce(f.title, ''), coalesce(f.url, ''),
		       d.first_seen, d.due_at, d.failures, coalesce(d.article_id, 0),
		       coalesce((SELECT max(o.article_id) FROM links o WHERE o.feed_id = d.feed_id AND o.guid = d.guid AND o.key <> d.key), 0)
		FROM (SELECT * `+dueLinks+` AND host = $1 `+order+` LIMIT $2) d LEFT JOIN feeds f ON f.id = d.feed_id `+order, host, limit)
}

// Outcome is how a fetch ended.
type Outcome struct {
	Link      Link
	Failed    bool
	Postponed bool      // nothing was asked, since a host is paused
	Idle      bool      // the page gave nothing new
	Next      time.Time // when to try again; zero for never
}

// Settle records how fetches ended. A link whose entry changed in the meantime stays due.
func (in *Intake) Settle(outcomes []Outcome) {
	if len(outcomes) == 0 {
		return
	}
	in.last.Queue(`
		UPDATE links
		SET due_at = o.next, entry = CASE WHEN o.next IS NOT NULL THEN entry END,
		    failures = CASE WHEN o.postponed THEN failures WHEN o.failed THEN failures + 1 ELSE 0 END,
		    fetched_at = CASE WHEN o.postponed THEN fetched_at WHEN NOT o.failed THEN now() END,
		    idle = CASE WHEN o.postponed OR o.failed THEN links.idle WHEN o.idle THEN links.idle + (entry IS NOT NULL)::int ELSE 0 END
		FROM unnest($1::text[], $2::timestamptz[], $3::boolean[], $4::boolean[], $5::boolean[], $6::timestamptz[])
		     o (key, due, failed, postponed, idle, next)
		WHERE links.key = o.key AND links.due_at = o.due`,
		column(outcomes, func(o *Outcome) string { return o.Link.Key }),
		column(outcomes, func(o *Outcome) time.Time { return o.Link.Due }),
		column(outcomes, func(o *Outcome) bool { return o.Failed }),
		column(outcomes, func(o *Outcome) bool { return o.Postponed }),
		column(outcomes, func(o *Outcome) bool { return o.Idle }),
		column(outcomes, func(o *Outcome) zeronull.Timestamptz { return zeronull.Timestamptz(o.Next) }))
}

// Rechecks says when pages are fetched again with no word from their feeds.
type Rechecks struct {
	Developing time.Duration // a story develops if it has two outlets or an edit, and a text newer than this
	LeastGap   time.Duration // between fetches; beyond that, an article must have doubled in age
	Until      time.Duration // the age at which an article is left alone
}

// ScheduleRechecks makes the pages of developing stories due, each by the address that last gave it.
// Imported articles, walled ones and those of paused or removed feeds are left alone.
func (s *Store) ScheduleRechecks(ctx context.Context, r Rechecks) error {
	_, err := s.pool.Exec(ctx, `
		UPDATE links SET due_at = now() WHERE due_at IS NULL AND key IN (
		    SELECT l.key FROM articles a JOIN stories s ON s.id = a.story_id, LATERAL (
		        SELECT key, fetched_at, feed_id FROM links
		        WHERE article_id = a.id AND fetched_at IS NOT NULL ORDER BY fetched_at DESC LIMIT 1) l
		    WHERE a.published > now() - $3::interval AND NOT a.partial
		      AND s.updated > now() - $1::interval AND (s.outlets > 1 OR a.edited IS NOT NULL)
		      AND now() - l.fetched_at >= greatest($2::interval, l.fetched_at - a.published)
		      AND NOT EXISTS (SELECT FROM feeds WHERE id = l.feed_id AND paused))`, r.Developing, r.LeastGap, r.Until)
	return err
}
