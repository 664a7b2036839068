package store

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"

	"essence/migrations"
)

// schemaHistory is a run of migrations. A restore applies them itself, because goose would commit
// each one. That works as long as a migration is plain SQL with no Down section.
type schemaHistory []schemaStep

type schemaStep struct {
	version int64
	sql     string
}

// createsObject finds what a migration creates. Indexes, triggers and identity sequences go with their tables.
var createsObject = regexp.MustCompile(`(?m)^CREATE (?:OR REPLACE |UNLOGGED )?(TABLE|VIEW|SEQUENCE|TYPE|DOMAIN|FUNCTION) (\w+)`)

func readHistory(migrator *goose.Provider) (schemaHistory, error) {
	var history schemaHistory
	for _, source := range migrator.ListSources() {
		sql, err := migrations.Files.ReadFile(source.Path)
		if err != nil {
			return nil, err
		}
		history = append(history, schemaStep{source.Version, string(sql)})
	}
	return history, nil
}

// between returns the steps that lead from one version to a later one.
func (h schemaHistory) between(from, to int64) schemaHistory {
	return slices.DeleteFunc(slices.Clone(h), func(step schemaStep) bool { return step.version <= from || step.version > to })
}

func (h schemaHistory) apply(ctx context.Context, tx pgx.Tx) error {
	for _, step := range h {
		if _, err := tx.Exec(ctx, step.sql); err != nil {
			return fmt.Errorf("migration %d: %w", step.version, err)
		}
		if _, err := tx.Exec(ctx, `INSERT INTO `+versionTable+` (version_id, is_applied) VALUES ($1, true)`, step.version); err != nil {
			return err
		}
	}
	return nil
}

// create applies the steps and returns the names of the tables that they made.
func (h schemaHistory) create(ctx context.Context, tx pgx.Tx) ([]string, error) {
	before, err := listTables(ctx, tx)
	if err != nil {
		return nil, err
	}
	if err := h.apply(ctx, tx); err != nil {
		return nil, err
	}
	after, err := listTables(ctx, tx)
	made := slices.DeleteFunc(after, func(table backupTable) bool {
		return slices.ContainsFunc(before, func(old backupTable) bool { return old.Name == table.Name })
	})
	return column(made, func(table *backupTable) string { return table.Name }), err
}

// undo drops what the steps created, and nothing that the operator or the job queue did.
func (h schemaHistory) undo(ctx context.Context, tx pgx.Tx) error {
	for _, step := range h {
		for _, object := range createsObject.FindAllStringSubmatch(step.sql, -1) {
			if _, err := tx.Exec(ctx, fmt.Sprintf("DROP %s IF EXISTS %s CASCADE", object[1], object[2])); err != nil {
				return err
			}
		}
		if _, err := tx.Exec(ctx, `DELETE FROM `+versionTable+` WHERE version_id = $1`, step.version); err != nil {
			return err
		}
	}
	return nil
}
