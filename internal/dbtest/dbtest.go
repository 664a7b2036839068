// Package dbtest gives each test an empty database on a real Postgres.
//
// All of a user's test processes share one private server in the temporary folder. It starts
// with the first of them and stops with the last.
package dbtest

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"essence/internal/localdb"
)

// abandonedAfter is the age at which a database is taken to be that of a killed test.
const abandonedAfter = time.Hour

// A test binary must be able to act as the server's owner, and this spares each a TestMain.
func init() { localdb.Main() }

// server is never closed: the end of the process releases it.
var server = sync.OnceValues(func() (*localdb.DB, error) {
	ctx := context.Background()
	dir := filepath.Join(os.TempDir(), fmt.Sprint("essence-test-", os.Geteuid()))
	db, err := localdb.Open(ctx, localdb.Options{Dir: dir, Create: true, Disposable: true})
	if err != nil {
		return nil, err
	}
	return db, dropAbandoned(ctx, db.URL())
})

// URL returns the address of a new, empty database, which is dropped when the test ends.
func URL(t testing.TB) string {
	t.Helper()
	db, err := server()
	if err != nil {
		t.Fatalf("starting the test Postgres: %v", err)
	}
	address, err := url.Parse(db.URL())
	if err != nil {
		t.Fatal(err)
	}
	name := prefixAt(time.Now()) + strings.ToLower(rand.Text())
	if err := execute(t.Context(), db.URL(), "CREATE DATABASE "+name); err != nil {
		t.Fatalf("creating a test database: %v", err)
	}
	t.Cleanup(func() {
		if err := drop(context.WithoutCancel(t.Context()), db.URL(), name); err != nil {
			t.Errorf("dropping the test database: %v", err)
		}
	})
	address.Path = "/" + name
	return address.String()
}

// prefixAt begins the names of databases made at a time, so that names sort by age.
func prefixAt(at time.Time) string { return fmt.Sprintf("test_%d_", at.Unix()) }

func dropAbandoned(ctx context.Context, server string) error {
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	rows, _ := conn.Query(ctx, `SELECT datname FROM pg_database WHERE datname LIKE 'test%' AND datname < $1`,
		prefixAt(time.Now().Add(-abandonedAfter)))
	names, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := drop(ctx, server, name); err != nil {
			return err
		}
	}
	return nil
}

func drop(ctx context.Context, server, name string) error {
	return execute(ctx, server, "DROP DATABASE IF EXISTS "+pgx.Identifier{name}.Sanitize()+" WITH (FORCE)")
}

func execute(ctx context.Context, server, statement string) error {
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}
