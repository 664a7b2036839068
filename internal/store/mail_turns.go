package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"essence/internal/news"
)

// Mark is the hash of something that a subscriber has been told.
type Mark int64

// Told is what a subscriber has been told of each story.
type Told map[news.StoryID][]Mark

// TakeTurn reports whether the caller may send a subscription's mail. Of all who read the
// subscription in the same state only one may, and none if it has been removed since.
func (s *Store) TakeTurn(ctx context.Context, sub Subscription, now time.Time) (bool, error) {
	tag, err := s.pool.Exec(ctx, `
		UPDATE subscriptions SET last_turn = $3, retry_at = NULL, last_error = 'the last turn has not finished'
		WHERE id = $1 AND last_turn IS NOT DISTINCT FROM $2`, sub.ID, zeronull.Timestamptz(sub.LastTurn), now)
	if err != nil {
		return false, fmt.Errorf("take the turn of subscription %d: %w", sub.ID, err)
	}
	return tag.RowsAffected() == 1, nil
}

// FinishTurn records what was sent in a subscription's turn, which is nothing if there was no news.
func (s *Store) FinishTurn(ctx context.Context, id SubscriptionID, sent Told) error {
	var batch pgx.Batch // one transaction, whose first statement keeps the subscription from being removed
	batch.Queue(`
		UPDATE subscriptions SET caught_up = last_turn, last_error = '', last_sent = CASE WHEN $2 THEN last_turn ELSE last_sent END
		WHERE id = $1`, id, len(sent) > 0)
	for story, marks := range sent {
		batch.Queue(`
			INSERT INTO mailed SELECT id, $2, $3 FROM subscriptions WHERE id = $1
			ON CONFLICT (subscription_id, story_id) DO UPDATE SET marks = mailed.marks || excluded.marks`, id, story, marks)
	}
	if err := s.pool.SendBatch(ctx, &batch).Close(); err != nil {
		return fmt.Errorf("finish the turn of subscription %d: %w", id, err)
	}
	return nil
}

// FailTurn records why a subscription's mail was not sent. With a zero retryAt it waits for its next turn.
func (s *Store) FailTurn(ctx context.Context, id SubscriptionID, cause string, retryAt time.Time) error {
	_, err := s.pool.Exec(ctx, `UPDATE subscriptions SET last_error = $2, retry_at = $3 WHERE id = $1`,
		id, cause, zeronull.Timestamptz(retryAt))
	if err != nil {
		return fmt.Errorf("record the failure of subscription %d: %w", id, err)
	}
	return nil
}

// Told returns what a subscriber has been told of the given stories, or of any that they absorbed.
func (s *Store) Told(ctx context.Context, id SubscriptionID, stories []news.StoryID) (Told, error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT coalesce(s.merged_into, s.id), m.marks FROM stories s JOIN mailed m ON m.story_id = s.id
		WHERE m.subscription_id = $1 AND (s.id = ANY ($2) OR s.merged_into = ANY ($2))`, id, stories)
	var (
		told  = Told{}
		story news.StoryID
		marks []Mark
	)
	_, err := pgx.ForEachRow(rows, []any{&story, &marks}, func() error {
		told[story] = append(told[story], marks...)
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("read what subscription %d was sent: %w", id, err)
	}
	return told, nil
}

// SummaryMembers returns the texts that a version of a summary was written from.
func (s *Store) SummaryMembers(ctx context.Context, id news.SummaryID) (members []news.Ref, err error) {
	if err := s.pool.QueryRow(ctx, `SELECT members FROM summaries WHERE id = $1`, id).Scan(&members); err != nil {
		return nil, fmt.Errorf("read the members of summary %d: %w", id, err)
	}
	return members, nil
}
