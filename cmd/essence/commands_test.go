package main

import (
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"essence/crawler"
	"essence/internal/newsroom"
	"essence/internal/store/storetest"
)

// startNewsroom publishes fictional articles, and returns their addresses.
func startNewsroom(t *testing.T, articles []newsroom.Article) (*newsroom.Newsroom, []string) {
	t.Helper()
	room, err := newsroom.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(room.Close)
	urls := make([]string, len(articles))
	for i, a := range articles {
		urls[i] = room.Publish(a)
	}
	return room, urls
}

func (p program) follow(room *newsroom.Newsroom) {
	p.t.Helper()
	var list strings.Builder
	for _, f := range room.Feeds() {
		list.WriteString(f.URL + "\n")
	}
	p.run("feeds", "import", writeFile(p.t, "feeds.txt", list.String()))
}

func TestServeFillsTheFrontPageAndARestartLosesNothing(t *testing.T) {
	t.Parallel()
	articles := newsroom.Filler(3, time.Now().Add(-time.Hour))
	room, _ := startNewsroom(t, articles)
	p := programWith(t) // on a private Postgres
	p.follow(room)
	showsTheNews := func(site string) bool {
		_, page := get(t, site+"/")
		return !slices.ContainsFunc(articles, func(a newsroom.Article) bool { return !strings.Contains(page, a.Title) })
	}
	server, site := p.serve("serve")
	eventually(t, "the front page shows every story", func() bool { return showsTheNews(site) })
	if got := p.export(); len(got) != len(articles) {
		t.Errorf("a second command sees %d articles", len(got))
	}
	if err := server.stop(); err != nil {
		t.Errorf("serve did not stop cleanly: %v", err)
	}
	server, site = p.serve("serve", "--no-crawl")
	if status, _ := get(t, site+"/healthz"); status != http.StatusOK || !showsTheNews(site) {
		t.Errorf("after a restart the news is gone, or health is %d", status)
	}
	if err := server.stop(); err != nil {
		t.Error(err)
	}
}

func TestManagingFeeds(t *testing.T) {
	t.Parallel()
	room, _ := startNewsroom(t, newsroom.Filler(1, time.Now()))
	feed := room.Feeds()[0].URL
	home, dead := strings.TrimSuffix(feed, "feed.xml"), feed+".gone"
	p := newProgram(t)
	p.with("ESSENCE_ALLOW_HOSTS=").refuses("ESSENCE_ALLOW_HOSTS", "feeds", "add", home)
	if said := p.run("feeds", "add", "--section", "science", home); !strings.Contains(said, feed) {
		t.Errorf("adding the site said %q", said)
	}
	if said := p.run("feeds", "import", writeFile(t, "feeds.txt", feed+"\n"+dead)); !strings.Contains(said, "Added 1 feed; 1 already") {
		t.Errorf("import said %q", said)
	}
	if said := p.run("update"); !strings.Contains(said, "1 feed failed") {
		t.Errorf("update said %q", said)
	}
	if list := p.run("feeds", "list"); !strings.Contains(list, "404") {
		t.Errorf("the list does not say why a feed fails:\n%s", list)
	}
	p.run("feeds", "remove", dead)
	p.refuses("not among the feeds", "feeds", "remove", dead)
	if opml := p.run("feeds", "export"); !strings.Contains(opml, feed) || !strings.Contains(opml, "science") || strings.Contains(opml, dead) {
		t.Errorf("exported:\n%s", opml)
	}
}

func TestExportIsImportedWhole(t *testing.T) {
	t.Parallel()
	p, other := newProgram(t), newProgram(t)
	p.refuses("in.jsonl:2: an imported article needs a \"url\"", "import", writeFile(t, "in.jsonl", `
{"title":"No address"}
{"url":"https://wire.example/ferry","source":"Northgate Wire","title":"Ferry capsizes","text":"Four people died.","published":"2026-04-16"}
{"url":"https://wire.example/ferry","source":"Northgate Wire","title":"Ferry capsizes","text":"Nine people died.","published":"2026-04-17"}`))
	first := p.run("export")
	if got := p.export(); len(got) != 1 || got[0].Text != "Nine people died." || len(got[0].Revisions) != 1 || got[0].Story == 0 {
		t.Fatalf("exported %s", first)
	}
	path := writeFile(t, "export.jsonl", first)
	for _, into := range []program{other, p} {
		if into.run("import", path); into.run("export") != first {
			t.Errorf("after importing %s the export is %s", first, into.run("export"))
		}
	}
}

func TestMistakesGetOneMessageWithTheFix(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	dir := filepath.Join(t.TempDir(), "data")
	p := programWith(t, "ESSENCE_DATA_DIR="+dir)
	p.with("ESSENCE_LISTEN="+taken.Addr().String()).refuses("choose another port with ESSENCE_LISTEN", "serve")
	p.with("ESSENCE_TIMEZONE=Mars/Olympus").refuses("ESSENCE_TIMEZONE", "serve")
	p.with("ESSENCE_BASE_URL=example.org").refuses("ESSENCE_BASE_URL", "serve")
	p.with("DATABASE_URL=postgres:///essence?host="+t.TempDir()).refuses("correct it, or unset it", "update")
	p.with("ESSENCE_DATA_DIR="+writeFile(t, "file", "")).refuses("ESSENCE_DATA_DIR", "update")
	p.refuses("no such file", "import", "absent.jsonl")
	p.refuses("there is no database", "export")
	p.refuses("there is no database", "feeds", "list")
	newProgram(t).refuses("has not been set up", "export")
	if _, err := os.Stat(dir); err == nil {
		t.Error("a command that failed made a data folder")
	}
}

func TestAnEmptySettingHasItsDefault(t *testing.T) {
	t.Parallel()
	newProgram(t).with("ESSENCE_LOG_LEVEL=", "ESSENCE_HOST_DELAY=", "ESSENCE_PICTURES=", "ESSENCE_RETENTION_DAYS=").run("update")
}

// This stores the starter feeds' addresses, and requests none of them.
func TestStarterFeedsAreOnlyForANewDatabase(t *testing.T) {
	t.Parallel()
	db, log := storetest.New(t), slog.New(slog.DiscardHandler)
	for _, want := range []int{len(starterFeeds()), 0} {
		if err := addStarterFeeds(t.Context(), db, log); err != nil {
			t.Fatal(err)
		}
		feeds, err := db.Feeds(t.Context())
		if err != nil || len(feeds) != want {
			t.Fatalf("there are %d feeds, want %d: %v", len(feeds), want, err)
		}
		for _, f := range feeds {
			if crawler.Host(f.URL) == "" || f.Section == "" {
				t.Errorf("bad starter feed %+v", f)
			}
			if err := db.RemoveFeeds(t.Context(), f.ID); err != nil {
				t.Fatal(err)
			}
		}
	}
}
