package store

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// The first halves of our advisory locks' keys. They begin with "ES" to keep clear of River's.
const (
	lockMigration  int32 = 0x45530001 + iota
	lockWorker           // with the worker's id, for as long as it lives
	lockClusterer        // held by the one worker that clusters
	lockMembership       // exclusive to move articles between stories, shared to rely on where they are
	lockSite             // with the site's hash, while its articles are identified and stored
	lockTracking         // with the tracking's id, while a worker follows its leads
)

// connect opens a connection outside the pool, so that closing it is sure to free its locks.
func (s *Store) connect(ctx context.Context) (*pgx.Conn, error) {
	return pgx.ConnectConfig(ctx, s.pool.Config().ConnConfig)
}

// tryLock returns a connection that holds a lock until it is closed, or nil if another has the lock.
func (s *Store) tryLock(ctx context.Context, class, id int32) (*pgx.Conn, error) {
	pooled, err := s.pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	var won bool
	err = pooled.QueryRow(ctx, `SELECT pg_try_advisory_lock($1, $2)`, class, id).Scan(&won)
	if err != nil || !won {
		pooled.Release()
		return nil, err
	}
	return pooled.Hijack(), nil
}

// WhileMigrating runs do while no other process changes the schema.
func (s *Store) WhileMigrating(ctx context.Context, do func() error) error {
	conn, err := s.connect(ctx)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock($1, 0)`, lockMigration); err != nil {
		return err
	}
	return do()
}
