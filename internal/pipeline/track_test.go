package pipeline

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"essence/internal/news"
	"essence/internal/store"
	"essence/internal/text"
)

func (w *website) ferry(path string, n int, markup ...string) (url string) {
	report := ferryReport("", n, "nine")
	return w.page(path, report.Title, report.Text, markup...)
}

func (b *bench) track(url string, budget int) store.Tracking {
	b.t.Helper()
	id, err := b.StartTracking(b.t.Context(), url, budget)
	b.must(err)
	return b.finishTracking(id)
}

func (b *bench) finishTracking(id store.TrackingID) store.Tracking {
	b.t.Helper()
	b.must(b.FinishTracking(b.t.Context(), nil))
	tracking, err := b.Store.Tracking(b.t.Context(), id)
	b.must(err)
	return tracking
}

func (b *bench) verdicts(id store.TrackingID) map[string]store.Verdict {
	b.t.Helper()
	visits, err := b.Store.Visits(b.t.Context(), id, 100)
	b.must(err)
	verdicts := map[string]store.Verdict{}
	for _, v := range visits {
		verdicts[v.URL] = v.Verdict
	}
	return verdicts
}

func TestTrackingKeepsWhatBelongsAndLeavesTheRest(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	wire, signal := b.website("wire"), b.website("signal")
	arrest := signal.ferry("/2031/88213", 2)
	beyond := wire.ferry("/ferry-beyond", 2)
	lookalike := wire.page("/library", libraryReport.Title, libraryReport.Text, anchor(beyond, "Ferry capsizes off Port Selwyn"))
	toll := signal.ferry("/toll", 1, anchor(arrest, "reported earlier"))
	seed := wire.ferry("/ferry", 0,
		anchor(toll, "Marigold ferry toll rises"), anchor(lookalike, "Also near Port Selwyn"),
		anchor("/recipes/plum-cake", "Six ways to bake a plum cake"), anchor("/ferry-gone", "Ferry Marigold in pictures"))

	got := b.track(seed+"?utm_source=mail", 0)
	want := map[string]store.Verdict{
		seed: store.LeadKept, toll: store.LeadKept, arrest: store.LeadKept, lookalike: store.LeadUnrelated,
		wire.origin + "/ferry-gone": store.LeadFailed, wire.origin + "/": store.LeadFailed,
	}
	if verdicts := b.verdicts(got.ID); !maps.Equal(verdicts, want) {
		t.Errorf("visited %v, want %v", verdicts, want)
	}
	if got.State != store.TrackingWatching || got.Kept != 2 || got.Articles != 3 || got.Spent != len(want) || len(b.stored()) != 3 {
		t.Errorf("the tracking is %+v with %d articles stored", got, len(b.stored()))
	}
	if !slices.Contains(got.KeyWords, "Port Selwyn") {
		t.Errorf("the key words are %q", got.KeyWords)
	}
	if b.count(`SELECT articles FROM stories WHERE id = $1`, got.Story) != 3 {
		t.Error("the story was not refreshed")
	}
}

func TestTrackingSpendsItsBudgetOnTheBestLinksFirst(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	wire := b.website("wire")
	var links []string
	for n := range 10 {
		links = append(links, anchor(fmt.Sprint("/weather-", n), "A storm is forecast for the weekend"))
	}
	best := wire.ferry("/x", 1)
	got := b.track(wire.ferry("/ferry", 0, append(links, anchor(best, "Port Selwyn ferry capsized: toll rises"))...), 2)
	if verdicts := b.verdicts(got.ID); len(verdicts) != 2 || verdicts[best] != store.LeadKept {
		t.Errorf("visited %v, want only the seed and %s", verdicts, best)
	}
}

func TestTrackingStartsFromTheArchivesPagesToo(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	wire, signal := b.website("wire"), b.website("signal")
	known := signal.ferry("/toll", 1, anchor(signal.ferry("/arrest", 2), "Ferry captain arrested"))
	report := ferryReport("Evening Signal", 1, "nine")
	b.importAll(asImport(known, report))
	story := b.stored()[0][0].Story

	if got := b.track(wire.ferry("/ferry", 0), 0); got.Story != story || got.Articles != 3 || got.Kept != 1 {
		t.Errorf("the tracking is %+v, want three articles in story %d", got, story)
	}
	signal.handle("/toll", nil)
	if got := b.track(known, 0); got.State != store.TrackingWatching || got.Story != story {
		t.Errorf("a seed that only the archive still has gave %+v", got)
	}
}

