package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"essence/internal/news"
)

// Aliases returns, for those of the sites that are another outlet's second address, that outlet's site.
func (s *Store) Aliases(ctx context.Context, sites []string) (map[string]string, error) {
	rows, err := s.pool.Query(ctx, `SELECT site, alias_of FROM outlets WHERE site = ANY ($1) AND alias_of IS NOT NULL`, sites)
	if err != nil {
		return nil, err
	}
	aliases := map[string]string{}
	var alias, site string
	_, err = pgx.ForEachRow(rows, []any{&alias, &site}, func() error {
		aliases[alias] = site
		return nil
	})
	return aliases, err
}

// AddAlias credits the articles from one site, past and future, to an outlet, which it creates if need be.
func (s *Store) AddAlias(ctx context.Context, alias string, outlet news.Outlet) error {
	batch := &pgx.Batch{}
	batch.Queue(`SELECT pg_advisory_xact_lock($1, 0)`, lockMembership)
	batch.Queue(`INSERT INTO outlets (site, name) VALUES ($1, $2) ON CONFLICT (site) DO UPDATE SET alias_of = NULL`, outlet.Site, outlet.Name)
	batch.Queue(`INSERT INTO outlets (site, name) VALUES ($1, $1) ON CONFLICT DO NOTHING`, alias)
	batch.Queue(`UPDATE outlets SET alias_of = $2 WHERE $1 IN (site, alias_of) AND site <> $2`, alias, outlet.Site)
	batch.Queue(`
		WITH changed AS (UPDATE articles SET site = $2 WHERE site = $1 RETURNING story_id)
		`+markDirty(`SELECT story_id FROM changed`), alias, outlet.Site)
	return s.pool.SendBatch(ctx, batch).Close()
}
