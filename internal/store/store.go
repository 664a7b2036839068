// Package store holds all of Essence's SQL.
package store

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// ErrNotFound means that no row has the given id or address.
var ErrNotFound = errors.New("not found")

// Refusal is a change that cannot be made, in words for the operator.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Store is an open database. It is safe for concurrent use.
type Store struct {
	pool *pgxpool.Pool
}

// Open connects to the database at url, and changes nothing in it.
func Open(ctx context.Context, url string) (*Store, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		// The parser's error quotes the address, and cannot always find the password in it to hide.
		return nil, errors.New("the address is not of the form postgres://user:password@host:5432/database")
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = 12 // several workers fit in Postgres's default of 100 connections
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = 10 * time.Second
	}
	for name, value := range sessionSettings {
		if _, set := config.ConnConfig.RuntimeParams[name]; !set {
			config.ConnConfig.RuntimeParams[name] = value
		}
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := pool.Ping(ctx); err != nil {
		pool.Close()
		return nil, err
	}
	return &Store{pool: pool}, nil
}

var sessionSettings = map[string]string{
	"application_name": "essence",
	"jit":              "off", // compiling costs more than any of our queries
	// A machine that vanishes gives up its locks within a minute, not two hours.
	"tcp_keepalives_idle":     "30",
	"tcp_keepalives_interval": "10",
	"tcp_keepalives_count":    "3",
}

// Close waits for running queries and disconnects.
func (s *Store) Close() { s.pool.Close() }

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error { return s.pool.Ping(ctx) }

// Pool is for the job queue, which brings its own SQL.
func (s *Store) Pool() *pgxpool.Pool { return s.pool }

// String names the database without its credentials.
func (s *Store) String() string {
	c := s.pool.Config().ConnConfig
	return fmt.Sprintf("%s on %s", c.Database, net.JoinHostPort(c.Host, strconv.Itoa(int(c.Port))))
}

// querier is a pool, a connection or a transaction.
type querier interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// collect runs a query and scans every row.
func collect[T any](ctx context.Context, db querier, scan pgx.RowToFunc[T], sql string, args ...any) ([]T, error) {
	rows, err := db.Query(ctx, sql, args...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, scan)
}

// collectInto is collect for a query in a batch.
func collectInto[T any](into *[]T, scan pgx.RowToFunc[T]) func(pgx.Rows) error {
	return func(rows pgx.Rows) (err error) {
		*into, err = pgx.CollectRows(rows, scan)
		return err
	}
}

// column is one field of each row, to be sent as an array and unnested.
func column[Row, Field any](rows []Row, field func(*Row) Field) []Field {
	fields := make([]Field, len(rows))
	for i := range rows {
		fields[i] = field(&rows[i])
	}
	return fields
}

// inTransaction runs do atomically, and again if Postgres chose it as a deadlock's victim.
func (s *Store) inTransaction(ctx context.Context, do func(pgx.Tx) error) error {
	const deadlockDetected, attempts = "40P01", 3
	for attempt := 1; ; attempt++ {
		if err := pgx.BeginFunc(ctx, s.pool, do); sqlState(err) != deadlockDetected || attempt == attempts {
			return err
		}
	}
}

func sqlState(err error) string {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.Code
	}
	return ""
}

// IsBadData reports whether Postgres refused a value, so that the same write can never succeed.
func IsBadData(err error) bool {
	const dataException, limitExceeded = "22", "54"
	return strings.HasPrefix(sqlState(err), dataException) || strings.HasPrefix(sqlState(err), limitExceeded)
}

// IsDiskFull reports whether Postgres ran out of space.
func IsDiskFull(err error) bool { return sqlState(err) == "53100" }