func TestTrackingGoesOnWatchingUntilTheStoryIsQuiet(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	wire := b.website("wire")
	id := b.track(wire.ferry("/ferry", 0), 0).ID
	wire.put("/", "text/html", anchor(wire.ferry("/toll", 1), "Port Selwyn ferry toll rises"))
	pass := func(d time.Duration) store.Tracking {
		b.rewrite(`
			WITH l AS (UPDATE leads SET visited = visited - $1::interval), a AS (UPDATE articles SET first_seen = first_seen - $1::interval)
			UPDATE trackings SET started = started - $1::interval, due_at = due_at - $1::interval`, d)
		b = b.on(b.Store)
		b.update()
		return b.finishTracking(id)
	}
	if got := pass(time.Minute); got.Rounds != 1 {
		t.Errorf("after a minute the tracking is %+v", got)
	}
	if got := pass(time.Hour); got.Rounds != 2 || got.Articles != 2 {
		t.Errorf("after an hour the tracking is %+v, want the follow-up from the front page", got)
	}
	if got := pass(10 * time.Hour); time.Until(got.Next).Round(time.Hour) != 5*time.Hour || got.Kept != 1 {
		t.Errorf("after ten quiet hours the tracking is %+v", got)
	}
	if got := pass(quietEnd); got.State != store.TrackingEnded {
		t.Errorf("after two quiet weeks the tracking is %+v", got)
	}
	b.must(b.Store.StopTracking(t.Context(), id))
	if _, err := b.Store.Tracking(t.Context(), id); !errors.Is(err, store.ErrNoTracking) || len(b.stored()) != 2 {
		t.Errorf("a stopped tracking gave %v and left %d articles", err, len(b.stored()))
	}
}

func TestASeedThatCannotBeTrackedSaysWhy(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	wire := b.website("wire")
	wire.put("/robots.txt", "text/plain", "User-agent: *\nDisallow: /private")
	erased := wire.ferry("/erased", 0)
	b.rewrite(`INSERT INTO links (key, url, host, erased) VALUES ($1, '', '', true)`, strings.TrimPrefix(erased, "http://"))
	for url, want := range map[string]string{
		wire.origin + "/gone":     "nothing at this address",
		wire.ferry("/private", 0): "robots.txt",
		erased:                    "removed for good",
		wire.page("/walled", "Before you continue", "We use cookies to bring you the best of our site."): "shows no article",
	} {
		if got := b.track(url, 0); got.State != store.TrackingFailed || !strings.Contains(got.Error, want) {
			t.Errorf("%s gave %+v, want a failure that says %q", url, got, want)
		}
	}
	for _, c := range []struct {
		url    string
		budget int
	}{
		{"mailto:desk@wire.localhost", 0}, {wire.origin, 0}, {"http://me:secret@wire.localhost/a", 0}, {erased, -1}, {erased, MaxTrackingBudget + 1},
	} {
		_, err := b.StartTracking(t.Context(), c.url, c.budget)
		if _, refused := errors.AsType[store.Refusal](err); !refused {
			t.Errorf("%s with a budget of %d gave %v", c.url, c.budget, err)
		}
	}
}

func TestATrackingThatPanicsFailsAndDoesNotLoop(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.analyze = func(news.Article) *text.Document { panic("a bug") }
	if got := b.track(b.website("wire").ferry("/ferry", 0), 0); got.State != store.TrackingFailed {
		t.Errorf("the tracking is %+v", got)
	}
}

func TestTwoWorkersAskForNoPageTwice(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	wire := b.website("wire")
	seed := wire.ferry("/ferry", 0, anchor(wire.ferry("/toll", 1), "Ferry toll rises"), anchor(wire.ferry("/arrest", 2), "Ferry captain held"))
	id, err := b.StartTracking(t.Context(), seed, 0)
	b.must(err)
	other, finished := b.on(b.Store), make(chan error)
	go func() { finished <- other.FinishTracking(t.Context(), nil) }()
	got := b.finishTracking(id)
	b.must(<-finished)
	if got.Kept != 2 || wire.asked("/ferry")+wire.asked("/toll")+wire.asked("/arrest") != 3 {
		t.Errorf("the tracking is %+v after %v", got, wire.requests)
	}
}
