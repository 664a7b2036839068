package web_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"essence/internal/edition"
	"essence/internal/newsroom"
	"essence/web"
)

func twoDays(t *testing.T) *site {
	t.Helper()
	return newSite(t, capsizes, searchGoesOn, libraryOpens, libraryQueues, tollRises, otters)
}

func TestEditions(t *testing.T) {
	t.Parallel()
	s := twoDays(t)
	ferry := fmt.Sprintf(`article:has(h2 a[href=%q])`, s.story(capsizes.Title))

	t.Run("yesterday's story returns with only what is new", func(*testing.T) {
		front := s.get("/")
		front.says("h1", "Thursday, 16 April 2026")
		front.says(ferry, "Update", "rose to nine", "People killed: 4 → 9")
		front.omits(ferry+" .prose", "Wednesday")
		front.says(".rail", "4 → 9", "Evening Signal")
	})
	t.Run("a past day is as it stood", func(*testing.T) {
		past := s.get(s.get("/").href(`[data-key="["]`))
		past.says("main", "Wednesday, 15 April 2026", "as they stood at 15 Apr, 23:59 UTC", "Marigold")
		past.omits("main", "nine", "Evening Signal", "library", "Update")
		s.get(past.href(`[data-key="]"]`)).says(ferry, "nine")
	})
	t.Run("a day outside the archive leads to its nearest end", func(*testing.T) {
		s.get(s.get("/day/1999-01-01").href(`[data-key="]"]`)).says("h1", "15 April 2026")
		s.get(s.get("/day/2030-01-01").href(`[data-key="["]`)).says("h1", "16 April 2026")
	})
	t.Run("a page past the last change does not deny the others", func(*testing.T) {
		s.get("/changes?page=9").omits("main", "No fact has changed")
	})
	t.Run("a week has both days", func(*testing.T) {
		s.get("/week").says("main", "The week to 16 April 2026", "3 stories", "4 → 9")
	})
	t.Run("a section has only its own", func(*testing.T) {
		culture := s.get(s.get("/").href(`.sections a:contains("Culture")`))
		culture.says("main", "Arden library")
		culture.omits("main", "ferry", "Otters")
	})
	t.Run("a day without news says so", func(*testing.T) {
		s.get("/day/2026-03-01").says("main", "No stories here")
	})
	t.Run("the archive links the days with news", func(t *testing.T) {
		want := []string{"/day/2026-04-15", "/day/2026-04-16"}
		if got := s.get("/archive").attributes(".calendar a", "href"); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
	t.Run("changes and sources are listed", func(*testing.T) {
		s.get("/changes").says(".change", "People killed", "4 → 9", "rose to nine", "Evening Signal")
		s.get("/sources").says("main", "4 outlets", "Harbour Ledger")
	})
}

func TestDaysBeginInTheSitesZone(t *testing.T) {
	t.Parallel()
	s := twoDays(t)
	s.configure("http://essence.test", web.Options{Location: time.FixedZone("", 10*60*60)})
	s.get("/day/2026-04-16").omits("main", "Otters") // at 02:00 on the 17th
	s.get("/day/2026-04-17").says("main", "Otters", "UTC+10:00")
}

func TestNewNewsShowsWithinSeconds(t *testing.T) {
	t.Parallel()
	s := newSite(t, libraryOpens)
	s.get("/").omits("main", "Otters")
	s.publish(otters)
	s.get("/").says("main", "Otters")
}

func TestPriorityOrdersStories(t *testing.T) {
	t.Parallel()
	s := newSite(t, libraryOpens, otters)
	s.get("/").says(".lead h2", "Otters")
	s.exec(`UPDATE outlets SET priority = 1 WHERE name = 'Valley Post'`)
	s.get("/").says(".lead h2", "Arden library")
}

func TestDevelopingArticleOutranksSingleReports(t *testing.T) {
	t.Parallel()
	first := capsizes
	first.Published = april(16, 1)
	edited := first
	edited.Text, edited.Published = strings.Replace(first.Text, "Four people", "Six people", 1), april(16, 2)
	newSite(t, first, edited, libraryOpens, otters).get("/").says(".lead", "Ferry capsizes", "4 → 6")
}

func TestHiddenOutletAppearsNowhere(t *testing.T) {
	t.Parallel()
	s := twoDays(t)
	s.illustrate()
	story := s.story(capsizes.Title)
	s.get(story).says("main", "Valley Post")
	s.exec(`UPDATE outlets SET hidden = true WHERE name = 'Valley Post'`)

	links := []string{"/", "/week", "/day/2026-04-15", "/changes", "/sources", story, story + "?length=long&tree=1", story + "?at=2026-04-15T20:00"}
	for _, link := range append(links, s.get(story).attributes(`.versions .more a`, "href")...) {
		if body := s.get(link).Body.String(); strings.Contains(body, "Valley Post") || strings.Contains(body, "valley-post") {
			t.Errorf("%s names the hidden outlet", link)
		}
	}
	if p := s.request(http.MethodGet, "/picture/2"); p.Code != http.StatusNotFound {
		t.Errorf("its picture answers %d", p.Code)
	}
}

func TestFrontPageIsSmallAndPagesHoldEveryStoryOnce(t *testing.T) {
	t.Parallel()
	const stories = 70
	s := newSite(t, newsroom.Generate(newsroom.Load{
		Stories: stories, Outlets: 12, Coverage: 5, Sentences: 6, Start: april(16, 0), Every: time.Minute,
	})...)
	s.illustrate()
	front := s.get("/")
	weight := front.Body.Len() + s.get(front.href("link[rel=stylesheet]")).Body.Len() + s.get(front.attributes("script", "src")[0]).Body.Len()
	if weight > 100_000 {
		t.Errorf("the front page weighs %d bytes with its stylesheet and script", weight)
	}
	if features, pictures := front.Find("article").Length(), front.Find("img").Length(); features != 13 || pictures != 7 {
		t.Errorf("%d stories have a full slot and %d a picture", features, pictures)
	}
	if kind := s.get(front.attributes("img", "src")[0]).Header().Get("Content-Type"); kind != "image/jpeg" {
		t.Errorf("a picture is of type %s", kind)
	}

	second := s.get(front.href("[rel=next]"))
	second.says("main", "That is all the news")
	ids := append(front.attributes("[data-story]", "data-story"), second.attributes("[data-story]", "data-story")...)
	front.says(".dateline", fmt.Sprint(len(ids), " stories"))
	if slices.Sort(ids); len(slices.Compact(slices.Clone(ids))) != len(ids) {
		t.Errorf("a story is listed twice: %v", ids)
	}
}

func TestPicturesAreWantedInThePagesOrder(t *testing.T) {
	t.Parallel()
	s := demoSite(t)
	pictured, err := edition.Pictured(t.Context(), s.db)
	s.must(err)
	shown := s.get("/").attributes("article", "data-story")
	if len(pictured) <= edition.PictureSlots {
		t.Fatalf("no section's own story is among %v", pictured)
	}
	if got, want := fmt.Sprint(pictured[:edition.PictureSlots]), fmt.Sprint(shown[:edition.PictureSlots]); got != want {
		t.Errorf("got %s, but the page begins with %s", got, want)
	}
}

func TestFrontPageExplainsTheCrawl(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.get("/").says("h1", "no feeds")
	for _, link := range []string{"/week", "/archive", "/changes", "/sources", "/day/2026-04-16"} {
		s.get(link)
	}
	s.exec(`INSERT INTO feeds (url, host, next_poll) VALUES ('https://wire.example/feed', 'wire.example', $1)`, evening)
	s.get("/").says("main", "on its way", "0 of 1")
	s.exec(`UPDATE feeds SET failures = 1, last_error = 'the server did not answer'`)
	s.get("/").says("main", "No feed can be read", "the server did not answer")

	s.publish(otters)
	s.exec(`UPDATE feeds SET failures = 0, last_success = $1`, april(16, 21))
	s.get("/").says(".dateline", "last crawl 16 Apr, 21:00 UTC")
	s.get("/").omits("main", "stalled")
	s.exec(`UPDATE feeds SET next_poll = $1`, april(16, 21))
	s.get("/").says(".notice", "The crawl has stalled")
}
