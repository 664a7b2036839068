package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"essence/internal/news"
)

// TrackingID identifies a tracking.
type TrackingID int64

// TrackingState says what a tracking is doing, in a word fit to show.
type TrackingState string

// A tracking starts, searches in rounds with spells of watching between them, and ends when its story goes quiet.
const (
	TrackingStarting  TrackingState = "starting"
	TrackingSearching TrackingState = "searching"
	TrackingWatching  TrackingState = "watching"
	TrackingEnded     TrackingState = "ended"
	TrackingFailed    TrackingState = "failed" // usually because the seed could not be had
)

// Busy reports whether the tracking's figures are about to change.
func (s TrackingState) Busy() bool { return s == TrackingStarting || s == TrackingSearching }

// ErrNoTracking means that there is no such tracking, or no longer.
var ErrNoTracking = errors.New("there is no such tracking")

// Tracking is a story that is followed by its links, from a seed article.
type Tracking struct {
	ID    TrackingID
	URL   string // the seed's, without credentials
	State TrackingState
	Error string // in plain words, when it has failed

	Seed     news.ArticleID // 0 until it is stored
	Title    string         // the seed's
	Story    news.StoryID   // 0 until the seed is clustered
	KeyWords []string

	Budget   int // pages for the round under way, or the last one
	Spent    int // of those
	Rounds   int // finished
	Kept     int // articles stored in all rounds, besides the seed
	Articles int // in the story, however they came

	Started  time.Time
	LastNews time.Time // when the story last gained an article, or when the tracking started if that is later
	Next     time.Time // when it looks again; zero for never
}

const selectTrackings = `
	SELECT t.id, t.url,
	       CASE WHEN t.error <> '' THEN 'failed' WHEN t.due_at IS NULL THEN 'ended' WHEN t.searching THEN 'searching'
	            WHEN t.rounds = 0 THEN 'starting' ELSE 'watching' END,
	       t.error, coalesce(a.id, 0), coalesce(a.title, ''), coalesce(a.story_id, 0), t.key_words, t.budget, t.spent, t.rounds,
	       (SELECT count(DISTINCT article_id) FROM leads WHERE tracking_id = t.id AND article_id <> a.id), story.articles,
	       t.started, greatest(t.started, story.last_seen), t.due_at
	FROM trackings t LEFT JOIN articles a ON a.id = t.article_id,
	     LATERAL (SELECT count(*) AS articles, max(first_seen) AS last_seen FROM articles WHERE story_id = a.story_id) story `

func scanTracking(row pgx.CollectableRow) (Tracking, error) {
	var t Tracking
	err := row.Scan(&t.ID, &t.URL, &t.State, &t.Error, &t.Seed, &t.Title, &t.Story, &t.KeyWords, &t.Budget, &t.Spent, &t.Rounds,
		&t.Kept, &t.Articles, &t.Started, &t.LastNews, (*zeronull.Timestamptz)(&t.Next))
	return t, err
}

// Trackings returns every tracking, the latest first.
func (s *Store) Trackings(ctx context.Context) ([]Tracking, error) {
	return collect(ctx, s.pool, scanTracking, selectTrackings+`ORDER BY t.started DESC, t.id DESC`)
}

// Tracking returns one tracking, or ErrNoTracking.
func (s *Store) Tracking(ctx context.Context, id TrackingID) (Tracking, error) {
	return s.trackingWhere(ctx, `t.id = $1`, id)
}

func (s *Store) trackingWhere(ctx context.Context, condition string, id TrackingID) (Tracking, error) {
	found, err := collect(ctx, s.pool, scanTracking, selectTrackings+`WHERE `+condition, id)
	switch {
	case err != nil:
		return Tracking{}, err
	case len(found) == 0:
		return Tracking{}, ErrNoTracking
	}
	return found[0], nil
}

// AddTracking owes a search of up to budget pages from a seed's address. One that is
// already tracked starts again, and remembers the pages that it has judged.
func (s *Store) AddTracking(ctx context.Context, key, url string, budget int) (TrackingID, error) {
	var id TrackingID
	err := s.pool.QueryRow(ctx, `
		INSERT INTO trackings (key, url, budget) VALUES ($1, $2, $3)
		ON CONFLICT (key) DO UPDATE
		SET url = $2, article_id = NULL, error = '', budget = $3, spent = 0, searching = false, rounds = 0, started = now(), due_at = now()
		RETURNING id`, key, url, budget).Scan(&id)
	return id, err
}

// StopTracking forgets a tracking, or returns ErrNoTracking. Its articles stay.
func (s *Store) StopTracking(ctx context.Context, id TrackingID) error {
	deleted, err := s.pool.Exec(ctx, `DELETE FROM trackings WHERE id = $1`, id)
	if err == nil && deleted.RowsAffected() == 0 {
		return ErrNoTracking
	}
	return err
}

// Verdict is what came of following a lead, in words fit to show.
type Verdict string

// The verdicts.
const (
	LeadKept      Verdict = "kept"
	LeadUnrelated Verdict = "unrelated"
	LeadScanned   Verdict = "scanned" // read only for its links
	LeadFailed    Verdict = "failed"
)

// Visit is a page that a tracking asked for.
type Visit struct {
	Key     string
	URL     string
	Title   string // may be empty
	Verdict Verdict
	Error   string // in plain words, when it failed
	At      time.Time
}

// Visits returns up to limit of the pages that a tracking asked for, the latest first.
func (s *Store) Visits(ctx context.Context, id TrackingID, limit int) ([]Visit, error) {
	return collect(ctx, s.pool, pgx.RowToStructByPos[Visit], `
		SELECT key, url, title, verdict, error, visited FROM leads
		WHERE tracking_id = $1 AND verdict IS NOT NULL ORDER BY visited DESC LIMIT $2`, id, limit)
}
