package pipeline

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"time"

	"essence/internal/news"
)

func (b *bench) feeds() []news.Feed {
	b.t.Helper()
	feeds, err := b.Store.Feeds(b.t.Context())
	b.must(err)
	return feeds
}

func TestAPauseSurvivesARestartAndCountsAgainstNoPage(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	items := []item{bridge, choir, plums}
	for i, it := range items {
		items[i].url = post.fail("/"+it.title[:4], http.StatusTooManyRequests, "Retry-After", "3600")
	}
	b.list(post, "/feed", items...)
	if got := b.expectTexts(1, 1, 1)[choir.title]; !got.Partial || got.Text != choir.teaser {
		t.Errorf("meanwhile the article is %+v, want the feed's text", got)
	}
	b = b.on(b.Store)
	b.update()
	asked := post.asked("/Lorr") + post.asked("/Scho") + post.asked("/Plum")
	if failures := b.count(`SELECT sum(failures) FROM links`); asked != 1 || post.asked("/feed") != 1 || failures != 1 {
		t.Errorf("asked %v and counted %d failures, want one page and one poll", post.requests, failures)
	}

	for _, it := range items {
		post.post("/"+it.title[:4], it)
	}
	b.age(2 * time.Hour)
	if got := b.on(b.Store).expectTexts(2, 2, 2)[choir.title]; got.Partial || got.Text != choir.body() {
		t.Errorf("after the pause the article is %+v", got)
	}
}

func TestAFailingPageIsTriedFiveTimesAndAMissingOneOnce(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	failing, missing, film := bridge, choir, plums
	failing.url, missing.url, film.url = post.fail("/bridge", http.StatusBadGateway), post.origin+"/choir", post.put("/plums", "video/mp4", "")
	b.list(post, "/feed", failing, missing, film)
	for range 6 {
		b.expectTexts(1, 1, 1)
		b.age(7 * time.Hour)
	}
	if post.asked("/bridge") != 5 || post.asked("/choir") != 1 || post.asked("/plums") != 1 {
		t.Errorf("asked %v", post.requests)
	}
}

func TestAHostThatHangsHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	slow, quick := b.website("slow"), b.website("quick")
	hanging, released := make(chan struct{}), make(chan struct{})
	b.follow(news.Feed{URL: slow.handle("/feed", func(http.ResponseWriter, *http.Request) {
		close(hanging)
		<-released
	})})
	it := bridge
	it.url = quick.handle("/bridge", func(http.ResponseWriter, *http.Request) {
		<-hanging
		close(released)
	})
	b.list(quick, "/feed", it)
	if b.expectTexts(1); strings.Contains(b.feeds()[0].LastError, "too long") {
		t.Error("the page was fetched only after the other host had timed out")
	}
}

func TestHostileItemsCostNoOther(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	good := post.post("/bridge", bridge)
	b.list(post, "/feed",
		item{url: post.origin + "/nul", title: "Nul \x00 and \xff bytes", teaser: "\x00", more: "<category>&#0;&#8;</category>"},
		item{url: post.origin + "/huge", title: strings.Repeat("Huge ", 20_000), guid: strings.Repeat("g", 9000), more: "<pubDate>9999-12-31T23:59:59-12:00</pubDate>"},
		item{url: post.origin + "/" + strings.Repeat("long", 5000), title: "Long address"},
		item{url: post.origin + "/%00%ff", title: "Odd address"},
		good)
	if got := b.expectTexts(1, 1, 1, 1); got[bridge.title].Text != bridge.body() || b.feeds()[0].LastError != "" {
		t.Errorf("the good item is %+v and the feed %+v", got[bridge.title], b.feeds()[0])
	}
}

func TestADateIsNeverInTheFutureAndIsSetOnce(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	future, undated := post.post("/bridge", bridge), post.post("/choir", choir, `<meta property="article:published_time" content="2020-01-10T14:33:00Z">`)
	future.published = time.Now().AddDate(1, 0, 0)
	b.list(post, "/feed", future, undated)
	got := b.expectTexts(1, 1)
	if got[bridge.title].Published.After(time.Now()) || got[choir.title].Published.Year() != 2020 {
		t.Errorf("stored %+v", got)
	}
	future.published = morning
	post.page("/bridge", bridge.title, bridge.body()+" Nobody was hurt.")
	b.list(post, "/feed", future.touched(1))
	if now := b.expectTexts(2, 1)[bridge.title].Published; !now.Equal(got[bridge.title].Published) {
		t.Errorf("an edit moved the date to %v", now)
	}
}

