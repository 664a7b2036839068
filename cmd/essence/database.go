package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"essence/internal/localdb"
	"essence/internal/store"
)

// database is an open store, and the private Postgres under it if there is one.
type database struct {
	*store.Store

	name    string      // for people; holds no credentials
	private *localdb.DB // nil for an outside Postgres
}

// Close disconnects, and lets the private Postgres stop if nobody else uses it.
func (db *database) Close() {
	if db.Store != nil {
		db.Store.Close()
	}
	if db.private != nil {
		db.private.Close()
	}
}

// ifAbsent says what to do when there is no database yet.
type ifAbsent bool

const (
	createIfAbsent ifAbsent = true
	failIfAbsent   ifAbsent = false // for commands that only read, so that a typing slip makes no second database
)

// open connects to the database and brings its schema up to date.
func (s databaseSettings) open(ctx context.Context, log *slog.Logger, absent ifAbsent) (*database, error) {
	db, err := s.connect(ctx, log, absent)
	if err != nil {
		return nil, err
	}
	installed, err := db.Installed(ctx)
	switch {
	case err != nil:
	case !installed && absent == failIfAbsent:
		err = errors.New("Essence has not been set up in it: check DATABASE_URL, or start with `essence serve`") //nolint:staticcheck // a name
	default:
		err = db.Migrate(ctx)
	}
	if err != nil {
		db.Close()
		return nil, fmt.Errorf("cannot use the database %s: %w", db.name, err)
	}
	return db, nil
}

// connect reaches the database, starting the private Postgres if need be, and leaves its schema alone.
func (s databaseSettings) connect(ctx context.Context, log *slog.Logger, absent ifAbsent) (db *database, err error) {
	if s.DatabaseURL != "" {
		db, err = connectOutside(ctx, s.DatabaseURL)
	} else {
		db, err = connectPrivate(ctx, localdb.Options{Dir: s.DataDir, Create: bool(absent), Log: log})
	}
	if err == nil {
		log.Info("opened the database", "database", db.name)
	}
	return db, err
}

func connectOutside(ctx context.Context, url string) (*database, error) {
	opened, err := store.Open(ctx, url)
	if err != nil {
		return nil, fmt.Errorf("cannot open the database in DATABASE_URL; correct it, or unset it to use a private one: %w", err)
	}
	return &database{Store: opened, name: opened.String()}, nil
}

func connectPrivate(ctx context.Context, opts localdb.Options) (db *database, err error) {
	if opts.Dir == "" {
		if opts.Dir, err = localdb.DefaultDir(); err != nil {
			return nil, err
		}
	}
	db = &database{name: opts.Dir}
	if db.private, err = localdb.Open(ctx, opts); errors.Is(err, localdb.ErrNoDatabase) {
		return nil, fmt.Errorf("there is no database in %s: set ESSENCE_DATA_DIR or DATABASE_URL to find yours, or start one with `essence serve`", opts.Dir)
	} else if err != nil {
		return nil, err
	}
	if db.Store, err = store.Open(ctx, db.private.URL()); err != nil {
		db.Close()
		return nil, fmt.Errorf("cannot open the database in %s: %w", opts.Dir, err)
	}
	return db, nil
}
