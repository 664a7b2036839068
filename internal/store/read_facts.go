package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"essence/internal/news"
)

// StoryFact is a fact with its place in a story.
type StoryFact struct {
	news.Fact

	Story    news.StoryID
	Position int       // 0 is the story's most important fact
	Changed  time.Time // news time of the latest revision or live dispute; zero if there is none
	Later    bool      // it has reports after the time asked for, which Current and the labels take in
}

// Facts returns a story's facts, the most important first. Their reports are chosen as in FactsUpTo.
func (s *Store) Facts(ctx context.Context, id news.StoryID, recent int) ([]news.Fact, error) {
	placed, err := s.FactsUpTo(ctx, id, time.Time{}, recent)
	return column(placed, func(f *StoryFact) news.Fact { return f.Fact }), err
}

// FactsUpTo returns a story's facts with their reports up to a news time (zero: no limit).
// Each has its latest recent reports, its first value, and as many of its latest revisions.
func (s *Store) FactsUpTo(ctx context.Context, id news.StoryID, upTo time.Time, recent int) ([]StoryFact, error) {
	return s.placedFacts(ctx, `SELECT * FROM facts WHERE story_id = $3`, `f.position`, upTo, recent, id)
}

// FactsChangedSince returns the given stories' facts that were revised or disputed at or after a news time.
// Their reports are chosen as in FactsUpTo.
func (s *Store) FactsChangedSince(ctx context.Context, ids []news.StoryID, since, upTo time.Time, recent int) ([]StoryFact, error) {
	return s.placedFacts(ctx, `SELECT * FROM facts WHERE story_id = ANY ($3) AND changed_at >= $4`,
		`f.story_id, f.position`, upTo, recent, ids, since)
}

// ChangedFacts returns one page of all revised or disputed facts, the latest change first.
// Their reports are chosen as in FactsUpTo.
func (s *Store) ChangedFacts(ctx context.Context, offset, limit, recent int) ([]StoryFact, error) {
	return s.placedFacts(ctx, `
		SELECT * FROM facts WHERE changed_at IS NOT NULL
		ORDER BY changed_at DESC, story_id, position OFFSET $3 LIMIT $4`,
		`f.changed_at DESC, f.story_id, f.position`, time.Time{}, recent, offset, limit)
}

// placedFacts joins the chosen facts to their claims. The arguments of chosen count from $3.
func (s *Store) placedFacts(ctx context.Context, chosen, order string, upTo time.Time, recent int, args ...any) ([]StoryFact, error) {
	rows, _ := s.pool.Query(ctx, `
		WITH f AS MATERIALIZED (
			SELECT chosen.*, reports.last,
			       EXISTS (SELECT FROM claims WHERE story_id = chosen.story_id AND fact = chosen.position AND position > reports.last) AS later,
			       coalesce(reports.revisions[least($1::bigint, 1e9)::int], 0) AS oldest_revision
			FROM (`+chosen+`) chosen, LATERAL (
				SELECT max(position) AS last, array_agg(position ORDER BY position DESC) FILTER (WHERE change = 'revises') AS revisions
				FROM claims WHERE story_id = chosen.story_id AND fact = chosen.position AND at <= $2) reports)
		SELECT f.story_id, f.position, f.measure, f.label, f.unit, f.current, f.disputed, f.changed_at, f.later,
		       c.article_id, c.revision, c.in_title, c.start_byte, c.end_byte, c.at, c.value, c.change,
		       coalesce(c.copy_of, 0), c.quote, c.speaker, a.url, a.site, o.name
		FROM f
		JOIN claims c ON c.story_id = f.story_id AND c.fact = f.position
		JOIN articles a ON a.id = c.article_id
		JOIN outlets o ON o.site = a.site AND NOT o.hidden
		WHERE c.position <= f.last
		  AND (c.position > f.last - $1::bigint OR c.change = 'first' OR c.change = 'revises' AND c.position >= f.oldest_revision)
		ORDER BY `+order+`, c.position`, append([]any{recent, orForever(upTo)}, args...)...)
	var (
		facts []StoryFact
		f     StoryFact
		r     news.Report
	)
	_, err := pgx.ForEachRow(rows, []any{
		&f.Story, &f.Position, &f.Measure, &f.Label, &f.Unit, &f.Current, &f.Disputed, (*zeronull.Timestamptz)(&f.Changed), &f.Later,
		&r.Article, &r.Revision, &r.Title, &r.Start, &r.End, &r.At, &r.Value, &r.Change,
		&r.CopyOf, &r.Quote, &r.Speaker, &r.URL, &r.Site, &r.Source,
	}, func() error {
		if n := len(facts); n == 0 || facts[n-1].Story != f.Story || facts[n-1].Position != f.Position {
			facts = append(facts, f)
		}
		last := &facts[len(facts)-1]
		last.Reports = append(last.Reports, r)
		f, r = StoryFact{}, news.Report{}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("read facts: %w", err)
	}
	return facts, nil
}
