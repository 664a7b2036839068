package main

import (
	"strings"
	"testing"
	"time"
)

func TestRetentionDropsOldTextAndKeepsTheStory(t *testing.T) {
	t.Parallel()
	old := ferryStory(time.Now().AddDate(0, 0, -40))
	archive := importFile(t, append(old, busyDay(1)...))
	w := newWatched(t)
	w.run("import", archive)
	before := w.export()
	derived := func() string {
		const sealed = ` WHERE story_id = (SELECT story_id FROM articles ORDER BY id LIMIT 1)`
		return w.rows("summaries"+sealed) + w.rows("facts"+sealed) + w.rows("claims"+sealed)
	}
	kept := derived()
	w.with("ESSENCE_RETENTION_DAYS=-1").refuses("ESSENCE_RETENTION_DAYS", "update")
	w.run("update")
	w.with("ESSENCE_RETENTION_DAYS=41").run("update")
	wantAll(t, "the database, before any text is due", w.dump(), "liquorice")

	server, site := w.with("ESSENCE_RETENTION_DAYS=30").serve("serve")
	eventually(t, "the old story is sealed", func() bool { return w.count("stories WHERE sealed") == 1 })
	for _, choices := range []string{"", "?length=long", "?tree", "?article=1"} {
		wantAll(t, "the story", page(t, site, "/story/", before[0].Story, choices), "no longer kept", "rose to 31", "People killed", before[0].URL)
	}
	wantAll(t, "a search", page(t, site, "/api/v1/search?q=Marigold"), "rose to 31")
	if found := page(t, site, "/api/v1/search?q=liquorice"); strings.Contains(found, "Selwyn") {
		t.Errorf("search still knows the dropped text: %s", found)
	}
	server.kill()
	for i, a := range w.export() {
		if whole := a.Text == before[i].Text; a.Title != before[i].Title || a.Story != before[i].Story || i >= len(old) && !whole {
			t.Errorf("%+v became %+v", before[i], a)
		}
	}
	elsewhere := newProgram(t)
	if elsewhere.run("import", writeFile(t, "export.jsonl", w.run("export"))); len(elsewhere.export()) != len(before) {
		t.Error("the export cannot be imported whole")
	}

	late := old[1]
	late.Outlet = "Valley Post"
	w.run("import", archive, importFile(t, append(old[:0:0], late)))
	w.run("reprocess", "--all")
	w.exec(`INSERT INTO dirty_stories (story_id) SELECT id FROM stories`)
	w.run("update")
	if derived() != kept || strings.Contains(w.dump(), "liquorice") {
		t.Errorf("the text came back, or the story changed from\n%s\nto\n%s", kept, derived())
	}

	// No refresh will come to a sealed story, so erasing has to leave it whole.
	w.run("remove", before[2].URL)
	if dump := w.dump(); strings.Contains(strings.ToLower(dump), "quillfeather") {
		t.Errorf("the database holds:\n%s", dump)
	}
	_, site = w.serve("serve", "--no-crawl")
	wantAll(t, "the story", page(t, site, "/api/v1/stories/", before[0].Story), `"current":{"value":9`, `"articles":2`, "Port Selwyn")
}

func TestReprocessRedoesWhatOlderCodeDerived(t *testing.T) {
	t.Parallel()
	w := newWatched(t)
	articles := ferryStory(time.Now().Add(-5 * time.Hour))
	w.run("import", importFile(t, append(articles, busyDay(2)...)))
	wantAll(t, "the report", w.run("reprocess"), "No story")
	const latest = `(SELECT DISTINCT ON (story_id) story_id, headline, sentences FROM summaries ORDER BY story_id, as_of DESC, id DESC) s`
	export, facts, summaries, index := w.run("export"), w.rows("facts"), w.rows(latest), w.rows("search_texts")

	w.exec(`
		UPDATE stories SET code_version = 1 WHERE id IN (SELECT story_id FROM articles WHERE url LIKE '%/ferry');
		UPDATE summaries SET sentences = jsonb_path_query_array(sentences, '$[0]'), code_version = 1
		WHERE story_id IN (SELECT id FROM stories WHERE code_version = 1);
		UPDATE facts SET label = 'Fatalities' WHERE measure = 'killed';
		UPDATE search_texts SET words = '' WHERE article_id IN (SELECT id FROM articles WHERE url LIKE '%/ferry')`)
	history := w.rows("summaries WHERE code_version = 1")
	wantAll(t, "the status", w.run("status"), "an older version made 1 story")
	wantAll(t, "the report", w.run("reprocess"), "Reprocessed 1 story")
	if w.rows("facts") != facts || w.rows(latest) != summaries || w.rows("search_texts") != index {
		t.Errorf("the story was not redone:\n%s\n%s", w.rows("facts"), w.rows(latest))
	}
	if w.run("export") != export || w.rows("summaries WHERE code_version = 1") != history {
		t.Error("story ids or history changed")
	}

	versions := w.rows("summaries")
	wantAll(t, "the report", w.run("reprocess", "--all"), "Reprocessed 3 stories")
	if w.rows("summaries") != versions {
		t.Error("the same code on the same news made another version")
	}
}

func TestANewerDatabaseIsRefusedAndLeftAlone(t *testing.T) {
	t.Parallel()
	w := newWatched(t)
	file := importFile(t, busyDay(1))
	w.run("update")
	w.exec(`INSERT INTO essence_migrations (version_id, is_applied) VALUES (9999, true)`)
	for _, args := range [][]string{{"serve"}, {"worker"}, {"import", file}, {"status"}, {"reprocess"}} {
		w.refuses("upgrade this program", args...)
	}
	if w.count("articles") > 0 {
		t.Error("articles were stored")
	}
	newProgram(t).refuses("a newer Essence wrote the backup", "restore", writeFile(t, "backup", w.run("backup", "-")))
}

func TestStatusShowsFeedsQueueDiskAndBackup(t *testing.T) {
	t.Parallel()
	w := newWatched(t)
	for _, args := range [][]string{{"status"}, {"reprocess"}, {"remove", "https://wire.example/ferry"}} {
		programWith(t).refuses("there is no database", args...)
		w.refuses("has not been set up", args...)
	}
	room, _ := startNewsroom(t, ferryStory(time.Now().Add(-5*time.Hour)))
	w.follow(room)
	w.run("feeds", "import", writeFile(t, "feeds.txt", room.Feeds()[0].URL+".gone"))
	wantAll(t, "the status", w.run("status"), "4 not polled yet", "4 feeds to poll", "nothing is crawling", "after a day", "Last backup   never")

	w.run("update")
	w.run("backup", "-")
	w.exec(`
		UPDATE disk_sizes SET day = day - 4, at = at - interval '96 hours', bytes = bytes - 4.1e9;
		UPDATE last_backup SET taken_at = taken_at - interval '5 hours'`)
	w.start("worker")
	eventually(t, "the worker has started", func() bool { return w.count("disk_sizes") == 2 })
	wantAll(t, "the status", w.run("status"), "1 running", "3 working, 1 failing", "0 pages to fetch",
		"3 articles in 1 story; 3 stored", "growing by 1.0 GB a day, over the last 4 days", "5 hours ago")
}
