package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"essence/internal/news"
)

// A tracking is not owed work while its seed waits for the clusterer.
const trackingIsDue = `t.due_at <= now() AND NOT EXISTS (SELECT FROM articles WHERE id = t.article_id AND story_id IS NULL)`

// DueTrackings returns the trackings that are owed work, the longest waiting first.
func (s *Store) DueTrackings(ctx context.Context) ([]TrackingID, error) {
	return collect(ctx, s.pool, pgx.RowTo[TrackingID], `SELECT id FROM trackings t WHERE `+trackingIsDue+` ORDER BY due_at`)
}

// WithTracking runs do on a tracking, unless another worker has it or it is no longer due.
func (s *Store) WithTracking(ctx context.Context, id TrackingID, do func(Tracking) error) error {
	conn, err := s.tryLock(ctx, lockTracking, int32(id))
	if conn == nil {
		return err
	}
	defer conn.Close(ctx)
	t, err := s.trackingWhere(ctx, `t.id = $1 AND `+trackingIsDue, id)
	if errors.Is(err, ErrNoTracking) {
		return nil
	} else if err != nil {
		return err
	}
	return do(t)
}

// Lead is a link that a tracking may follow.
type Lead struct {
	Key     string
	URL     string
	Title   string
	Promise float64 // the highest is followed first
	Hub     bool    // a page of the story or a front page: read for its links, and again in later rounds
}

// queueLeads adds to the frontier, but not what is stored or was judged. Keys must be distinct.
// A hub or a page that failed waits again, unless it was asked for within a quarter of an hour.
func queueLeads(batch *pgx.Batch, id TrackingID, leads []Lead) {
	batch.Queue(`
		INSERT INTO leads (tracking_id, key, url, title, promise, hub)
		SELECT t.id, l.* FROM trackings t,
		     unnest($2::text[], $3::text[], $4::text[], $5::real[], $6::boolean[]) l (key, url, title, promise, hub)
		WHERE t.id = $1 AND NOT EXISTS (SELECT FROM links WHERE key = l.key AND (erased OR article_id IS NOT NULL AND NOT l.hub))
		ON CONFLICT (tracking_id, key) DO UPDATE
		SET verdict = NULL, promise = greatest(leads.promise, excluded.promise), hub = leads.hub OR excluded.hub
		WHERE leads.verdict IS NULL OR (excluded.hub OR leads.verdict = 'failed') AND leads.visited < now() - interval '15 minutes'`,
		id,
		column(leads, func(l *Lead) string { return l.Key }),
		column(leads, func(l *Lead) string { return l.URL }),
		column(leads, func(l *Lead) string { return l.Title }),
		column(leads, func(l *Lead) float64 { return l.Promise }),
		column(leads, func(l *Lead) bool { return l.Hub }))
}

// queueVisit records a visit. A page that was kept counts as fetched, so that it is checked for edits like a feed's.
func queueVisit(batch *pgx.Batch, id TrackingID, v Visit) {
	batch.Queue(`
		WITH kept AS (UPDATE links SET fetched_at = now() WHERE key = $2 AND $5 = 'kept' RETURNING article_id)
		INSERT INTO leads (tracking_id, key, url, title, promise, hub, verdict, error, article_id, visited)
		SELECT id, $2, $3, $4, 0, false, $5, $6, (TABLE kept), now() FROM trackings WHERE id = $1
		ON CONFLICT (tracking_id, key) DO UPDATE
		SET title = excluded.title, error = excluded.error, visited = excluded.visited,
		    article_id = coalesce(leads.article_id, excluded.article_id),
		    verdict = CASE WHEN leads.article_id IS NULL THEN excluded.verdict ELSE 'kept' END`,
		id, v.Key, v.URL, v.Title, v.Verdict, v.Error)
}

