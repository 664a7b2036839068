package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"

	"essence/internal/dbtest"
	"essence/internal/newsroom"
)

const storyCoverage = 3

// busyDay is a day of stories, each from three outlets.
func busyDay(stories int) []newsroom.Article {
	return newsroom.Generate(newsroom.Load{
		Stories: stories, Outlets: 6, Coverage: storyCoverage, Sentences: 10, Start: time.Now().Add(-12 * time.Hour), Every: time.Minute,
	})
}

// watched is an installation whose database the test can look into.
type watched struct {
	program

	db *pgxpool.Pool
}

func newWatched(t *testing.T) watched {
	t.Helper()
	url := dbtest.URL(t)
	db, err := pgxpool.New(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(db.Close)
	return watched{program: programWith(t, "DATABASE_URL="+url), db: db}
}

// count gives 0 for a table that is not there yet.
func (w watched) count(from string) (n int) {
	_ = w.db.QueryRow(w.t.Context(), "SELECT count(*) FROM "+from).Scan(&n)
	return n
}

func (w watched) exec(sql string) {
	w.t.Helper()
	if _, err := w.db.Exec(w.t.Context(), sql); err != nil {
		w.t.Fatal(err)
	}
}

func (w watched) awaitFinished(articles int) {
	w.t.Helper()
	eventually(w.t, "every article is in a finished story", func() bool {
		return w.count("articles WHERE story_id IS NOT NULL") == articles && w.count("dirty_stories") == 0
	})
}

// checkStored fails unless each article of busyDay is stored once, whole, and with just its own story's others.
func (p program) checkStored(want []newsroom.Article) {
	p.t.Helper()
	got := p.export()
	if len(got) != len(want) {
		p.t.Fatalf("%d articles are stored, want %d", len(got), len(want))
	}
	stories := map[int64]bool{}
	for i, a := range got {
		if a.Text != want[i].Text || len(a.Revisions) > 0 || a.Story != got[i-i%storyCoverage].Story {
			p.t.Fatalf("article %d is stored as %+v", i, a)
		}
		stories[a.Story] = true
	}
	if len(stories) != len(want)/storyCoverage {
		p.t.Errorf("there are %d stories, want %d", len(stories), len(want)/storyCoverage)
	}
}

func (w watched) checkSummarized() {
	w.t.Helper()
	if n := w.count("articles a WHERE NOT EXISTS (SELECT FROM summaries WHERE story_id = a.story_id)"); n > 0 {
		w.t.Errorf("%d articles are in stories with no summary", n)
	}
	if n := w.count("(SELECT FROM summaries GROUP BY story_id, as_of, members, sentences HAVING count(*) > 1) doubled"); n > 0 {
		w.t.Errorf("%d summary versions are stored twice", n)
	}
}

func importFile(t *testing.T, articles []newsroom.Article) string {
	t.Helper()
	var lines strings.Builder
	for _, a := range articles {
		url := fmt.Sprintf("https://%s.example/%s", strings.ReplaceAll(a.Outlet, " ", "-"), a.Slug)
		err := json.NewEncoder(&lines).Encode(map[string]string{"url": url, "title": a.Title, "text": a.Text, "published": a.Published.Format(time.RFC3339)})
		if err != nil {
			t.Fatal(err)
		}
	}
	return writeFile(t, "articles.jsonl", lines.String())
}

// killWhen kills a command once a table has a random number of rows, up to most.
func (w watched) killWhen(random *rand.Rand, table string, most int, args ...string) {
	w.t.Helper()
	rows, running := 1+random.IntN(most), w.start(args...)
	eventually(w.t, fmt.Sprint(table, " has ", rows, " rows"), func() bool { return w.count(table) >= rows })
	running.kill()
}

func TestKilledAtRandomPoints(t *testing.T) {
	t.Parallel()
	articles := busyDay(200)
	room, _ := startNewsroom(t, articles)
	for _, args := range [][]string{{"update"}, {"import", importFile(t, articles)}} {
		t.Run(args[0], func(t *testing.T) {
			w, random := newWatched(t), rand.New(rand.NewPCG(9, 9))
			for _, most := range []int{10, 20} { // in mid-migration
				w.killWhen(random, "pg_tables WHERE schemaname = 'public'", most, args...)
			}
			if args[0] == "update" {
				w.follow(room)
			}
			for _, table := range []string{"articles", "articles", "vectors", "vectors", "summaries", "summaries"} {
				w.killWhen(random, table, len(articles)/storyCoverage, args...)
			}
			w.run(args...)
			w.checkStored(articles)
			w.checkSummarized()
		})
	}
}

func TestTwoProcessesStartAtOnce(t *testing.T) {
	t.Parallel()
	articles := busyDay(20)
	p, file := programWith(t), importFile(t, articles) // there is not even a data folder yet
	var both errgroup.Group
	for range 2 {
		both.Go(func() error {
			if _, stderr, err := p.try("import", file); err != nil {
				return fmt.Errorf("%w: %s", err, stderr)
			}
			return nil
		})
	}
	if err := both.Wait(); err != nil {
		t.Fatal(err)
	}
	p.checkStored(articles)
}

func TestPostgresCrashesUnderLoad(t *testing.T) {
	t.Parallel()
	articles := busyDay(100)
	room, urls := startNewsroom(t, articles)
	dir := filepath.Join(reachableDir(t), "data")
	p := programWith(t, "ESSENCE_DATA_DIR="+dir, "ESSENCE_HOST_DELAY=20ms")
	p.follow(room)
	update := p.start("update")
	eventually(t, "the crawl is under way", func() bool { return len(room.Requests(urls[len(urls)/2])) > 0 })

	pidFile, err := os.ReadFile(filepath.Join(dir, "postgres", "data", "postmaster.pid"))
	if err != nil {
		t.Fatal(err)
	}
	pid, err := strconv.Atoi(strings.Fields(string(pidFile))[0])
	if err != nil {
		t.Fatal(err)
	}
	postgres, err := os.FindProcess(pid)
	if err != nil || postgres.Signal(syscall.SIGQUIT) != nil { // an immediate shutdown, which needs crash recovery
		t.Fatal("cannot stop Postgres")
	}
	if err := update.Wait(); err != nil {
		t.Fatal(err)
	}
	p.checkStored(articles)
}

func TestPostgresIsBrieflyUnreachable(t *testing.T) {
	t.Parallel()
	articles := busyDay(100)
	room, _ := startNewsroom(t, articles)
	w := newWatched(t)
	w.follow(room)
	link := startLink(t, w.db.Config().ConnConfig)
	server, site := w.with("DATABASE_URL="+link.url, "ESSENCE_HOST_DELAY=20ms").serve("serve")
	eventually(t, "the crawl is under way", func() bool { return w.count("articles") > 0 })
	health := func(want int) func() bool {
		return func() bool { status, _ := get(t, site+"/healthz"); return status == want }
	}
	link.cut()
	eventually(t, "the health check fails", health(http.StatusServiceUnavailable))
	link.mend()
	eventually(t, "the health check passes", health(http.StatusOK))
	w.awaitFinished(len(articles))
	if err := server.stop(); err != nil {
		t.Error(err)
	}
	w.checkStored(articles)
	w.checkSummarized()
}

// Filling a real disk needs privileges, so a trigger gives the error that Postgres gives when it cannot extend a table.
func TestFullDisk(t *testing.T) {
	t.Parallel()
	articles := busyDay(20)
	room, _ := startNewsroom(t, articles)
	w := newWatched(t)
	w.follow(room)
	w.exec(`CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$`)
	for _, table := range []string{"links", "revisions", "vectors", "summaries"} {
		w.exec(`CREATE TRIGGER full_disk BEFORE INSERT ON ` + table + ` FOR EACH ROW EXECUTE FUNCTION refuse()`)
		w.refuses("disk is full", "update")
		w.exec(`DROP TRIGGER full_disk ON ` + table)
	}
	w.run("update")
	w.checkStored(articles)
	w.checkSummarized()
}

func TestStalledAndVanishingReadersHoldNobodyUp(t *testing.T) {
	t.Parallel()
	p := newProgram(t)
	p.run("import", importFile(t, busyDay(20)))
	server, site := p.serve("serve", "--no-crawl")
	for i := range 150 { // many more than the database has connections
		reader, err := net.Dial("tcp", strings.TrimPrefix(site, "http://"))
		if err != nil {
			t.Fatal(err)
		}
		defer reader.Close()
		fmt.Fprintf(reader, "GET /story/%d?words=%d HTTP/1.1\r\nHost: localhost\r\n", i%20+1, 100+i)
		if i%3 > 0 { // a third never finish asking, a third never read, and a third vanish
			fmt.Fprint(reader, "\r\n")
		}
		if i%3 > 1 {
			reader.Close()
		}
	}
	for _, path := range []string{"/", "/story/1", "/healthz"} {
		if status, _ := get(t, site+path); status != http.StatusOK {
			t.Errorf("%s gives %d", path, status)
		}
	}
	if err := server.stop(); err != nil {
		t.Errorf("serve did not stop cleanly: %v", err)
	}
}
