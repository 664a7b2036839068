//go:build unix

package localdb

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// userVariable makes the test binary a command that uses the database in the named folder.
const userVariable = "LOCALDB_TEST_USER"

func TestMain(m *testing.M) {
	Main()
	if dir := os.Getenv(userVariable); dir != "" {
		useUntilInputEnds(dir)
		return
	}
	m.Run()
}

func useUntilInputEnds(dir string) {
	db, err := Open(context.Background(), Options{Dir: dir, Create: true, Disposable: true})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer db.Close()
	fmt.Println(db.URL())
	_, _ = io.Copy(io.Discard, os.Stdin)
}

// otherUser is a process that uses a database, in a process group of its own and with no environment.
type otherUser struct {
	*exec.Cmd
	input  io.Closer
	output *bufio.Reader
}

func startUser(t *testing.T, dir string) otherUser {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), must(os.Executable()))
	cmd.Env = []string{userVariable + "=" + dir, "PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	u := otherUser{cmd, must(cmd.StdinPipe()), bufio.NewReader(must(cmd.StdoutPipe()))}
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	return u
}

func (u otherUser) url(t *testing.T) string {
	t.Helper()
	line, _ := u.output.ReadString('\n')
	if !strings.HasPrefix(line, "postgres://") {
		t.Fatalf("the other process failed: %s", line)
	}
	return strings.TrimSpace(line)
}

func (u otherUser) quit(t *testing.T) {
	t.Helper()
	check(t, u.input.Close())
	check(t, u.Wait())
}

// newDir is t.TempDir, but within the reach of the account that Postgres runs as under root.
func newDir(t testing.TB) string {
	t.Helper()
	dir := must(os.MkdirTemp("", "localdb")) //nolint:usetesting // see above
	t.Cleanup(func() { check(t, os.RemoveAll(dir)) })
	check(t, os.Chmod(dir, 0o755))
	return dir
}

func openIn(t *testing.T, dir string) *DB {
	t.Helper()
	db, err := Open(t.Context(), Options{Dir: dir, Create: true, Disposable: true})
	check(t, err)
	t.Cleanup(func() { check(t, db.Close()) })
	return db
}

// ask runs a statement and returns its one value, if it has one.
func ask(ctx context.Context, url, statement string) (string, error) {
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return "", err
	}
	defer conn.Close(ctx)
	results, err := conn.PgConn().Exec(ctx, statement).ReadAll()
	if err != nil || len(results[0].Rows) == 0 {
		return "", err
	}
	return string(results[0].Rows[0][0]), nil
}

func answer(t *testing.T, url, statement string) string {
	t.Helper()
	value, err := ask(t.Context(), url, statement)
	check(t, err)
	return value
}

const startTime = "SELECT pg_postmaster_start_time()"

func writeNote(t *testing.T, url string) {
	t.Helper()
	answer(t, url, "CREATE TABLE notes AS SELECT 'żółć' AS note")
}

func wantNote(t *testing.T, url string) {
	t.Helper()
	if got := answer(t, url, "SELECT note || length(note) FROM notes"); got != "żółć4" {
		t.Errorf("the note and its length are %q", got)
	}
}

// isStopped reports whether the owner and every process of Postgres have gone.
func isStopped(t *testing.T, dir string) bool {
	t.Helper()
	f, err := openFolder(t.Context(), dir, false)
	check(t, err)
	for _, name := range []string{ownerLock, serverLock} {
		lock, err := f.tryLock(name)
		if err != nil {
			return false
		}
		lock.Close()
	}
	return true
}

// eventually waits for what other processes do, of which no signal reaches the test.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	for !holds() {
		if pause(ctx, 4*pollInterval) != nil {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %v, want one that says %q", err, part)
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
