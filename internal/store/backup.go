package store

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

// bulkSettings make the text of a value the same on every server, and lift limits meant for short queries.
const bulkSettings = `
	SET LOCAL client_encoding = 'UTF8'; SET LOCAL DateStyle = 'ISO'; SET LOCAL IntervalStyle = 'postgres';
	SET LOCAL extra_float_digits = 3; SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`

// Backup writes every table as it stood at one moment, while other processes go on working.
// The job queue is left out: rows say what work is owed, and jobs are only wake-ups.
func (s *Store) Backup(ctx context.Context, w io.Writer) (Manifest, error) {
	var m Manifest
	options := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	err := pgx.BeginTxFunc(ctx, s.pool, options, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, bulkSettings); err != nil {
			return err
		}
		// A table that a migration rewrites after the snapshot begins would read as empty.
		// Once they are locked none can be, so other commands may start during a long backup.
		err := s.WhileMigrating(ctx, func() (err error) {
			m, err = lockTables(ctx, tx)
			return err
		})
		if err != nil {
			return err
		}
		if err := tx.QueryRow(ctx, `SELECT count(*) FROM articles`).Scan(&m.Articles); err != nil {
			return err
		}
		return writeBackup(w, m, func(w io.Writer, table backupTable) error {
			_, err := tx.Conn().PgConn().CopyTo(ctx, w, "COPY "+table.target()+" TO STDOUT")
			return err
		})
	})
	return m, err
}

// lockTables begins the snapshot and describes it.
func lockTables(ctx context.Context, tx pgx.Tx) (m Manifest, err error) {
	if m.Tables, err = listTables(ctx, tx); err != nil {
		return m, err
	}
	if !slices.ContainsFunc(m.Tables, func(table backupTable) bool { return table.Name == "articles" }) {
		return m, errors.New("the database holds nothing of Essence's: check DATABASE_URL or ESSENCE_DATA_DIR")
	}
	if err := tx.QueryRow(ctx, `SELECT now(), max(version_id) FROM `+versionTable).Scan(&m.TakenAt, &m.Schema); err != nil {
		return m, err
	}
	for _, table := range m.Tables {
		if _, err := tx.Exec(ctx, "LOCK TABLE "+quoteNames(table.Name)+" IN ACCESS SHARE MODE"); err != nil {
			return m, err
		}
	}
	// Sequences are outside the snapshot, but can only be ahead of it.
	m.Sequences, err = collect(ctx, tx, pgx.RowToStructByPos[backupSequence], `
		SELECT sequencename, last_value FROM pg_sequences
		WHERE schemaname = current_schema() AND last_value IS NOT NULL
		  AND NOT starts_with(sequencename, 'river_') AND NOT starts_with(sequencename, $1)
		ORDER BY 1`, versionTable)
	return m, err
}

// listTables asks the catalog, so that a table added later cannot be forgotten.
func listTables(ctx context.Context, tx pgx.Tx) ([]backupTable, error) {
	return collect(ctx, tx, pgx.RowToStructByPos[backupTable], `
		SELECT c.relname, array_agg(a.attname::text ORDER BY a.attnum)
		FROM pg_class c
		JOIN pg_namespace n ON n.oid = c.relnamespace
		JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''
		WHERE c.relkind = 'r' AND n.nspname = current_schema()
		  AND NOT starts_with(c.relname, 'river_') AND c.relname <> $1
		  AND NOT EXISTS (SELECT FROM pg_depend d WHERE d.objid = c.oid AND d.deptype = 'e')
		GROUP BY 1 ORDER BY 1`, versionTable)
}

// target is the table and its columns as COPY names them.
func (t backupTable) target() string {
	return quoteNames(t.Name) + " (" + quoteNames(t.Columns...) + ")"
}

func quoteNames(names ...string) string {
	return strings.Join(column(names, func(name *string) string { return pgx.Identifier{*name}.Sanitize() }), ", ")
}

// RecordBackup notes that a backup of the database as it stood at takenAt is safely stored.
func (s *Store) RecordBackup(ctx context.Context, takenAt time.Time) error {
	return recordBackup(ctx, s.pool, takenAt)
}

func recordBackup(ctx context.Context, db querier, takenAt time.Time) error {
	_, err := db.Exec(ctx, `
		INSERT INTO last_backup (taken_at) VALUES ($1)
		ON CONFLICT (only_row) DO UPDATE SET taken_at = greatest(last_backup.taken_at, excluded.taken_at)`, takenAt)
	return err
}

// LastBackup returns the moment that the latest backup holds, or zero if there has been none.
func (s *Store) LastBackup(ctx context.Context) (time.Time, error) {
	var takenAt time.Time
	err := s.pool.QueryRow(ctx, `SELECT taken_at FROM last_backup`).Scan(&takenAt)
	if errors.Is(err, pgx.ErrNoRows) {
		err = nil
	}
	return takenAt, err
}