// SaveSeed records the visit to a tracking's seed, and the leads on its page. The
// seed is the article stored at that address. If there is none, the tracking fails for the given reason.
func (s *Store) SaveSeed(ctx context.Context, id TrackingID, v Visit, found []Lead, otherwise string) error {
	batch := &pgx.Batch{}
	queueVisit(batch, id, v)
	queueLeads(batch, id, found)
	batch.Queue(`
		UPDATE trackings SET article_id = seed, spent = 1,
		       error = CASE WHEN seed IS NULL THEN $3 ELSE '' END, due_at = CASE WHEN seed IS NOT NULL THEN due_at END
		FROM (SELECT max(article_id) AS seed FROM links WHERE key = $2) stored WHERE id = $1`, id, v.Key, otherwise)
	return s.pool.SendBatch(ctx, batch).Close()
}

// FailTracking ends a tracking for a reason, in plain words.
func (s *Store) FailTracking(ctx context.Context, id TrackingID, reason string) error {
	_, err := s.pool.Exec(ctx, `UPDATE trackings SET error = $2, searching = false, due_at = NULL WHERE id = $1`, id, reason)
	return err
}

// Round is the plan for one search.
type Round struct {
	KeyWords []string
	Budget   int
	Spent    int // the first round has paid for the seed
	Hubs     []Lead
}

// BeginRound sets a tracking searching.
func (s *Store) BeginRound(ctx context.Context, id TrackingID, r Round) error {
	batch := &pgx.Batch{}
	batch.Queue(`UPDATE trackings SET searching = true, key_words = coalesce($2::text[], '{}'), budget = $3, spent = $4 WHERE id = $1`,
		id, r.KeyWords, r.Budget, r.Spent)
	queueLeads(batch, id, r.Hubs)
	return s.pool.SendBatch(ctx, batch).Close()
}

// BestLead returns the most promising lead, or false when none is left or the round's budget is spent.
func (s *Store) BestLead(ctx context.Context, id TrackingID) (Lead, bool, error) {
	best, err := collect(ctx, s.pool, pgx.RowToStructByPos[Lead], `
		SELECT l.key, l.url, l.title, l.promise, l.hub FROM leads l JOIN trackings t ON t.id = l.tracking_id
		WHERE t.id = $1 AND t.searching AND t.spent < t.budget AND l.verdict IS NULL ORDER BY l.promise DESC, l.key LIMIT 1`, id)
	if len(best) == 0 {
		return Lead{}, false, err
	}
	return best[0], true, err
}

// SaveVisit records what came of a lead and the leads on its page, and spends a page of the budget.
func (s *Store) SaveVisit(ctx context.Context, id TrackingID, v Visit, found []Lead) error {
	batch := &pgx.Batch{}
	batch.Queue(`UPDATE trackings SET spent = spent + 1 WHERE id = $1 AND searching`, id)
	queueVisit(batch, id, v)
	queueLeads(batch, id, found)
	return s.pool.SendBatch(ctx, batch).Close()
}

// EndRound drops the leads that the budget did not reach, and sets the next round: zero for none.
func (s *Store) EndRound(ctx context.Context, id TrackingID, next time.Time) error {
	_, err := s.pool.Exec(ctx, `
		WITH ended AS (UPDATE trackings SET searching = false, rounds = rounds + 1, due_at = $2 WHERE id = $1 AND searching RETURNING id),
		     unvisited AS (DELETE FROM leads WHERE tracking_id IN (TABLE ended) AND verdict IS NULL AND article_id IS NULL)
		UPDATE leads SET verdict = 'kept' WHERE tracking_id IN (TABLE ended) AND verdict IS NULL AND article_id IS NOT NULL`,
		id, zeronull.Timestamptz(next))
	return err
}

// TrackedArticles returns the latest texts of up to limit articles of a tracking's story: the seed, then from the
// latest back. Those that it kept count even if the clusterer has not placed them yet.
func (s *Store) TrackedArticles(ctx context.Context, t Tracking, limit int) ([]news.Article, error) {
	return collect(ctx, s.pool, scanText, selectTexts+`
		WHERE r.revision = a.revision AND a.id = ANY (ARRAY(
		    SELECT id FROM articles WHERE story_id = $2 OR id = $3
		    UNION SELECT article_id FROM leads JOIN unclustered USING (article_id) WHERE tracking_id = $1))
		ORDER BY a.id = $3 DESC, a.published DESC, a.id LIMIT $4`, t.ID, t.Story, t.Seed, limit)
}
