package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"essence/internal/dbtest"
)

// asProgram makes the test binary act as essence, so that tests run real processes with no build step.
const asProgram = "ESSENCE_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

// program is one installation of essence, which may fetch from loopback.
type program struct {
	t   *testing.T
	env []string
}

// newProgram returns an installation on an empty database of its own.
func newProgram(t *testing.T) program {
	t.Helper()
	return programWith(t, "DATABASE_URL="+dbtest.URL(t))
}

// programWith returns an installation that knows of no database but what the settings give it.
func programWith(t *testing.T, settings ...string) program {
	t.Helper()
	return program{t: t, env: []string{
		asProgram + "=1", "PATH=" + os.Getenv("PATH"), "TZ=UTC", "ESSENCE_DATA_DIR=" + filepath.Join(reachableDir(t), "data"),
		"ESSENCE_STARTER_FEEDS=false", "ESSENCE_ALLOW_HOSTS=127.0.0.1", "ESSENCE_HOST_DELAY=0s", "ESSENCE_LISTEN=127.0.0.1:0",
	}}.with(settings...)
}

// reachableDir is a temporary folder that Postgres can enter when the tests run as root.
func reachableDir(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Dir(dir)} {
		if err := os.Chmod(path, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// with returns the same installation under other settings, each NAME=value.
func (p program) with(settings ...string) program {
	p.env = slices.Concat(p.env, settings)
	return p
}

// command is killed when the test ends.
func (p program) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(p.t.Context(), os.Args[0], args...)
	cmd.Env = p.env
	return cmd
}

func (p program) try(args ...string) (stdout, stderr string, err error) {
	var out, complaints bytes.Buffer
	cmd := p.command(args...)
	cmd.Stdout, cmd.Stderr = &out, &complaints
	err = cmd.Run()
	return out.String(), complaints.String(), err
}

// run returns the standard output of a command that must succeed.
func (p program) run(args ...string) string {
	p.t.Helper()
	stdout, stderr, err := p.try(args...)
	if err != nil {
		p.t.Fatalf("essence %s: %v\n%s", strings.Join(args, " "), err, stderr)
	}
	return stdout
}

// refuses runs a command that must fail with a message that holds want.
func (p program) refuses(want string, args ...string) {
	p.t.Helper()
	if _, stderr, err := p.try(args...); err == nil || !strings.Contains(stderr, want) {
		p.t.Errorf("essence %s gave %v and %q, want a failure that mentions %q", strings.Join(args, " "), err, stderr, want)
	}
}

// process is a command that is still running. Its log goes to the test's.
type process struct {
	*exec.Cmd

	lines *bufio.Scanner // of its standard output
}

func (p program) start(args ...string) process {
	p.t.Helper()
	return p.startLogging(p.t.Output(), args...)
}

func (p program) startLogging(log io.Writer, args ...string) process {
	p.t.Helper()
	cmd := p.command(args...)
	cmd.Stderr = log
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { _ = cmd.Wait() })
	return process{Cmd: cmd, lines: bufio.NewScanner(stdout)}
}

// serve starts a command that serves the site, and returns the address that it prints, with no final slash.
func (p program) serve(args ...string) (process, string) {
	p.t.Helper()
	server := p.start(args...)
	return server, server.address(p.t)
}

func (p process) address(t *testing.T) string {
	t.Helper()
	for p.lines.Scan() {
		if _, rest, found := strings.Cut(p.lines.Text(), "http://"); found {
			return "http://" + strings.TrimRight(strings.Fields(rest)[0], "/")
		}
	}
	t.Fatalf("essence %s ended without printing an address", strings.Join(p.Args[1:], " "))
	return ""
}

// stop ends the process as Ctrl-C or a service manager would.
func (p process) stop() error {
	if err := p.Process.Signal(syscall.SIGTERM); err != nil {
		return err
	}
	return p.Wait()
}

// kill gives the process no chance to tidy up.
func (p process) kill() {
	_ = p.Process.Kill()
	_ = p.Wait()
}

// exported is the part of an export line that tests look at.
type exported struct {
	URL       string
	Title     string
	Text      string
	Story     int64
	Revisions []struct{ Text string }
}

func (p program) export() (articles []exported) {
	p.t.Helper()
	for line := range strings.Lines(p.run("export")) {
		var a exported
		if err := json.Unmarshal([]byte(line), &a); err != nil {
			p.t.Fatal(err)
		}
		articles = append(articles, a)
	}
	return articles
}

func writeFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func get(t *testing.T, url string) (status int, body string) {
	t.Helper()
	answer, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	read, err := io.ReadAll(answer.Body)
	if err != nil {
		t.Fatal(err)
	}
	return answer.StatusCode, string(read)
}

// eventually waits for something that another process does, and that sends this one no signal.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	giveUp := time.After(2 * time.Minute)
	for tick := time.Tick(10 * time.Millisecond); !holds(); {
		select {
		case <-tick:
		case <-giveUp:
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
