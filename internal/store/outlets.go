package store

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"essence/internal/news"
)

// OutletSettings is an outlet with all that the operator may choose about it.
type OutletSettings struct {
	news.Outlet

	Hidden  bool
	Aliases []string // other sites whose articles are credited to it
}

// ListedOutlet is a row of the operator's list.
type ListedOutlet struct {
	OutletSettings

	Articles int // published in the period asked for
}

const outletColumns = `o.site, o.name, o.priority, o.hidden, ARRAY(SELECT site FROM outlets WHERE alias_of = o.site ORDER BY site)`

// Outlets lists those whose name or site holds some words: the ones that the operator
// has hidden or ranked first, and then the busiest since a time.
func (s *Store) Outlets(ctx context.Context, words string, since time.Time, offset, limit int) ([]ListedOutlet, error) {
	return collect(ctx, s.pool, pgx.RowToStructByPos[ListedOutlet], `
		SELECT `+outletColumns+`, coalesce(a.articles, 0) AS articles
		FROM outlets o LEFT JOIN (SELECT site, count(*) AS articles FROM articles WHERE published >= $2 GROUP BY site) a USING (site)
		WHERE o.alias_of IS NULL AND strpos(lower(o.name || ' ' || o.site), lower($1)) > 0
		ORDER BY o.hidden OR o.priority <> 0 DESC, articles DESC, o.site OFFSET $3 LIMIT $4`, words, since, offset, limit)
}

// Outlet returns the outlet that a site's articles are credited to, or ErrNotFound.
func (s *Store) Outlet(ctx context.Context, site string) (OutletSettings, error) {
	return outlet(ctx, s.pool, site)
}

func outlet(ctx context.Context, db querier, site string) (OutletSettings, error) {
	rows, _ := db.Query(ctx, `
		SELECT `+outletColumns+` FROM outlets o WHERE site = (SELECT coalesce(alias_of, site) FROM outlets WHERE site = $1)`, site)
	found, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[OutletSettings])
	if errors.Is(err, pgx.ErrNoRows) {
		return found, ErrNotFound
	}
	return found, err
}

// SaveOutlet stores an outlet's name and priority and whether it is hidden, and owes a refresh to the stories that this changes.
func (s *Store) SaveOutlet(ctx context.Context, o news.Outlet, hidden bool) error {
	return s.changeOutlet(ctx, o.Site, func(_ pgx.Tx, was OutletSettings, batch *pgx.Batch) error {
		batch.Queue(`UPDATE outlets SET name = $2, priority = $3, hidden = $4 WHERE site = $1`, was.Site, o.Name, o.Priority, hidden)
		if o.Name != was.Name {
			queueCredits(batch, was.Outlet, o.Name)
		}
		if hidden != was.Hidden {
			batch.Queue(markDirty(`SELECT story_id FROM articles WHERE site = $1`), was.Site)
		} else if o.Priority != was.Priority {
			// A preference only tips close calls, which is not worth writing years of old stories again.
			batch.Queue(markDirty(`
				SELECT story_id FROM articles
				WHERE site = $1 AND published > (SELECT max(published) FROM articles) - interval '7 days'`), was.Site)
		}
		return nil
	})
}

// changeOutlet sends the batch that plan fills, while no refresh is being saved.
func (s *Store) changeOutlet(ctx context.Context, site string, plan func(pgx.Tx, OutletSettings, *pgx.Batch) error) error {
	return s.inTransaction(ctx, func(tx pgx.Tx) error {
		if _, err := changeMembership(ctx, tx); err != nil {
			return err
		}
		was, err := outlet(ctx, tx, site)
		if err != nil {
			return err
		}
		batch := &pgx.Batch{}
		if err := plan(tx, was, batch); err != nil {
			return err
		}
		batch.Queue(revokeLeases)
		return tx.SendBatch(ctx, batch).Close()
	})
}

// queueCredits brings the stored citations of what was one outlet into line with their articles' outlets
// as they are now, and has it second sentences under a new name. No quoted word changes.
func queueCredits(batch *pgx.Batch, was news.Outlet, name string) {
	credited := func(citation string) string {
		return `(` + citation + ` || coalesce((
		    SELECT jsonb_build_object('site', o.site, 'source', o.name) FROM articles a JOIN outlets o USING (site)
		    WHERE ` + citation + `->>'site' = $1 AND a.id = (` + citation + `->>'article')::bigint), '{}'))`
	}
	batch.Queue(`UPDATE stories SET headline = `+credited("headline")+` WHERE headline->>'site' = $1`, was.Site)
	batch.Queue(`
		UPDATE summaries SET headline = `+credited("headline")+`, sentences = (
		    SELECT coalesce(jsonb_agg(CASE WHEN s->'also_in' ? $2 AND $2 <> $3
		        THEN jsonb_set(s, '{also_in}', ((s->'also_in') - $2 - $3 || to_jsonb($3::text)) - (s->>'source')) ELSE s END ORDER BY n), '[]')
		    FROM (SELECT `+credited("said")+` AS s, n FROM jsonb_array_elements(sentences) WITH ORDINALITY stored (said, n)) recredited)
		WHERE headline->>'site' = $1 OR sentences @> jsonb_build_array(jsonb_build_object('site', $1::text))
		   OR sentences @> jsonb_build_array(jsonb_build_object('also_in', jsonb_build_array($2::text)))`, was.Site, was.Name, name)
}
