package store_test

import (
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"essence/internal/dbtest"
	"essence/internal/store"
	"essence/internal/store/storetest"
)

func TestMigrateRefusesAnotherProgramsDatabase(t *testing.T) {
	s, err := store.Open(t.Context(), dbtest.URL(t))
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	if _, err := s.Pool().Exec(t.Context(), `CREATE TABLE invoices (id integer)`); err != nil {
		t.Fatal(err)
	}
	if err := s.Migrate(t.Context()); err == nil || !strings.Contains(err.Error(), "invoices") {
		t.Errorf("Migrate: %v", err)
	}
	if installed, err := s.Installed(t.Context()); installed || err != nil {
		t.Errorf("after the refusal, Installed gives %v, %v", installed, err)
	}
}

func TestMigrateRefusesANewerDatabase(t *testing.T) {
	s := storetest.New(t)
	if _, err := s.Pool().Exec(t.Context(), `INSERT INTO essence_migrations (version_id, is_applied) VALUES (9999, true)`); err != nil {
		t.Fatal(err)
	}
	if err := s.Migrate(t.Context()); err == nil || !strings.Contains(err.Error(), "newer") {
		t.Errorf("Migrate: %v", err)
	}
}

func TestProcessesMayMigrateAtOnce(t *testing.T) {
	url := dbtest.URL(t)
	var all errgroup.Group
	for range 3 {
		all.Go(func() error {
			s, err := store.Open(t.Context(), url)
			if err != nil {
				return err
			}
			defer s.Close()
			return s.Migrate(t.Context())
		})
	}
	if err := all.Wait(); err != nil {
		t.Error(err)
	}
}

func TestOpenKeepsThePasswordToItself(t *testing.T) {
	if _, err := store.Open(t.Context(), "postgres://reader:se/cret@:bad"); err == nil || strings.Contains(err.Error(), "cret") {
		t.Errorf("Open: %v", err)
	}
}
