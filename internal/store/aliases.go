package store

import (
	"context"
	"slices"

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
func (s *Store) AddAlias(ctx context.Context, alias string, to news.Outlet) error {
	if _, err := s.pool.Exec(ctx, `INSERT INTO outlets (site, name) VALUES ($1, $2), ($3, $3) ON CONFLICT DO NOTHING`, to.Site, to.Name, alias); err != nil {
		return err
	}
	return s.changeOutlet(ctx, to.Site, func(tx pgx.Tx, to OutletSettings, batch *pgx.Batch) error {
		switch was, err := outlet(ctx, tx, alias); {
		case err != nil || was.Site == to.Site:
			return err
		case was.Site != alias:
			return Refusal("the site " + alias + " belongs to " + was.Name + ": remove it there first")
		default:
			batch.Queue(`UPDATE outlets SET alias_of = $2, hidden = false WHERE $1 IN (site, alias_of)`, alias, to.Site)
			batch.Queue(`
				WITH changed AS (UPDATE articles SET site = $2 WHERE site = $1 RETURNING story_id)
				`+markDirty(`SELECT story_id FROM changed`), alias, to.Site)
			queueCredits(batch, was.Outlet, to.Name)
			return nil
		}
	})
}

// RemoveAlias makes a site an outlet of its own again, with the articles whose address is on it.
func (s *Store) RemoveAlias(ctx context.Context, alias string) error {
	return s.changeOutlet(ctx, alias, func(tx pgx.Tx, from OutletSettings, batch *pgx.Batch) error {
		if from.Site == alias {
			return nil
		}
		type located struct {
			ID  news.ArticleID
			URL string
		}
		articles, err := collect(ctx, tx, pgx.RowToStructByPos[located], `
			SELECT id, url FROM articles WHERE site = $1 AND strpos(lower(url), $2) > 0`, from.Site, alias)
		articles = slices.DeleteFunc(articles, func(a located) bool { return news.SiteOf(a.URL) != alias })
		batch.Queue(`UPDATE outlets SET alias_of = NULL WHERE site = $1`, alias)
		batch.Queue(`
			WITH changed AS (UPDATE articles SET site = $2 WHERE id = ANY ($1) RETURNING story_id)
			`+markDirty(`SELECT story_id FROM changed`), column(articles, func(a *located) news.ArticleID { return a.ID }), alias)
		queueCredits(batch, from.Outlet, from.Name)
		return err
	})
}
