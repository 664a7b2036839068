package pipeline

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"essence/internal/news"
)

func (it item) touched(n int) item {
	it.more = "<atom:updated>" + morning.Add(time.Duration(n)*time.Minute).Format(time.RFC3339) + "</atom:updated>"
	return it
}

// age makes time pass for what is stored.
func (b *bench) age(d time.Duration) {
	b.t.Helper()
	b.rewrite(`
		WITH a AS (UPDATE articles SET published = published - $1::interval), s AS (UPDATE stories SET updated = updated - $1::interval),
		     h AS (UPDATE hosts SET paused_until = paused_until - $1::interval)
		UPDATE links SET fetched_at = fetched_at - $1::interval, due_at = due_at - $1::interval`, d)
}

func TestOnlyADevelopingStoryIsFetchedAgainAndLessAndLessOften(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	wire, signal := b.website("wire"), b.website("signal")
	first, second := ferryReport("", 0, "nine"), ferryReport("", 1, "nine")
	b.list(wire, "/feed", item{url: wire.ferry("/ferry", 0), title: first.Title, more: "<category>Opinion</category>"}, wire.post("/choir", choir))
	b.list(signal, "/feed", item{url: signal.ferry("/ferry", 1), title: second.Title})
	b.importAll(asImport(signal.ferry("/imported", 2), ferryReport("", 2, "nine")))
	b.expectTexts(1, 1, 1, 1)

	for step, c := range []struct {
		pass  time.Duration
		asked int
	}{{20 * time.Minute, 1}, {40 * time.Minute, 2}, {50 * time.Minute, 2}, {15 * time.Minute, 3}, {7 * time.Hour, 3}} {
		b.age(c.pass)
		if b.expectTexts(1, 1, 1, 1); wire.asked("/ferry") != c.asked {
			t.Fatalf("by step %d the page was asked for %d times, want %d", step, wire.asked("/ferry"), c.asked)
		}
	}

	wire.page("/ferry", first.Title, strings.Replace(first.Text, "nine", "twelve", 1))
	b.rewrite(`UPDATE stories SET updated = now() WHERE outlets > 1`)
	if got := b.expectTexts(2, 1, 1, 1)[first.Title]; !strings.Contains(got.Text, "twelve") || got.Kind != news.Opinion {
		t.Errorf("the unannounced edit gave %+v", got)
	}
	if wire.asked("/choir") != 1 || signal.asked("/imported") != 0 {
		t.Errorf("a lone or an imported article was fetched again: %v, %v", wire.requests, signal.requests)
	}
}

func TestNoiseMakesNoRevisionAndARestlessFeedIsSlowed(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	it := post.post("/bridge", bridge)
	for n := range 5 {
		post.page("/bridge", bridge.title, fmt.Sprintf("Updated %d min ago\n\n%s\n\nRelated: item number %d of the day", n, bridge.body(), n))
		b.list(post, "/feed", it.touched(n))
		b.expectTexts(1)
	}
	if post.asked("/bridge") != 3 {
		t.Errorf("the page was asked for %d times, want 3", post.asked("/bridge"))
	}
	post.page("/bridge", bridge.title, bridge.body()+" Nobody was hurt.")
	b.age(time.Hour)
	b.expectTexts(2)
}

func TestAPassingFailureDoesNotPutTheFeedsTextInPlaceOfThePages(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	it := bridge
	whole := strings.Repeat(bridge.teaser+" ", 25)
	it.url, it.teaser = post.page("/bridge", bridge.title, whole+"That is all."), whole
	b.list(post, "/feed", it)
	b.expectTexts(1)
	post.fail("/bridge", http.StatusBadGateway)
	b.list(post, "/feed", it.touched(1))
	b.expectTexts(1)
}

func TestWhatAnOutletRepeatsIsDroppedAndMakesNoRevision(t *testing.T) {
	t.Parallel()
	const appeal = "\n\nOur journalism depends on members like you, so do think of joining us today."
	b := newBench(t)
	post := b.website("post")
	var items []item
	for _, it := range []item{bridge, choir, plums} {
		it.url = post.page("/"+it.title[:4], it.title, it.body()+appeal)
		items = append(items, it)
		b.list(post, "/feed", items...)
		b = b.on(b.Store)
		b.update()
	}
	b.list(post, "/feed", items[0].touched(1))
	got := b.expectTexts(1, 1, 1)
	if got[plums.title].Text != plums.body() || got[bridge.title].Text != bridge.body()+appeal || post.asked("/Lorr") != 2 {
		t.Errorf("stored %+v, want the appeal dropped once it is known", got)
	}
}

func TestAWallInAnyWordsLeavesTheFeedsText(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	items := []item{bridge, choir, plums}
	for i, it := range items {
		items[i].url = post.page("/"+it.title[:4], it.title, strings.Repeat("Members of our circle enjoy every piece we print, wherever they may be. ", 40))
	}
	b.list(post, "/feed", items...)
	got := b.expectTexts(1, 1, 1)
	for _, it := range items {
		if a := got[it.title]; !a.Partial || a.Text != it.teaser {
			t.Errorf("stored %+v, want the feed's text", a)
		}
	}

	post.post("/Lorr", bridge)
	b.list(post, "/feed", items[0].touched(1))
	if a := b.expectTexts(2, 1, 1)[bridge.title]; a.Partial || !a.Edited.IsZero() {
		t.Errorf("once the wall is down the article is %+v, want it whole and not called edited", a)
	}
}

func TestAPageThatFollowsItsFeedsWholeTextIsNoEdit(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	it := bridge
	it.url, it.teaser = post.fail("/bridge", http.StatusBadGateway), strings.Repeat(bridge.teaser+" ", 25)
	b.list(post, "/feed", it)
	b.expectTexts(1)
	post.page("/bridge", bridge.title, it.teaser+"That is all.")
	b.age(time.Hour)
	if got := b.expectTexts(2)[bridge.title]; !got.Edited.IsZero() {
		t.Errorf("the outlet is said to have edited it at %v", got.Edited)
	}
}

func TestANewDateAnnouncesAnEditAndEndlessEditsAreSlowed(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	edit := func(n int) {
		it := bridge
		it.url = post.page("/bridge", bridge.title, fmt.Sprintf("%s The queue is %d cars long.", bridge.body(), n))
		it.published = morning.Add(time.Duration(n) * time.Minute)
		b.list(post, "/feed", it)
	}
	for n := 1; n <= 11; n++ {
		edit(n)
		b.must(b.poll(t.Context(), b.feeds()[0]))
		b.must(b.fetchDue(t.Context(), "post.localhost", time.Now().Add(turn)))
	}
	edit(12)
	b.expectTexts(11)
	b.age(time.Minute)
	b.expectTexts(12)
}
