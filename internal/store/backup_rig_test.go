package store

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/jackc/pgx/v5"

	"essence/internal/dbtest"
)

// backupRig is a database with the helpers that the backup tests share. All its news is fictional.
type backupRig struct {
	*Store
	t *testing.T
}

func newBackupRig(t *testing.T) backupRig {
	t.Helper()
	s, err := Open(t.Context(), dbtest.URL(t))
	r := backupRig{s, t}
	r.check(err)
	t.Cleanup(s.Close)
	return r
}

func (r backupRig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r backupRig) migrated() backupRig {
	r.t.Helper()
	r.check(r.Migrate(r.t.Context()))
	return r
}

func (r backupRig) exec(sql string) backupRig {
	r.t.Helper()
	_, err := r.pool.Exec(r.t.Context(), sql)
	r.check(err)
	return r
}

func (r backupRig) lines(sql string) []string {
	r.t.Helper()
	lines, err := collect(r.t.Context(), r.pool, pgx.RowTo[string], sql)
	r.check(err)
	return lines
}

// withNews adds texts that COPY must escape, one longer than any buffer, and rows that refer to later ones.
func (r backupRig) withNews() backupRig {
	r.t.Helper()
	return r.exec(`
		INSERT INTO outlets (site, name, alias_of) VALUES ('m.gazette.example', '', 'gazette.example'), ('gazette.example', 'Gazette', NULL);
		INSERT INTO feeds (url, host, poll_interval) VALUES ('https://gazette.example/feed', 'gazette.example', '-1 day 2 seconds');
		INSERT INTO hosts (host) VALUES ('gazette.example');
		INSERT INTO articles (url, site, title, language, published, kind, partial, author, section, image)
		SELECT 'https://gazette.example/' || n, 'gazette.example', '港の火災', 'ja', '2026-04-03 10:00Z', '', false, '', '', ''
		FROM generate_series(1, 4) n;
		DELETE FROM articles WHERE id = 4;
		INSERT INTO revisions (article_id, revision, title, text)
		VALUES (1, 1, '\.', E'one\n\\.\n\ttwo\r\n\\N'), (2, 1, '', repeat('long \', 400000) || '.');
		INSERT INTO pictures (article_id, jpeg) VALUES (1, '\x00ff0a5c2e0a'), (2, NULL)`)
}

func (r backupRig) backup() []byte {
	r.t.Helper()
	var file bytes.Buffer
	m, err := r.Backup(r.t.Context(), &file)
	r.check(err)
	if installed := r.lines(`SELECT tablename FROM pg_tables WHERE tablename = 'last_backup'`); len(installed) > 0 {
		r.check(r.RecordBackup(r.t.Context(), m.TakenAt))
	}
	return file.Bytes()
}

func (r backupRig) restore(file []byte) error {
	b, err := ReadBackup(bytes.NewReader(file))
	if err == nil {
		_, err = r.Restore(r.t.Context(), b)
	}
	return err
}

func (r backupRig) schema() []string {
	r.t.Helper()
	return r.lines(`
		SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
		UNION ALL SELECT conname || ' ' || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
		UNION ALL SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
		UNION ALL SELECT 'version ' || version_id FROM essence_migrations
		ORDER BY 1`)
}

// contents is the schema, the sequences and a digest of every row.
func (r backupRig) contents() []string {
	r.t.Helper()
	all := append(r.schema(), r.lines(`
		SELECT sequencename || ' ' || last_value FROM pg_sequences
		WHERE last_value IS NOT NULL AND sequencename NOT LIKE 'essence_migrations%' ORDER BY 1`)...)
	for _, table := range r.lines(`SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'essence_migrations' ORDER BY 1`) {
		all = append(all, r.lines(`SELECT '`+table+` ' || md5(to_jsonb(whole_row)::text) FROM `+table+` whole_row ORDER BY 1`)...)
	}
	return all
}

func (r backupRig) wantRefusal(file []byte, cause string) {
	r.t.Helper()
	before := r.contents()
	if err := r.restore(file); err == nil || !strings.Contains(err.Error(), cause) {
		r.t.Errorf("got the error %v, want one that says %q", err, cause)
	}
	if diff := cmp.Diff(before, r.contents()); diff != "" {
		r.t.Errorf("a refused restore changed the database:\n%s", diff)
	}
}
