// Package storetest gives each test a migrated database of its own.
package storetest

import (
	"testing"

	"essence/internal/dbtest"
	"essence/internal/store"
)

// New returns an empty store on real Postgres, which is dropped when the test ends.
func New(t testing.TB) *store.Store {
	t.Helper()
	return Open(t, dbtest.URL(t))
}

// Open migrates the database at url, and closes the store when the test ends.
func Open(t testing.TB, url string) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	if err := s.Migrate(t.Context()); err != nil {
		t.Fatal(err)
	}
	return s
}
