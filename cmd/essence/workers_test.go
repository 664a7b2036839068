package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"essence/crawler"
)

// clusterLock finds the connection that holds the right to cluster.
const clusterLock = `pg_locks l JOIN pg_stat_activity a USING (pid)
	WHERE l.locktype = 'advisory' AND l.classid = x'45530003'::int::oid AND a.datname = current_database()`

func TestThreeWorkersShareTheWork(t *testing.T) {
	t.Parallel()
	const delay = 30 * time.Millisecond
	articles := busyDay(60)
	earlier, later := articles[:91], articles[91:] // one story straddles the two
	room, urls := startNewsroom(t, earlier)
	w := newWatched(t)
	w.follow(room)
	_, site := w.serve("serve", "--no-crawl")
	var workers []process
	for n := range 3 {
		workers = append(workers, w.with(fmt.Sprint("PGAPPNAME=worker", n), "ESSENCE_HOST_DELAY="+delay.String(), "ESSENCE_PICTURES=false").start("worker"))
	}
	w.awaitFinished(len(earlier))

	// Pacing books each request a slot, so only the span of a host's requests is certain on a busy machine.
	byHost := map[string][]time.Time{}
	for _, url := range urls {
		byHost[crawler.Host(url)] = append(byHost[crawler.Host(url)], room.Requests(url)...)
	}
	for _, feed := range room.Feeds() {
		times := append(byHost[crawler.Host(feed.URL)], room.Requests(feed.URL)...)
		span := slices.MaxFunc(times, time.Time.Compare).Sub(slices.MinFunc(times, time.Time.Compare))
		if span < time.Duration(len(times)-2)*delay {
			t.Errorf("%s got %d requests within %v", feed.Title, len(times), span)
		}
	}

	var holder int
	if err := w.db.QueryRow(t.Context(), `SELECT right(application_name, 1)::int FROM `+clusterLock).Scan(&holder); err != nil {
		t.Fatal(err)
	}
	workers[holder].kill()
	for _, a := range later {
		urls = append(urls, room.Publish(a))
	}
	w.exec(`UPDATE feeds SET next_poll = now()`)
	w.awaitFinished(len(articles))

	for _, url := range urls {
		if n := len(room.Requests(url)); n != 1 {
			t.Errorf("%s was fetched %d times", url, n)
		}
	}
	w.checkStored(articles)
	w.checkSummarized()
	eventually(t, "the site shows what the workers wrote", func() bool {
		status, page := get(t, site+"/api/v1/stories?limit=100")
		return status == http.StatusOK && strings.Count(page, `"articles":3`) == len(articles)/storyCoverage
	})
}
