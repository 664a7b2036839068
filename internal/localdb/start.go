//go:build unix

package localdb

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// startOwner hands the lock to a new owner and joins it. Finding Postgres and creating the
// database happen here first, where the user sees their progress and can interrupt them.
func (db *DB) startOwner(ctx context.Context, lock *os.File, create bool) (*net.UnixConn, error) {
	defer lock.Close()
	bin, err := db.prepare(ctx, create)
	if err != nil {
		return nil, err
	}
	listener, err := db.folder.listen()
	if err != nil {
		return nil, err
	}
	// Connecting first gives the owner a user from its first moment, so it cannot be left without one.
	owner, err := db.folder.dialOwner()
	if err == nil {
		if err = spawn(server{Folder: db.folder, Bin: bin, Disposable: db.disposable}, lock, listener); err != nil {
			owner.Close()
		}
	}
	listener.Close() // or an owner that dies early would leave us waiting on our own copy
	if err == nil {
		err = awaitReady(ctx, owner)
	}
	if errors.Is(err, errNoOwner) {
		err = fmt.Errorf("%w; see %s", err, db.folder.logFile())
	}
	return owner, err
}

// prepare returns the folder of programs that can run the database, which it creates if need be.
func (db *DB) prepare(ctx context.Context, create bool) (bin string, err error) {
	major, err := db.folder.major()
	isNew := create && errors.Is(err, ErrNoDatabase)
	if err != nil && !isNew {
		return "", err
	}
	if bin, err = db.binaries.find(ctx, major, db.folder.Account, db.log); err != nil || !isNew {
		return bin, err
	}
	db.log.Info("creating a database", "folder", db.folder.Path)
	return bin, db.initialize(ctx, bin)
}

// initialize makes the database beside its final place, so that an interrupted run leaves none.
func (db *DB) initialize(ctx context.Context, bin string) error {
	// Each try has its own name, since the initdb of a killed process may still be writing.
	abandoned, _ := fs.Glob(os.DirFS(db.folder.Path), "new-*")
	for _, name := range abandoned {
		_ = os.RemoveAll(filepath.Join(db.folder.Path, name))
	}
	draft := filepath.Join(db.folder.Path, fmt.Sprint("new-", os.Getpid()))
	defer os.RemoveAll(draft)

	// The C locale exists everywhere, and its order cannot change under an index when the system is upgraded.
	// Trust is safe because only the folder's owner can reach the socket.
	args := []string{"--pgdata", draft, "--username", superuser, "--encoding=UTF8", "--locale=C", "--auth=trust", "--data-checksums"}
	if db.disposable {
		args = append(args, "--no-sync")
	}
	initdb := db.folder.Account.command(ctx, filepath.Join(bin, "initdb"), args...)
	var complaint bytes.Buffer
	initdb.Stderr = &complaint
	if err := initdb.Run(); err != nil {
		return fmt.Errorf("creating a database in %s: %w: %s", db.folder.Path, errors.Join(err, ctx.Err()), bytes.TrimSpace(complaint.Bytes()))
	}
	if err := os.Rename(draft, db.folder.data()); err != nil {
		return err
	}
	parent, err := os.Open(db.folder.Path)
	if err != nil {
		return err
	}
	defer parent.Close()
	return parent.Sync()
}

// spawn runs this program again as the owner of s, in a session of its own, where signals meant
// for the user's process group do not reach it.
func spawn(s server, lock, listener *os.File) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	order, err := json.Marshal(s)
	if err != nil {
		return err
	}
	log, err := s.Folder.openLog()
	if err != nil {
		return err
	}
	defer log.Close()
	owner := &exec.Cmd{
		Path:        program,
		Args:        []string{"essence: owner of " + s.Folder.Path},
		Env:         append(os.Environ(), ownerVariable+"="+string(order)),
		Dir:         "/",
		Stderr:      log,
		ExtraFiles:  []*os.File{lock, listener},
		SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}
	if err := owner.Start(); err != nil {
		return fmt.Errorf("starting the owner of the private Postgres: %w", err)
	}
	go func() { _ = owner.Wait() }()
	return nil
}
