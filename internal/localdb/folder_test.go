//go:build unix

package localdb

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestReadingCreatesNothing(t *testing.T) {
	t.Parallel()
	dir := newDir(t)
	if _, err := Open(t.Context(), Options{Dir: filepath.Join(dir, "data")}); !errors.Is(err, ErrNoDatabase) {
		t.Errorf("got %v, want ErrNoDatabase", err)
	}
	if entries := must(os.ReadDir(dir)); len(entries) > 0 {
		t.Errorf("created %v", entries)
	}
}

func TestAwkwardFolderNames(t *testing.T) {
	t.Parallel()
	for _, name := range []string{strings.Repeat("long", 50), "news, old", `é 'a' "b" +&%?#`} {
		t.Run(name[:8], func(t *testing.T) {
			t.Parallel()
			parent := newDir(t)
			db := openIn(t, filepath.Join(parent, name))
			writeNote(t, db.URL())

			link := filepath.Join(parent, "link")
			check(t, os.Symlink(name, link))
			other := openIn(t, link)
			wantNote(t, other.URL())

			check(t, errors.Join(db.Close(), other.Close()))
			if _, err := os.Stat(db.folder.Sockets); err == nil && db.folder.Sockets != db.folder.Path {
				t.Errorf("%s was left behind", db.folder.Sockets)
			}
		})
	}
}

func TestAFileIsNoFolder(t *testing.T) {
	t.Parallel()
	file := filepath.Join(newDir(t), "file")
	check(t, os.WriteFile(file, nil, 0o600))
	_, err := Open(t.Context(), Options{Dir: file, Create: true})
	wantError(t, err, file, "not a directory", "ESSENCE_DATA_DIR")
}

// Under root this runs a copy of the test binary as an ordinary user, whom permissions bind.
func TestAsAnOrdinaryUser(t *testing.T) {
	t.Parallel()
	parent := newDir(t)
	a := must(chooseAccount())
	program := filepath.Join(parent, "localdb.test")
	check(t, exec.Command("cp", must(os.Executable()), program).Run())
	check(t, os.Chmod(program, 0o755))
	use := func(dir string) string {
		cmd := a.command(t.Context(), program)
		cmd.Env = []string{userVariable + "=" + dir, "PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")}
		return string(must(cmd.Output()))
	}

	readOnly := filepath.Join(parent, "read-only")
	check(t, os.Mkdir(readOnly, 0o555))
	wantError(t, errors.New(use(filepath.Join(readOnly, "data"))), "permission denied", "ESSENCE_DATA_DIR")

	// The account comes first, then whoever runs the tests, then the account while the other is still there.
	own := filepath.Join(parent, "own")
	check(t, errors.Join(os.Mkdir(own, 0o700), a.give(own)))
	first := use(own)
	url := openIn(t, own).URL()
	if second := use(own); first != url+"\n" || second != first {
		t.Errorf("got %q and %q, want %q twice", first, second, url)
	}
}

func TestAPrivateFolder(t *testing.T) {
	t.Parallel()
	home := newDir(t)
	check(t, os.Chmod(home, 0o700))
	check(t, os.WriteFile(filepath.Join(home, "secret"), nil, 0o644))

	_, err := openFolder(t.Context(), filepath.Join(home, "data"), true)
	if os.Geteuid() == 0 {
		wantError(t, err, "may not enter", "ESSENCE_DATA_DIR")
	} else {
		check(t, err)
	}
	if mode := must(os.Stat(home)).Mode().Perm(); mode != 0o700 {
		t.Errorf("a folder with files in it was opened to others: its mode is %o", mode)
	}

	empty := newDir(t)
	check(t, os.Chmod(empty, 0o700))
	_, err = openFolder(t.Context(), empty, true)
	check(t, err)
}

func TestAStrictUmask(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o077))
	writeNote(t, openIn(t, filepath.Join(newDir(t), "a", "b")).URL())
}
