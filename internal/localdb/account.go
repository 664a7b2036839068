//go:build unix

package localdb

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"syscall"
)

// account is the system user that Postgres runs as.
type account struct {
	UID, GID int
}

// chooseAccount returns the current user, unless that is root, which Postgres refuses. Root acts
// for the first other user who owns one of paths, so that it can work on a service's database.
func chooseAccount(paths ...string) (account, error) {
	if os.Geteuid() != 0 {
		return account{os.Geteuid(), os.Getegid()}, nil
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && ownerOf(info).UID != 0 {
			return ownerOf(info), nil
		}
	}
	for _, name := range []string{"postgres", "nobody"} {
		if u, err := user.Lookup(name); err == nil {
			uid, uidErr := strconv.Atoi(u.Uid)
			gid, gidErr := strconv.Atoi(u.Gid)
			return account{uid, gid}, errors.Join(uidErr, gidErr)
		}
	}
	return account{}, errors.New(`there is no "postgres" or "nobody" account to run Postgres, which refuses root: run Essence as another user`)
}

func ownerOf(info fs.FileInfo) account {
	stat := info.Sys().(*syscall.Stat_t)
	return account{int(stat.Uid), int(stat.Gid)}
}

func (a account) String() string {
	id := strconv.Itoa(a.UID)
	if u, err := user.LookupId(id); err == nil {
		return u.Username
	}
	return id
}

func (a account) isCurrent() bool { return a.UID == os.Geteuid() }

// give makes a file that root created the account's own.
func (a account) give(path string) error {
	if a.isCurrent() {
		return nil
	}
	return os.Lchown(path, a.UID, a.GID)
}

// command runs a program as the account. It gets none of our environment, which holds passwords
// and may hold PG variables meant for another server.
func (a account) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = "/"
	cmd.Env = []string{"LC_ALL=C", "TZ=UTC", "PATH=/usr/bin:/bin"}
	cmd.SysProcAttr = &syscall.SysProcAttr{}
	if !a.isCurrent() {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: uint32(a.UID), Gid: uint32(a.GID)}
	}
	return cmd
}

// canEnter asks the kernel, by way of a process that starts in dir, so that access lists count too.
func (a account) canEnter(ctx context.Context, dir string) bool {
	if a.isCurrent() {
		return true
	}
	probe := a.command(ctx, "/bin/sh", "-c", ":")
	probe.Dir = dir
	return !errors.Is(probe.Run(), fs.ErrPermission)
}
