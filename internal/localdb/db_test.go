//go:build unix

package localdb

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func TestDataOutlivesTheServer(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(newDir(t), "not", "there", "yet")
	db := openIn(t, dir)
	writeNote(t, db.URL())
	check(t, db.Close())
	if _, err := os.Stat(server{Folder: db.folder}.pidFile()); err == nil {
		t.Error("Close returned before Postgres had stopped")
	}

	db, err := Open(t.Context(), Options{Dir: dir})
	check(t, err)
	defer db.Close()
	wantNote(t, db.URL())
	for setting, want := range map[string]string{"fsync": "on", "synchronous_commit": "on", "full_page_writes": "on", "listen_addresses": ""} {
		if got := answer(t, db.URL(), "SHOW "+setting); got != want {
			t.Errorf("%s is %q, want %q", setting, got, want)
		}
	}
	if mode := must(os.Stat(db.folder.Sockets)).Mode().Perm(); mode != 0o700 {
		t.Errorf("the socket's folder has mode %o", mode)
	}
}

func TestProcessesThatStartAtOnceShareOneServer(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(newDir(t), "data")
	users := []otherUser{startUser(t, dir), startUser(t, dir), startUser(t, dir)}
	urls := []string{users[0].url(t), users[1].url(t), users[2].url(t)}
	started := answer(t, urls[0], startTime)
	for i, u := range users {
		if got := answer(t, urls[i], startTime); got != started {
			t.Errorf("after %d users left, the server is one that started at %s, not %s", i, got, started)
		}
		u.quit(t)
	}
	eventually(t, "Postgres stops", func() bool { return isStopped(t, dir) })
}

func TestKillingAUserStopsPostgresOnlyIfItWasTheLast(t *testing.T) {
	t.Parallel()
	dir := newDir(t)
	first := startUser(t, dir)
	started := answer(t, first.url(t), startTime)
	second := startUser(t, dir)
	url := second.url(t)

	check(t, syscall.Kill(-first.Process.Pid, syscall.SIGKILL))
	_ = first.Wait()
	if got := answer(t, url, startTime); got != started {
		t.Error("killing the user that started Postgres restarted it")
	}
	check(t, syscall.Kill(-second.Process.Pid, syscall.SIGKILL))
	eventually(t, "Postgres stops", func() bool { return isStopped(t, dir) })
}

func TestPostgresComesBackWithItsData(t *testing.T) {
	t.Parallel()
	postmaster := func(db *DB) int { return server{Folder: db.folder}.readPIDFile().pid }
	owner := func(db *DB) int {
		parent := must(exec.Command("ps", "-o", "ppid=", "-p", strconv.Itoa(postmaster(db))).Output())
		return must(strconv.Atoi(strings.TrimSpace(string(parent))))
	}
	db := openIn(t, newDir(t))
	writeNote(t, db.URL())
	for _, fault := range []struct {
		name   string
		victim func(*DB) int
		signal syscall.Signal
	}{
		{"the owner is killed", owner, syscall.SIGKILL},
		{"the owner is told to stop", owner, syscall.SIGTERM},
		{"Postgres is killed", postmaster, syscall.SIGKILL},
		{"Postgres is told to stop", postmaster, syscall.SIGINT},
	} {
		before := answer(t, db.URL(), startTime)
		check(t, syscall.Kill(fault.victim(db), fault.signal))
		eventually(t, "Postgres is back after "+fault.name, func() bool {
			after, err := ask(t.Context(), db.URL(), startTime)
			return err == nil && after != before
		})
		wantNote(t, db.URL())
	}
}

func TestLeftoversDoNotPreventAStart(t *testing.T) {
	t.Parallel()
	dir := newDir(t)
	check(t, os.MkdirAll(filepath.Join(dir, "postgres", "new-1", "base"), 0o700))
	db := openIn(t, dir)
	if drafts := must(filepath.Glob(filepath.Join(dir, "postgres", "new-*"))); len(drafts) > 0 {
		t.Errorf("half-made databases remain: %v", drafts)
	}
	writeNote(t, db.URL())
	s := server{Folder: db.folder, Bin: must(db.prepare(t.Context(), false)), Disposable: true}
	_, pidFileTail, _ := strings.Cut(string(must(os.ReadFile(s.pidFile()))), "\n")
	check(t, db.Close())

	t.Run("a Postgres with no owner", func(t *testing.T) {
		orphan := s.Folder.Account.command(t.Context(), filepath.Join(s.Bin, "postgres"), s.arguments()...)
		orphan.ExtraFiles = []*os.File{must(s.evict(t.Context()))}
		check(t, orphan.Start())
		orphan.ExtraFiles[0].Close()
		wantNote(t, openIn(t, dir).URL())
		check(t, orphan.Wait())
	})
	t.Run("a pid file whose number is now another process's", func(t *testing.T) {
		bystander := s.Folder.Account.command(t.Context(), "/bin/cat")
		input := must(bystander.StdinPipe())
		check(t, bystander.Start())
		check(t, os.WriteFile(s.pidFile(), fmt.Appendf(nil, "%d\n%s", bystander.Process.Pid, pidFileTail), 0o644))
		wantNote(t, openIn(t, dir).URL())
		input.Close()
		check(t, bystander.Wait())
	})
}

func TestFailureToStartGivesPostgresOwnReason(t *testing.T) {
	t.Parallel()
	dir := newDir(t)
	db := openIn(t, dir)
	check(t, db.Close())
	check(t, os.WriteFile(filepath.Join(db.folder.data(), "postgresql.auto.conf"), []byte("no_such_setting = 1\n"), 0o600))
	_, err := Open(t.Context(), Options{Dir: dir})
	wantError(t, err, "did not start", "no_such_setting")
	eventually(t, "the owner exits", func() bool { return isStopped(t, dir) })
}

func TestWaitingForAnotherProcessCanBeCancelled(t *testing.T) {
	t.Parallel()
	dir := newDir(t)
	defer must(must(openFolder(t.Context(), dir, true)).tryLock(ownerLock)).Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Open(ctx, Options{Dir: dir, Create: true}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
