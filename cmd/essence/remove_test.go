package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestRemoveErasesAnArticleEverywhereAndForGood(t *testing.T) {
	t.Parallel()
	articles := ferryStory(time.Now().Add(-5 * time.Hour))
	room, urls := startNewsroom(t, articles)
	w := newWatched(t)
	w.follow(room)
	w.run("update")
	saved, story := writeFile(t, "export.jsonl", w.run("export")), w.export()[0].Story
	for _, table := range []string{"summaries", "claims", "revisions"} {
		wantAll(t, table, w.rows(table), "Quillfeather")
	}

	w.refuses("no article is known", "remove", strings.TrimPrefix(urls[2], "http://")+"-mistyped")
	wantAll(t, "the report", w.run("remove", urls[2]+"?utm_source=mail"), "Erased", articles[2].Title)
	wantAll(t, "a second report", w.run("remove", urls[2]), "none will be")

	// Neither an edit in its feed nor an old export brings it back.
	fetches := len(room.Requests(urls[2]))
	articles[2].Title += " and charged"
	room.Publish(articles[2])
	w.run("update")
	w.run("import", saved)
	if len(room.Requests(urls[2])) > fetches || len(w.export()) != 2 {
		t.Error("the article was fetched or stored again")
	}
	if dump := w.dump(); strings.Contains(strings.ToLower(dump), "quillfeather") || !strings.Contains(dump, "Marigold") {
		t.Errorf("the database holds:\n%s", dump)
	}
	for _, table := range []string{"vectors", "search_texts", "pictures", "claims", "unclustered"} {
		if w.count(table+" WHERE article_id NOT IN (SELECT id FROM articles)") > 0 {
			t.Errorf("%s still has a row for it", table)
		}
	}
	if w.count(`facts WHERE measure = 'killed' AND current->>'number' = '9'`) != 1 {
		t.Errorf("the toll did not go back to nine: %s", w.rows("facts"))
	}
	_, site := w.serve("serve", "--no-crawl")
	wantAll(t, "the story", page(t, site, "/story/", story), "rose to nine", "2 articles")

	w.run("remove", urls[0])
	w.run("remove", urls[1])
	if status, _ := get(t, fmt.Sprint(site, "/api/v1/stories/", story)); status != http.StatusNotFound || strings.Contains(w.dump(), "Selwyn") {
		t.Errorf("without articles the story answers %d, and the database holds:\n%s", status, w.dump())
	}
}
