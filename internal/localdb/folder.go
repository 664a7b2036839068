//go:build unix

package localdb

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

const (
	ownerLock  = "owner.lock"  // held by the owner, or by the user who is starting one
	serverLock = "server.lock" // held by every process of Postgres

	// maxLogSize is the size past which the log is emptied at the next start.
	maxLogSize = 8 << 20
)

var errLocked = errors.New("locked by another process")

// folder is the private folder that holds the database, its log and its locks.
type folder struct {
	Path    string
	Sockets string
	Account account
}

func openFolder(ctx context.Context, dir string, create bool) (folder, error) {
	if dir == "" {
		return folder{}, errors.New("no data folder is named: set ESSENCE_DATA_DIR")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return folder{}, err
	}
	f := folder{Path: filepath.Join(dir, "postgres")}
	if _, err := f.major(); errors.Is(err, ErrNoDatabase) && !create {
		return folder{}, fmt.Errorf("%w in %s", ErrNoDatabase, dir)
	}
	if f.Account, err = chooseAccount(f.Path, dir); err != nil {
		return folder{}, err
	}
	if err := f.create(ctx, dir); err != nil {
		return folder{}, fmt.Errorf("cannot use the data folder %s: %w; change that, or set ESSENCE_DATA_DIR to another folder", dir, err)
	}
	return f, nil
}

// create makes the folder inside dir if it is absent, and settles where the sockets go.
func (f *folder) create(ctx context.Context, dir string) error {
	if err := makeEnterable(dir); err != nil {
		return err
	}
	// Every process must arrive at the same sockets, by whichever name it knows the folder.
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return err
	}
	if !f.Account.canEnter(ctx, dir) {
		return fmt.Errorf("under root, Postgres runs as the user %s, who may not enter it or a folder above it", f.Account)
	}
	f.Path = filepath.Join(dir, filepath.Base(f.Path))
	f.Sockets = socketFolder(f.Path)
	return f.makePrivate(f.Path)
}

// makeEnterable creates dir, and lets others pass through what it created whatever the umask.
// So it does with an empty folder of our own, such as mktemp makes, which has nothing to expose.
func makeEnterable(dir string) error {
	if _, err := os.Stat(filepath.Dir(dir)); errors.Is(err, fs.ErrNotExist) {
		if err := makeEnterable(filepath.Dir(dir)); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(dir, 0o711); err != nil {
		return err
	}
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	if entries, err := os.ReadDir(dir); err == nil && len(entries) == 0 && ownerOf(info).isCurrent() {
		return os.Chmod(dir, info.Mode()|0o011)
	}
	return nil
}

// makePrivate makes sure that path is a folder which only the account can enter.
func (f folder) makePrivate(path string) error {
	if err := os.Mkdir(path, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	dir, err := os.OpenFile(path, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return err
	}
	defer dir.Close()
	info, err := dir.Stat()
	if err != nil {
		return err
	}
	if owner := ownerOf(info); owner.UID != f.Account.UID && !owner.isCurrent() {
		return fmt.Errorf("%s belongs to the user %s", path, owner)
	}
	return errors.Join(dir.Chmod(0o700), f.Account.give(path))
}

func (f folder) data() string    { return filepath.Join(f.Path, "data") }
func (f folder) logFile() string { return filepath.Join(f.Path, "postgres.log") }

// major returns the major version of Postgres that made the database.
func (f folder) major() (int, error) {
	if _, err := os.Stat(f.data()); errors.Is(err, fs.ErrNotExist) {
		return 0, fmt.Errorf("%w in %s", ErrNoDatabase, f.Path)
	}
	version, err := os.ReadFile(filepath.Join(f.data(), "PG_VERSION"))
	if err != nil {
		return 0, fmt.Errorf("the database is damaged: %w", err)
	}
	major, err := strconv.Atoi(strings.TrimSpace(string(version)))
	if err != nil || major < oldestMajor {
		return 0, fmt.Errorf("%s is not a database of Postgres %d or later: its PG_VERSION is %q", f.data(), oldestMajor, version)
	}
	return major, nil
}

// openFile opens one of the account's files. It follows no link, since root may be the caller.
func (f folder) openFile(path string, flag int) (*os.File, error) {
	file, err := os.OpenFile(path, flag|os.O_CREATE|syscall.O_NOFOLLOW, 0o600)
	if err != nil {
		return nil, err
	}
	if err := f.Account.give(path); err != nil {
		file.Close()
		return nil, err
	}
	return file, nil
}

func (f folder) openLog() (*os.File, error) {
	flag := os.O_WRONLY | os.O_APPEND
	if info, err := os.Stat(f.logFile()); err == nil && info.Size() > maxLogSize {
		flag |= os.O_TRUNC
	}
	return f.openFile(f.logFile(), flag)
}

// tryLock returns a file that holds the lock until every process that has it open has closed it.
func (f folder) tryLock(name string) (*os.File, error) {
	file, err := f.openFile(filepath.Join(f.Path, name), os.O_RDWR)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		file.Close()
		if errors.Is(err, syscall.EWOULDBLOCK) {
			return nil, errLocked
		}
		return nil, fmt.Errorf("locking %s: %w", file.Name(), err)
	}
	return file, nil
}