func TestValidatorsAreSavedOnlyWithTheirItems(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.publish(libraryReport)
	b.rewrite(`ALTER TABLE links ADD CONSTRAINT refused CHECK (false)`)
	if err := b.poll(t.Context(), b.feeds()[0]); err == nil || b.feeds()[0].ETag != "" {
		t.Errorf("a poll whose items were refused gave %v and left %+v", err, b.feeds()[0])
	}
	b.rewrite(`ALTER TABLE links DROP CONSTRAINT refused`)
	if b.expectTexts(1); b.feeds()[0].ETag == "" {
		t.Error("no validator was saved")
	}
}

func TestAFeedOutlivesAnOutageMovesForGoodAndRetires(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	b.follow(news.Feed{URL: post.put("/old", "text/html", "<html><title>Just a moment...</title></html>")})
	if b.expectTexts(); !strings.Contains(b.feeds()[0].LastError, "bot challenge") {
		t.Errorf("behind a challenge the feed is %+v", b.feeds()[0])
	}
	moved := post.put("/new", "text/xml", fmt.Sprintf(`<rss><channel><item><link>%s</link></item></channel></rss>`, post.post("/bridge", bridge).url))
	post.redirect("/old", moved, http.StatusMovedPermanently)
	if b.expectTexts(1); b.feeds()[0].URL != moved || b.feeds()[0].Failures != 0 {
		t.Errorf("after a 301 the feed is %+v", b.feeds()[0])
	}
	post.fail("/new", http.StatusGone)
	b.update()
	if b.expectTexts(1); post.asked("/new") != 2 || !b.feeds()[0].Retired {
		t.Errorf("after a 410 the feed is %+v, asked for %d times", b.feeds()[0], post.asked("/new"))
	}
	if b.follow(news.Feed{URL: moved}); b.feeds()[0].Retired {
		t.Error("adding a retired feed again gave it no new try")
	}
}

func TestSitesWithoutFeedsAreFollowedBySitemapOrSectionPage(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	mapped, plain := b.website("mapped"), b.website("plain")
	mapped.put("/", "text/html", "<html><title>Mapped</title></html>")
	mapped.put("/robots.txt", "text/plain", "Sitemap: "+mapped.put("/news.xml", "text/xml", fmt.Sprintf(
		`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:n="http://www.google.com/schemas/sitemap-news/0.9">
		<url><loc>%s</loc><n:news><n:title>%s</n:title></n:news></url></urlset>`, mapped.ferry("/ferry", 0), ferryReport("", 0, "").Title)))
	section := "<html><title>Local</title>"
	for _, it := range []item{bridge, choir, plums} {
		section += anchor(plain.post("/"+it.title[:4], it).url, it.title)
	}
	for _, address := range []string{mapped.origin, plain.put("/local", "text/html", section)} {
		feed, err := b.Crawler.Discover(t.Context(), address)
		b.must(err)
		b.follow(feed)
	}
	for title, a := range b.expectTexts(1, 1, 1, 1) {
		if a.Partial {
			t.Errorf("%q has no text of its page", title)
		}
	}
}

func TestWireCopyIsOneVoice(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.publish(ferryReport("Northgate Wire", 0, "four"), ferryReport("Evening Signal", 0, "four"))
	if b.expectTexts(1, 1); b.count(`SELECT count(copy_of) FROM articles`) != 1 {
		t.Error("want both listed, and one marked as the other's copy")
	}
}

func TestAFeedsCredentialsGoNowhereElse(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	var log bytes.Buffer
	b.Log = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	members, other := b.website("members"), b.website("other")
	elsewhere := other.handle("/choir", func(_ http.ResponseWriter, r *http.Request) {
		if sent := fmt.Sprint(r.URL, r.Header); strings.Contains(sent, "hush") || r.Header.Get("Authorization") != "" {
			t.Errorf("another host was sent %s", sent)
		}
	})
	members.handle("/feed", func(out http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password == "hush" {
			fmt.Fprintf(out, `<rss><channel><item><title>One</title><link>/one</link></item><item><title>Two</title><link>#two</link></item>
				<item><title>Three</title><link>%s</link></item></channel></rss>`, elsewhere)
		}
	})
	members.redirect("/moved", elsewhere, http.StatusMovedPermanently)
	for _, path := range []string{"/feed", "/moved", "/missing"} {
		b.follow(news.Feed{URL: strings.Replace(members.origin, "://", "://reader:hush@", 1) + path + "?token=hush"})
	}
	shown := fmt.Sprint(b.expectTexts(1, 1)) + log.String()
	for _, feed := range b.feeds() {
		shown += feed.LastError + feed.Title
	}
	if strings.Contains(shown, "hush") || !strings.Contains(shown, "/missing") {
		t.Errorf("want the failing feed named without its secrets in %s", shown)
	}
}

