package dbtest

import (
	"testing"

	"github.com/jackc/pgx/v5"
)

func TestEachTestHasItsOwnDatabaseUntilItEnds(t *testing.T) {
	var ended string
	t.Run("two at once", func(t *testing.T) {
		ended = URL(t)
		for _, address := range []string{ended, URL(t)} {
			if err := execute(t.Context(), address, "CREATE TABLE notes (note text)"); err != nil {
				t.Fatal(err)
			}
		}
	})
	if conn, err := pgx.Connect(t.Context(), ended); err == nil {
		conn.Close(t.Context())
		t.Error("the database outlived its test")
	}
}
