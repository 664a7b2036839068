package store

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/pressly/goose/v3"

	"essence/internal/dbtest"
	"essence/migrations"
)

func TestRestoreGivesBackEverything(t *testing.T) {
	t.Parallel()
	source := newBackupRig(t).migrated().withNews()
	file := source.backup()
	for name, target := range map[string]backupRig{
		"an empty database":       newBackupRig(t),
		"one that has only feeds": newBackupRig(t).migrated().exec(`INSERT INTO feeds (url, host) VALUES ('a', 'a'), ('b', 'b')`),
	} {
		target.check(target.restore(file))
		if diff := cmp.Diff(source.contents(), target.migrated().contents()); diff != "" {
			t.Errorf("restored into %s:\n%s", name, diff)
		}
	}
}

func TestBackupDoesNotDependOnTheServersStyles(t *testing.T) {
	t.Parallel()
	// This server writes the third of April as 03/04, which another would read as March.
	s, err := Open(t.Context(), dbtest.URL(t)+"&datestyle=SQL,DMY&intervalstyle=sql_standard")
	source := backupRig{s, t}
	source.check(err)
	defer s.Close()
	target := newBackupRig(t)
	target.check(target.restore(source.migrated().withNews().backup()))
	const query = `SELECT extract(epoch FROM published) || ' ' || extract(epoch FROM poll_interval) FROM articles, feeds`
	if diff := cmp.Diff(source.lines(query), target.lines(query)); diff != "" {
		t.Error(diff)
	}
}

type onFirstWrite struct {
	io.Writer
	once sync.Once
	do   func()
}

func (w *onFirstWrite) Write(p []byte) (int, error) {
	w.once.Do(w.do)
	return w.Writer.Write(p)
}

func TestBackupIsOfOneMomentAndHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	source, target := newBackupRig(t).migrated().withNews(), newBackupRig(t)
	var file bytes.Buffer
	m, err := source.Backup(t.Context(), &onFirstWrite{Writer: &file, do: func() { source.migrated().exec(`DELETE FROM articles`) }})
	source.check(err)
	target.check(target.restore(file.Bytes()))
	if got := target.lines(`SELECT title FROM revisions`); m.Articles != 3 || len(got) != 2 {
		t.Errorf("the backup has %d articles and %d texts, want 3 and 2", m.Articles, len(got))
	}
}

func TestAnOlderBackupIsMigrated(t *testing.T) {
	t.Parallel()
	source := newBackupRig(t)
	source.check(source.withMigrator(t.Context(), func(migrator *goose.Provider) error {
		_, err := migrator.UpByOne(t.Context())
		return err
	}))
	target := newBackupRig(t).migrated()
	want := target.schema()
	target.check(target.restore(source.withNews().backup()))
	if diff := cmp.Diff(want, target.migrated().schema()); diff != "" {
		t.Error(diff)
	}
	if got := target.lines(`SELECT url FROM articles`); len(got) != 3 {
		t.Errorf("got the articles %q", got)
	}
}

func TestRestoreRefuses(t *testing.T) {
	t.Parallel()
	source := newBackupRig(t).migrated().withNews()
	file := source.backup()
	source.wantRefusal(file, "already holds news")

	target := newBackupRig(t).migrated().exec(`INSERT INTO feeds (url, host) VALUES ('a', 'a')`)
	for _, length := range []int{20, len(file) / 2, len(file) - 9, len(file) - 1} {
		target.wantRefusal(file[:length], "cut short")
	}
	for _, position := range []int{len(file) / 2, len(file) - 6} {
		flipped := slices.Clone(file)
		flipped[position] ^= 1
		target.wantRefusal(flipped, "the backup is")
	}
	target.wantRefusal(slices.Concat(file, file), "goes on after its last table")
	target.wantRefusal(nil, errNotABackup.Error())
	target.wantRefusal([]byte(`{"title": "An export is not a backup"}`), errNotABackup.Error())
	target.wantRefusal(source.exec(`INSERT INTO essence_migrations (version_id, is_applied) VALUES (9999, true)`).backup(), "upgrade this program")

	worker, err := target.connect(t.Context())
	target.check(err)
	defer worker.Close(t.Context())
	_, err = worker.Exec(t.Context(), `SELECT pg_advisory_lock($1, 7)`, lockWorker)
	target.check(err)
	target.wantRefusal(file, "in use")
}

func TestOthersTablesAreLeftAlone(t *testing.T) {
	t.Parallel()
	const others = `CREATE TABLE river_job (id serial); CREATE TABLE notes (id serial); INSERT INTO river_job DEFAULT VALUES;`
	source := newBackupRig(t).migrated().exec(others + `INSERT INTO notes SELECT FROM generate_series(1, 5)`)
	target := newBackupRig(t).migrated().exec(others + `INSERT INTO notes DEFAULT VALUES`)
	b, err := ReadBackup(bytes.NewReader(source.backup()))
	source.check(err)
	leftOut, err := target.Restore(t.Context(), b)
	target.check(err)
	got := target.lines(`SELECT concat_ws(' ', (SELECT count(*) FROM river_job), (SELECT count(*) FROM notes), nextval('notes_id_seq'))`)
	if !slices.Equal(leftOut, []string{"notes"}) || got[0] != "1 1 2" {
		t.Errorf("left out %q; the jobs, notes and next note are %q", leftOut, got)
	}
}

func TestLastBackupOnlyMovesForward(t *testing.T) {
	t.Parallel()
	r := newBackupRig(t).migrated()
	if got, err := r.LastBackup(t.Context()); err != nil || !got.IsZero() {
		t.Errorf("before any backup: %v, %v", got, err)
	}
	noon := time.Date(2026, 4, 3, 12, 0, 0, 0, time.UTC)
	r.check(errors.Join(r.RecordBackup(t.Context(), noon), r.RecordBackup(t.Context(), noon.Add(-time.Hour))))
	if got, err := r.LastBackup(t.Context()); err != nil || !got.Equal(noon) {
		t.Errorf("got %v, %v, want %v", got, err, noon)
	}
}

func TestMigrationsCanRunInsideARestore(t *testing.T) {
	names, _ := fs.Glob(migrations.Files, "*.sql")
	for _, name := range names {
		sql, _ := migrations.Files.ReadFile(name)
		if bytes.Contains(sql, []byte("+goose Down")) || bytes.Contains(sql, []byte("+goose NO TRANSACTION")) {
			t.Errorf("%s has a Down section or needs to run outside a transaction", name)
		}
	}
}

func FuzzBackupFile(f *testing.F) {
	f.Add("a\tb\n\\\\.\n", 0)
	f.Add("", 30)
	f.Fuzz(func(t *testing.T, rows string, cut int) {
		if rows += "\n"; strings.Contains("\n"+rows, "\n"+endOfTable) {
			return // COPY never writes this
		}
		var file bytes.Buffer
		err := writeBackup(&file, Manifest{Tables: make([]backupTable, 2)}, func(w io.Writer, _ backupTable) error {
			_, err := io.WriteString(w, rows)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		cut = min(max(cut, 0), file.Len())
		file.Truncate(file.Len() - cut)
		b, err := ReadBackup(&file)
		for i := 0; i < 2 && err == nil; i++ {
			var got []byte
			if got, err = io.ReadAll(iotest.HalfReader(b.nextTable())); err == nil && string(got) != rows {
				t.Fatalf("read %q, wrote %q", got, rows)
			}
		}
		if err == nil {
			_, err = b.verify()
		}
		if (err != nil) != (cut > 0) {
			t.Fatalf("with %d bytes cut off, the error is %v", cut, err)
		}
	})
}