func TestTheNewestUnreadPagesComeFirst(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	older, newer, known := post.post("/a", bridge), post.post("/b", choir), post.post("/c", plums)
	b.list(post, "/feed", known)
	b.update()
	older.published, newer.published = morning, morning.Add(time.Hour)
	b.list(post, "/feed", older, newer, known.touched(1))
	b.must(b.poll(t.Context(), b.feeds()[0]))
	links, err := b.Store.DueLinks(t.Context(), "post.localhost", 3)
	if err != nil || len(links) != 3 || links[0].Entry.URL != newer.url || links[1].Entry.URL != older.url {
		t.Errorf("got %+v and %v, want the newer, the older, and then the one that we have", links, err)
	}
}

func TestPagesAreAskedForWithoutTrackingParameters(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	post.put("/robots.txt", "text/plain", "User-agent: *\nDisallow: /*?utm_")
	it := post.post("/bridge", bridge)
	it.url += "?utm_source=feed"
	b.list(post, "/feed", it)
	if got := b.expectTexts(1)[bridge.title]; got.Text != bridge.body() {
		t.Errorf("stored %+v, want the page's text", got)
	}
}

func TestAStartTriesFailingFeedsAgain(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	b.follow(news.Feed{URL: post.fail("/feed", http.StatusBadGateway)})
	b.update()
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	post.handle("/feed", func(http.ResponseWriter, *http.Request) { stop() })
	if b.must(b.Run(ctx)); post.asked("/feed") != 2 {
		t.Error("the feed was left to its back-off")
	}
}

func TestAFeedThatMovedToItsTwinIsNotAddedAgain(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.follow(news.Feed{URL: "https://www.post.example/feed/"})
	b.rewrite(`UPDATE feeds SET last_success = now()`)
	if b.follow(news.Feed{URL: "http://post.example/feed"}); len(b.feeds()) != 1 {
		t.Errorf("following %+v", b.feeds())
	}
	b.rewrite(`UPDATE feeds SET failures = 1`)
	if b.follow(news.Feed{URL: "http://post.example/feed"}); len(b.feeds()) != 2 {
		t.Error("a failing feed's twin, which may work, was refused")
	}
}

func TestWhatTheCrawlNoLongerNeedsIsForgotten(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	gone, paused := b.website("gone"), b.website("paused")
	failing := choir
	failing.url = gone.fail("/choir", http.StatusBadGateway)
	b.list(gone, "/feed", failing)
	b.follow(news.Feed{URL: paused.fail("/feed", http.StatusTooManyRequests)})
	b.update()
	const kept = `SELECT (SELECT count(*) FROM hosts) + (SELECT count(*) FROM robots) + (SELECT count(entry) FROM links)`
	if b.must(b.Store.ForgetStale(t.Context())); b.count(kept) != 4 {
		t.Errorf("%d of 4 fresh rows were kept", b.count(kept))
	}
	b.rewrite(`WITH r AS (UPDATE robots SET fetched_at = '2020-01-01'), l AS (UPDATE links SET due_at = '2020-01-01')
		UPDATE hosts SET held_at = '2020-01-01'`)
	if b.must(b.Store.ForgetStale(t.Context())); b.count(kept) != 1 || b.count(`SELECT count(*) FROM hosts WHERE paused_until > now()`) != 1 {
		t.Errorf("%d old rows were kept, want only the pause", b.count(kept))
	}
}

func TestAPauseCostsNoPicture(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post, images := b.website("post"), b.website("images")
	b.Pictures = true
	b.must(b.Store.Pause(t.Context(), "images.localhost", time.Now().Add(time.Hour)))
	b.list(post, "/feed", post.post("/bridge", bridge, `<meta property="og:image" content="`+images.origin+`/bridge.jpg">`))
	b.update()
	b.age(2 * time.Hour)
	b = b.on(b.Store)
	b.Pictures = true
	if b.update(); images.asked("/bridge.jpg") != 1 {
		t.Errorf("after the pause, asked %v", images.requests)
	}
}

func TestOurOwnFaultStoresNoTeaser(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	b.list(post, "/feed", post.post("/bridge", bridge))
	b.must(b.poll(t.Context(), b.feeds()[0]))
	b.rewrite(`ALTER TABLE robots ADD CONSTRAINT refused CHECK (false)`)
	b.must(b.fetchDue(t.Context(), "post.localhost", time.Now().Add(turn)))
	b.rewrite(`ALTER TABLE robots DROP CONSTRAINT refused`)
	b.age(time.Minute)
	if got := b.expectTexts(1)[bridge.title]; got.Text != bridge.body() {
		t.Errorf("stored %+v, want the page's text alone", got)
	}
}

func TestAJobIsAwaitedThoughItsHostIsPaused(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.rewrite(`INSERT INTO hosts (host, held_by, paused_until) VALUES ('post.localhost', 1, now() + interval '1 hour')`)
	if backlog, err := b.Store.Backlog(t.Context(), time.Time{}); err != nil || backlog.Pages == 0 {
		t.Errorf("got %+v and %v, so an update would end before the job has stored its pages", backlog, err)
	}
}
