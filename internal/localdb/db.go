//go:build unix

package localdb

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"os"
	"strings"
	"time"
)

const (
	superuser = "essence"
	// pollInterval is a small part of the 50 ms that Postgres takes to start.
	pollInterval = 5 * time.Millisecond
	// restartPause keeps a server that cannot start, on a full disk say, from using a whole core.
	restartPause = 2 * time.Second
	// patience is how long a start may take, as when recovering from a crash, before the user is told.
	patience = 3 * time.Second
)

// DB is one use of a private Postgres, which runs for as long as it has any.
type DB struct {
	folder     folder
	binaries   binaries
	disposable bool
	log        *slog.Logger

	release  context.CancelFunc
	released chan struct{}
}

// Open starts the folder's Postgres, or joins it if it is running, and returns once it accepts
// connections. Until Close, it is started again whenever it dies. The program must call Main.
func Open(ctx context.Context, opts Options) (*DB, error) {
	return open(ctx, opts, systemBinaries())
}

func open(ctx context.Context, opts Options, b binaries) (*DB, error) {
	if os.Getenv(ownerVariable) != "" {
		// Going on would start copies of the program without end.
		return nil, errors.New("localdb.Main was not called")
	}
	f, err := openFolder(ctx, opts.Dir, opts.Create)
	if err != nil {
		return nil, err
	}
	db := &DB{
		folder: f, binaries: b, disposable: opts.Disposable,
		log:      cmp.Or(opts.Log, slog.New(slog.DiscardHandler)),
		released: make(chan struct{}),
	}
	notice := time.AfterFunc(patience, func() { db.log.Info("waiting for the private Postgres to start", "log", f.logFile()) })
	owner, err := db.join(ctx, opts.Create)
	notice.Stop()
	if err != nil {
		return nil, err
	}
	// A cancelled command still needs its database to finish cleanly.
	ctx, db.release = context.WithCancel(context.WithoutCancel(ctx))
	go db.hold(ctx, owner)
	return db, nil
}

// URL is the address to connect to. It stays the same across restarts.
func (db *DB) URL() string {
	// Postgres's addresses do not take "+" for a space.
	host := strings.ReplaceAll(url.QueryEscape(db.folder.Sockets), "+", "%20")
	// The port names the socket file, and would otherwise be taken from PGPORT.
	return "postgres://" + superuser + "@/postgres?sslmode=disable&port=" + port + "&host=" + host
}

// Close ends this use. If it was the last, Close returns once Postgres has stopped.
func (db *DB) Close() error {
	db.release()
	<-db.released
	return nil
}

// hold keeps a connection to an owner until ctx ends.
func (db *DB) hold(ctx context.Context, owner *net.UnixConn) {
	defer close(db.released)
	for {
		awaitHangUp(ctx, owner)
		if ctx.Err() != nil {
			return
		}
		db.log.Warn("the private Postgres stopped; starting it again", "log", db.folder.logFile())
		for {
			var err error
			if owner, err = db.join(ctx, false); err == nil {
				break
			} else if ctx.Err() == nil {
				db.log.Error("the private Postgres is down", "error", err)
			}
			if pause(ctx, restartPause) != nil {
				return
			}
		}
	}
}

// awaitHangUp returns when the owner has closed the connection, which it is asked to do when ctx ends.
func awaitHangUp(ctx context.Context, owner *net.UnixConn) {
	defer owner.Close()
	defer context.AfterFunc(ctx, func() { _ = owner.CloseWrite() })()
	_, _ = io.Copy(io.Discard, owner)
}

// join returns a connection to an owner whose Postgres is ready.
func (db *DB) join(ctx context.Context, create bool) (*net.UnixConn, error) {
	for {
		lock, err := db.folder.tryLock(ownerLock)
		if err == nil {
			return db.startOwner(ctx, lock, create)
		} else if !errors.Is(err, errLocked) {
			return nil, err
		}
		// The holder of the lock may be about to listen, or on its way out.
		owner, err := db.folder.dialOwner()
		if err == nil {
			err = awaitReady(ctx, owner)
		}
		if !errors.Is(err, errNoOwner) {
			return owner, err
		}
		if err := pause(ctx, pollInterval); err != nil {
			return nil, fmt.Errorf("waiting for another process to start or stop Postgres in %s: %w", db.folder.Path, err)
		}
	}
}

// awaitReady reads the owner's greeting, and closes the connection unless Postgres is ready.
func awaitReady(ctx context.Context, owner *net.UnixConn) error {
	stop := context.AfterFunc(ctx, func() { owner.Close() })
	var g greeting
	err := json.NewDecoder(owner).Decode(&g)
	switch {
	case !stop():
		return ctx.Err()
	case err != nil:
		err = errNoOwner
	case g.Failure != "":
		err = errors.New(g.Failure)
	default:
		return nil
	}
	owner.Close()
	return err
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
