// Package localdb runs the private Postgres that Essence uses when it is given no database.
//
// Any number of commands share one server. A detached copy of the program, the owner, is the
// parent of Postgres and listens on a Unix socket, and each user holds a connection to it. The
// kernel closes that connection however either side ends, so the owner stops Postgres when its
// last user has gone, and users start a new owner when theirs has gone.
package localdb

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
)

// ErrNoDatabase is returned by Open when the folder holds no database and none may be created.
var ErrNoDatabase = errors.New("no database")

// Options say which database to open.
type Options struct {
	// Dir is the data folder. Postgres lives in its sub-folder "postgres".
	Dir string
	// Create allows Open to make the folder and an empty database.
	Create bool
	// Disposable gives up safety from power cuts for speed. It is for tests and the demo, and
	// has no effect on a server that is already running.
	Disposable bool
	// Log hears of slow steps and of restarts. Nil discards.
	Log *slog.Logger
}

// DefaultDir returns the platform's usual place for the data folder. Root's is outside its home,
// which the account that Postgres runs as could not enter.
func DefaultDir() (string, error) {
	isRoot, isMac := os.Geteuid() == 0, runtime.GOOS == "darwin"
	switch xdg := os.Getenv("XDG_DATA_HOME"); {
	case isRoot && isMac:
		return "/Library/Application Support/Essence", nil
	case isRoot:
		return "/var/lib/essence", nil
	case filepath.IsAbs(xdg):
		return filepath.Join(xdg, "essence"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("no place for the data folder: %w; set ESSENCE_DATA_DIR", err)
	}
	if isMac {
		return filepath.Join(home, "Library", "Application Support", "Essence"), nil
	}
	return filepath.Join(home, ".local", "share", "essence"), nil
}
