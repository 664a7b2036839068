package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"essence/internal/news"
)

// SubscriptionID identifies a subscription.
type SubscriptionID int64

// Subscription is a daily mail to one address about a search, a story or, with neither, the edition.
type Subscription struct {
	ID      SubscriptionID
	Address string
	Search  string
	Story   news.StoryID
	Minute  int    // of the local day
	Zone    string // empty for the site's
	Token   string // whoever holds it may unsubscribe

	Scheduled time.Time // when its time of day was chosen
	LastTurn  time.Time // when a worker last took it up; zero if none has
	RetryAt   time.Time // zero unless the last turn failed and is worth trying again
	CaughtUp  time.Time // the last turn that did not fail, or when it was added
	LastSent  time.Time
	LastError string // empty unless the last turn failed
}

// Topic says in a few words what the subscription is to.
func (s Subscription) Topic() string {
	switch {
	case s.Story != 0:
		return fmt.Sprintf("story %d", s.Story)
	case s.Search != "":
		return "the search “" + s.Search + "”"
	}
	return "the daily edition"
}

// Clock writes the local time of day at which its mail is sent: "07:00".
func (s Subscription) Clock() string { return fmt.Sprintf("%02d:%02d", s.Minute/60, s.Minute%60) }

const subscriptionColumns = `id, address, search, coalesce(story_id, 0), minute, zone, token,
	scheduled, last_turn, retry_at, caught_up, last_sent, last_error`

func scanSubscription(row pgx.CollectableRow) (Subscription, error) {
	var s Subscription
	err := row.Scan(&s.ID, &s.Address, &s.Search, &s.Story, &s.Minute, &s.Zone, &s.Token, &s.Scheduled,
		(*zeronull.Timestamptz)(&s.LastTurn), (*zeronull.Timestamptz)(&s.RetryAt), &s.CaughtUp,
		(*zeronull.Timestamptz)(&s.LastSent), &s.LastError)
	return s, err
}

// SaveSubscription stores a subscription's address, topic and time. If that address has that topic
// already, only the time changes. It checks nothing: mailer.Subscribe does.
func (s *Store) SaveSubscription(ctx context.Context, sub Subscription) (Subscription, error) {
	return s.oneSubscription(ctx, `
		INSERT INTO subscriptions (address, search, story_id, minute, zone, token) VALUES ($1, $2, nullif($3::bigint, 0), $4, $5, $6)
		ON CONFLICT (lower(address), search, coalesce(story_id, 0))
		DO UPDATE SET minute = excluded.minute, zone = excluded.zone, scheduled = now()
		RETURNING `+subscriptionColumns, sub.Address, sub.Search, sub.Story, sub.Minute, sub.Zone, rand.Text())
}

// Subscriptions lists them all, oldest first.
func (s *Store) Subscriptions(ctx context.Context) ([]Subscription, error) {
	subs, err := collect(ctx, s.pool, scanSubscription, `SELECT `+subscriptionColumns+` FROM subscriptions ORDER BY id`)
	if err != nil {
		return nil, fmt.Errorf("read subscriptions: %w", err)
	}
	return subs, nil
}

// SubscriptionByToken returns the subscription that an unsubscribe link names, or ErrNotFound.
func (s *Store) SubscriptionByToken(ctx context.Context, token string) (Subscription, error) {
	return s.oneSubscription(ctx, `SELECT `+subscriptionColumns+` FROM subscriptions WHERE token = $1`, token)
}

// RemoveSubscription forgets a subscription and what it was sent. Removing it twice is no error.
func (s *Store) RemoveSubscription(ctx context.Context, id SubscriptionID) error {
	if _, err := s.pool.Exec(ctx, `DELETE FROM subscriptions WHERE id = $1`, id); err != nil {
		return fmt.Errorf("remove subscription %d: %w", id, err)
	}
	return nil
}

func (s *Store) oneSubscription(ctx context.Context, sql string, args ...any) (Subscription, error) {
	rows, _ := s.pool.Query(ctx, sql, args...)
	sub, err := pgx.CollectOneRow(rows, scanSubscription)
	if errors.Is(err, pgx.ErrNoRows) {
		return sub, ErrNotFound
	} else if err != nil {
		return sub, fmt.Errorf("read or save a subscription: %w", err)
	}
	return sub, nil
}
