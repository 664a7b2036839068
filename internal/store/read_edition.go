package store

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"essence/internal/news"
)

// Extent returns when the oldest and newest articles in a finished story were published.
// Both are zero while there is none.
func (s *Store) Extent(ctx context.Context) (oldest, newest time.Time, err error) {
	// Subqueries rather than joins, so that the plan is always a short walk along the index.
	const shown = `
		SELECT published FROM articles a
		WHERE (SELECT headline IS NOT NULL FROM stories WHERE id = a.story_id)
		  AND NOT (SELECT hidden FROM outlets WHERE site = a.site)
		ORDER BY published`
	err = s.pool.QueryRow(ctx, `SELECT (`+shown+` LIMIT 1), (`+shown+` DESC LIMIT 1)`).
		Scan((*zeronull.Timestamptz)(&oldest), (*zeronull.Timestamptz)(&newest))
	if err != nil {
		return oldest, newest, fmt.Errorf("read the extent of the archive: %w", err)
	}
	return oldest, newest, nil
}

// ActiveStory is a story that had news in some period.
type ActiveStory struct {
	ID      news.StoryID
	Section string
}

// ActiveStories returns the stories with an article published or edited from one time to
// another (zero: no end), those that most outlets covered first.
func (s *Store) ActiveStories(ctx context.Context, from, to time.Time, limit int) ([]ActiveStory, error) {
	stories, err := collect(ctx, s.pool, pgx.RowToStructByPos[ActiveStory], `
		SELECT s.id, s.section
		FROM (SELECT story_id, count(DISTINCT site COLLATE "C") AS sites, count(*) AS pieces, max(published) AS latest
		      FROM articles
		      WHERE (published BETWEEN $1 AND $2 OR edited BETWEEN $1 AND $2)
		        AND site <> ALL (ARRAY(SELECT site FROM outlets WHERE hidden))
		      GROUP BY story_id) active,
		LATERAL (SELECT id, section FROM stories WHERE id = active.story_id AND headline IS NOT NULL LIMIT 1) s
		ORDER BY sites DESC, pieces DESC, latest DESC, s.id LIMIT $3`,
		pgx.QueryExecModeCacheDescribe, from, orForever(to), limit)
	if err != nil {
		return nil, fmt.Errorf("read active stories: %w", err)
	}
	return stories, nil
}

// Piece is an article, as much as ranking and counting need of it.
type Piece struct {
	ID        news.ArticleID
	Outlet    news.Outlet
	Published time.Time
	Edited    time.Time // of its latest revision; zero if it has only one
	Kind      news.Kind
	Copy      bool
}

// Coverage returns each story's articles up to a time (zero: no limit), in order of publication.
func (s *Store) Coverage(ctx context.Context, ids []news.StoryID, upTo time.Time) (map[news.StoryID][]Piece, error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT a.story_id, a.id, a.site, o.name, o.priority, a.published, a.edited, a.kind, a.copy_of IS NOT NULL
		FROM articles a JOIN outlets o ON o.site = a.site AND NOT o.hidden
		WHERE a.story_id = ANY ($1) AND a.published <= $2
		ORDER BY a.published, a.id`, ids, orForever(upTo))
	var (
		coverage = make(map[news.StoryID][]Piece, len(ids))
		story    news.StoryID
		p        Piece
	)
	_, err := pgx.ForEachRow(rows, []any{
		&story, &p.ID, &p.Outlet.Site, &p.Outlet.Name, &p.Outlet.Priority, &p.Published, (*zeronull.Timestamptz)(&p.Edited), &p.Kind, &p.Copy,
	}, func() error {
		coverage[story] = append(coverage[story], p)
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("read coverage: %w", err)
	}
	return coverage, nil
}

// PublishedBetween reports, for each of the bounds but the last, whether an article was published from it until the next.
func (s *Store) PublishedBetween(ctx context.Context, bounds []time.Time) ([]bool, error) {
	found, err := collect(ctx, s.pool, pgx.RowTo[bool], `
		SELECT (SELECT min(published) FROM articles WHERE published >= day.starts) < day.ends IS TRUE
		FROM unnest($1::timestamptz[], $2::timestamptz[]) WITH ORDINALITY AS day (starts, ends, n)
		ORDER BY n`, bounds[:len(bounds)-1], bounds[1:])
	if err != nil {
		return nil, fmt.Errorf("find the days with news: %w", err)
	}
	return found, nil
}
