package store

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"

	"essence/migrations"
)

// versionTable records the migrations applied. Its presence marks a database as ours.
const versionTable = "essence_migrations"

// Installed reports whether Essence has been set up in this database.
func (s *Store) Installed(ctx context.Context) (bool, error) {
	var installed bool
	err := s.pool.QueryRow(ctx, `SELECT to_regclass($1) IS NOT NULL`, versionTable).Scan(&installed)
	return installed, err
}

// Migrate brings the schema up to date. It refuses another program's database, and one from a newer Essence.
func (s *Store) Migrate(ctx context.Context) error {
	return s.withMigrator(ctx, func(migrator *goose.Provider) error {
		_, err := migrator.Up(ctx)
		return err
	})
}

// withMigrator runs do under the migration lock, once the database is known to be safe to change.
func (s *Store) withMigrator(ctx context.Context, do func(*goose.Provider) error) error {
	db := stdlib.OpenDBFromPool(s.pool)
	defer db.Close()
	migrator, err := goose.NewProvider(goose.DialectPostgres, db, migrations.Files,
		goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	return s.WhileMigrating(ctx, func() error {
		if err := s.checkSuitable(ctx); err != nil {
			return err
		}
		current, latest, err := migrator.GetVersions(ctx)
		if err != nil {
			return err
		}
		if current > latest {
			return fmt.Errorf("a newer Essence wrote it (schema %d, and this program knows %d): upgrade this program", current, latest)
		}
		return do(migrator)
	})
}

func (s *Store) checkSuitable(ctx context.Context) error {
	if installed, err := s.Installed(ctx); installed || err != nil {
		return err
	}
	var major int
	var encoding string
	err := s.pool.QueryRow(ctx, `SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding')`).
		Scan(&major, &encoding)
	switch {
	case err != nil:
		return err
	case major < 15:
		return fmt.Errorf("it runs Postgres %d, and Essence needs 15 or later", major)
	case encoding != "UTF8":
		return errors.New("its encoding is " + encoding + ": make one with `createdb -E UTF8 -T template0 essence`")
	}
	foreign, err := collect(ctx, s.pool, pgx.RowTo[string], `
		SELECT c.relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
		WHERE c.relkind IN ('r', 'p') AND n.nspname = ANY (current_schemas(false))
		  AND NOT EXISTS (SELECT FROM pg_depend d WHERE d.objid = c.oid AND d.deptype = 'e')
		ORDER BY 1 LIMIT 3`)
	if err == nil && len(foreign) > 0 {
		err = fmt.Errorf("it holds another program's tables (%s): point DATABASE_URL at an empty database, or unset it to use a private one",
			strings.Join(foreign, ", "))
	}
	return err
}
