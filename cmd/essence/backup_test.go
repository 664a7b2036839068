package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"essence/internal/dbtest"
	"essence/internal/store/storetest"
)

func TestMovingFromThePrivatePostgresToAnOutsideOneAndBack(t *testing.T) {
	t.Parallel()
	articles := busyDay(3)
	room, _ := startNewsroom(t, articles[:4])
	private, outside := programWith(t), newProgram(t)
	private.follow(room)
	private.run("update")
	private.run("mail", "add", "reader@example.org")
	file := filepath.Join(t.TempDir(), "move.backup")
	private.run("backup", file)
	private.refuses("already holds news", "restore", file)

	outside.run("restore", file)
	server, site := outside.serve("serve", "--no-crawl")
	for _, a := range private.export() {
		if _, page := get(t, fmt.Sprint(site, "/story/", a.Story)); !strings.Contains(page, a.URL) {
			t.Errorf("after the move, story %d does not link %s", a.Story, a.URL)
		}
	}
	server.kill()
	wantAll(t, "the list of subscribers", outside.run("mail", "list"), "reader@example.org")
	if private.run("export") != outside.run("export") {
		t.Error("the articles differ after the move")
	}

	// New articles join the restored stories, and get ids that are not taken.
	for _, a := range articles[4:] {
		room.Publish(a)
	}
	outside.follow(room)
	outside.run("update")
	outside.checkStored(articles)

	another := programWith(t)
	restore := another.command("restore", "-")
	restore.Stdin = strings.NewReader(outside.run("backup", "-"))
	if output, err := restore.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if another.run("export") != outside.run("export") {
		t.Error("the articles differ after the move back")
	}
}

func TestWorkOwedAtABackupIsDoneAfterTheRestore(t *testing.T) {
	t.Parallel()
	articles := busyDay(20)
	room, _ := startNewsroom(t, articles)
	busy, restored := newWatched(t), newWatched(t)
	busy.follow(room)
	crawl := busy.with("ESSENCE_HOST_DELAY=1s").start("worker")
	eventually(t, "the crawl is under way", func() bool { return busy.count("articles") > 0 })
	file := filepath.Join(t.TempDir(), "backup")
	busy.run("backup", file)
	crawl.kill()

	restored.run("restore", file)
	restored.run("update")
	restored.checkStored(articles)
	restored.checkSummarized()
}

func TestOnlyABackupThatWasStoredIsRecorded(t *testing.T) {
	t.Parallel()
	url, dir := dbtest.URL(t), t.TempDir()
	p := programWith(t, "DATABASE_URL="+url)
	file := filepath.Join(dir, "backup")
	p.refuses("nothing of Essence's", "backup", file)

	db := storetest.Open(t, url)
	p.refuses("cannot write in the folder", "backup", filepath.Join(dir, "absent", "backup"))
	p.refuses("not an ordinary file", "backup", dir)
	if at, err := db.LastBackup(t.Context()); err != nil || !at.IsZero() {
		t.Errorf("after failures the last backup is %v, %v", at, err)
	}
	p.run("backup", file)
	if at, err := db.LastBackup(t.Context()); err != nil || at.IsZero() {
		t.Errorf("after a backup the last is %v, %v", at, err)
	}
}

func TestAMistakenFileOrFolderCreatesNoDatabase(t *testing.T) {
	t.Parallel()
	p := programWith(t)
	p.refuses("no such file", "restore", filepath.Join(t.TempDir(), "absent"))
	p.refuses("not a file that `essence backup` wrote", "restore", writeFile(t, "export.jsonl", `{"title": "Fiction"}`))
	p.refuses("there is no database", "backup", filepath.Join(t.TempDir(), "backup"))
}

func TestAFailedBackupNeverReplacesAGoodFile(t *testing.T) {
	t.Parallel()
	file := writeFile(t, "backup", "good")
	link := filepath.Join(t.TempDir(), "latest")
	if err := errors.Join(os.Symlink(file, link), os.Chmod(file, 0o644)); err != nil {
		t.Fatal(err)
	}
	diskFull := errors.New("disk full")
	for _, attempt := range []struct {
		outcome error
		want    string
		mode    os.FileMode
	}{{diskFull, "good", 0o644}, {nil, "new", 0o600}} {
		err := replaceFile(link, func(w io.Writer) error {
			_, err := io.WriteString(w, "new")
			return errors.Join(err, attempt.outcome)
		})
		content, _ := os.ReadFile(file)
		info, _ := os.Stat(file)
		beside, _ := os.ReadDir(filepath.Dir(file))
		if !errors.Is(err, attempt.outcome) || string(content) != attempt.want || info.Mode() != attempt.mode || len(beside) != 1 {
			t.Errorf("got %v, and %q with mode %v among %v; want %+v", err, content, info.Mode(), beside, attempt)
		}
	}
}
