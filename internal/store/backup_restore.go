package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"
)

// Restore replaces the contents of a database that holds no news with a backup's, and brings its
// schema up to date. It is one transaction, so a failure leaves the database as it was.
//
// It returns the names of the backup's tables that are not Essence's own, which it leaves out.
func (s *Store) Restore(ctx context.Context, b *Backup) (leftOut []string, err error) {
	err = s.withMigrator(ctx, func(migrator *goose.Provider) error {
		installed, latest, err := migrator.GetVersions(ctx)
		if err != nil {
			return err
		}
		if b.Schema > latest {
			return fmt.Errorf("a newer Essence wrote the backup (schema %d, and this program knows %d): upgrade this program", b.Schema, latest)
		}
		history, err := readHistory(migrator)
		if err != nil {
			return err
		}
		return pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
			if _, err := tx.Exec(ctx, bulkSettings); err != nil {
				return err
			}
			if installed > 0 {
				if err := checkVacant(ctx, tx); err != nil {
					return err
				}
			}
			if err := history.between(0, installed).undo(ctx, tx); err != nil {
				return err
			}
			if leftOut, err = rebuild(ctx, tx, b, history.between(0, b.Schema)); err != nil {
				return err
			}
			if err := history.between(b.Schema, latest).apply(ctx, tx); err != nil {
				return err
			}
			return recordBackup(ctx, tx, b.TakenAt)
		})
	})
	return leftOut, err
}

// checkVacant refuses a database that holds news or is being worked on.
func checkVacant(ctx context.Context, tx pgx.Tx) error {
	// No article may arrive between this question and the end of the restore.
	if _, err := tx.Exec(ctx, `LOCK TABLE articles IN SHARE MODE`); err != nil {
		return err
	}
	var holdsNews, hasWorker bool
	err := tx.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM articles), EXISTS (
			SELECT FROM pg_locks l JOIN pg_database d ON d.oid = l.database
			WHERE d.datname = current_database() AND l.locktype = 'advisory' AND l.classid = $1::integer::oid)`,
		lockWorker).Scan(&holdsNews, &hasWorker)
	switch {
	case err != nil:
		return err
	case holdsNews:
		return errors.New("the database already holds news: point DATABASE_URL or ESSENCE_DATA_DIR at an empty one")
	case hasWorker:
		return errors.New("the database is in use: stop `essence serve` and any workers first")
	}
	return nil
}

// rebuild makes the tables as they were when the backup was taken, and fills them.
func rebuild(ctx context.Context, tx pgx.Tx, b *Backup, schema schemaHistory) (leftOut []string, err error) {
	ours, err := schema.create(ctx, tx)
	if err != nil {
		return nil, err
	}
	reinstate, err := dropRules(ctx, tx, ours)
	if err != nil {
		return nil, err
	}
	leftOut, err = copyTables(ctx, tx, b, ours)
	// Damage usually shows first as a row that Postgres refuses, so the checksum speaks first.
	surplus, damage := b.verify()
	if err := cmp.Or(damage, err); err != nil {
		return nil, err
	}
	if surplus > 0 {
		return nil, damaged(errors.New("it goes on after its last table"))
	}
	for _, sequence := range b.Sequences {
		_, err := tx.Exec(ctx, `
			SELECT setval(c.oid, $2) FROM pg_class c WHERE c.oid = to_regclass($1) AND c.xmin = pg_current_xact_id()::xid`,
			quoteNames(sequence.Name), sequence.Last) // only those that this transaction made
		if err != nil {
			return nil, err
		}
	}
	_, err = tx.Exec(ctx, reinstate+"ANALYZE "+quoteNames(ours...))
	return leftOut, err
}

func copyTables(ctx context.Context, tx pgx.Tx, b *Backup, ours []string) (leftOut []string, err error) {
	for _, table := range b.Tables {
		if slices.Contains(ours, table.Name) {
			err = copyTable(ctx, tx, table, b.nextTable())
		} else {
			leftOut = append(leftOut, table.Name)
			_, err = io.Copy(io.Discard, b.nextTable())
		}
		if err != nil {
			return nil, fmt.Errorf("restoring the table %q: %w", table.Name, err)
		}
	}
	return leftOut, nil
}

func copyTable(ctx context.Context, tx pgx.Tx, table backupTable, rows io.Reader) error {
	// A migration may have put rows in. FREEZE spares the first readers the rewriting of every page.
	if _, err := tx.Exec(ctx, "TRUNCATE "+quoteNames(table.Name)); err != nil {
		return err
	}
	_, err := tx.Conn().PgConn().CopyFrom(ctx, rows, "COPY "+table.target()+" FROM STDIN (FREEZE)")
	return err
}

// dropRules removes the tables' foreign keys, triggers and plain indexes, and returns the SQL that
// puts them back. Tables can then be filled in any order, and each index is built in one pass.
func dropRules(ctx context.Context, tx pgx.Tx, tables []string) (reinstate string, err error) {
	type rule struct{ Drop, Create string }
	rules, err := collect(ctx, tx, pgx.RowToStructByPos[rule], `
		WITH ours AS (SELECT quote_ident(name)::regclass AS id FROM unnest($1::text[]) name)
		SELECT format('ALTER TABLE %s DROP CONSTRAINT %I;', id, conname),
		       format('ALTER TABLE %s ADD CONSTRAINT %I %s;', id, conname, pg_get_constraintdef(oid))
		FROM ours JOIN pg_constraint ON conrelid = id WHERE contype = 'f'
		UNION ALL
		SELECT format('DROP TRIGGER %I ON %s;', tgname, id), pg_get_triggerdef(oid) || ';'
		FROM ours JOIN pg_trigger ON tgrelid = id WHERE NOT tgisinternal
		UNION ALL
		SELECT format('DROP INDEX %s;', indexrelid::regclass), pg_get_indexdef(indexrelid) || ';'
		FROM ours JOIN pg_index ON indrelid = id WHERE NOT indisunique AND NOT indisexclusion
		ORDER BY 1`, tables)
	if err != nil {
		return "", err
	}
	_, err = tx.Exec(ctx, strings.Join(column(rules, func(r *rule) string { return r.Drop }), ""))
	return strings.Join(column(rules, func(r *rule) string { return r.Create }), ""), err
}
