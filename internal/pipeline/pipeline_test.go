package pipeline

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"essence/internal/news"
	"essence/internal/newsroom"
	"essence/internal/text"
)

func TestAStoryDevelopsAcrossARestart(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	first := b.publish(libraryReport, ferryReport("Northgate Wire", 0, "four"))
	b.update()
	story := news.StoryID(b.count(`SELECT story_id FROM articles WHERE url = $1`, first))

	b = b.on(b.Store)
	b.publish(ferryReport("Evening Signal", 1, "nine"), ferryReport("The Daily Lantern", 2, "nine"))
	b.update()
	if n := b.count(`SELECT articles FROM stories WHERE id = $1`, story); n != 3 {
		t.Errorf("the story has %d articles, want 3", n)
	}
	if n := b.count(`SELECT count(DISTINCT as_of) FROM summaries WHERE story_id = $1`, story); n < 2 {
		t.Errorf("the story has %d versions, want its history", n)
	}
	if n := b.count(`SELECT (current->>'number')::int FROM facts WHERE story_id = $1 AND measure = 'killed'`, story); n != 9 {
		t.Errorf("the toll stands at %d, want 9", n)
	}

	versions := b.count(`SELECT count(*) FROM summaries`)
	b.update()
	if len(b.stored()) != 4 || b.count(`SELECT count(*) FROM summaries`) != versions || len(b.room.Requests(first)) != 1 {
		t.Error("an update with no news fetched or stored something")
	}
}

func TestAnEditRefreshesItsStory(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.publish(ferryReport("Northgate Wire", 0, "four"))
	b.update()
	b.publish(ferryReport("Northgate Wire", 1, "nine"))
	b.update()
	articles := b.stored()
	if len(articles) != 1 || len(articles[0]) != 2 {
		t.Fatalf("stored %+v, want one article with two texts", articles)
	}
	if edit := articles[0][1]; !edit.Published.Equal(morning) || time.Since(edit.Edited) > time.Hour {
		t.Errorf("the edit was published %v and seen %v", edit.Published, edit.Edited)
	}
	if n := b.count(`SELECT count(*) FROM claims WHERE revision = 2 AND change = 'revises'`); n != 1 {
		t.Errorf("%d claims of the edit revise the toll, want 1", n)
	}
}

func TestTopStoriesGetOnePicture(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.publish(ferryReport("Northgate Wire", 0, "four"), ferryReport("Evening Signal", 1, "nine"))
	for _, c := range []struct {
		on   bool
		want int
	}{{false, 0}, {true, 1}, {true, 1}} {
		b.Pictures = c.on
		if b.update(); b.count(`SELECT count(jpeg) FROM pictures`) != c.want {
			t.Errorf("with pictures %v, want %d stored", c.on, c.want)
		}
	}
}

func asImport(url string, a newsroom.Article) news.Article {
	return news.Article{URL: url, Title: a.Title, Text: a.Text, Published: a.Published}
}

func TestAHostDoesNotNameItsOutlet(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	a := asImport("https://sport.post.example/library", libraryReport)
	a.Outlet.Name = "sport.post.example"
	b.importAll(a)
	if got := b.stored()[0][0].Outlet.Name; got != "post.example" {
		t.Errorf("the outlet is called %q", got)
	}
}

func TestImport(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	first := asImport("https://wire.example/ferry", ferryReport("", 0, "four"))
	corrected := asImport("https://wire.example/ferry?utm_source=mail", ferryReport("", 0, "five"))
	renamed := asImport("https://wire.example/ferry-six-dead", ferryReport("", 0, "six"))
	undated := news.Article{URL: "https://post.example/library", Title: libraryReport.Title}
	for i, step := range []struct {
		articles []news.Article
		want     Tally
	}{
		{[]news.Article{first, first, undated}, Tally{New: 2, Unchanged: 1}},
		{[]news.Article{corrected, renamed}, Tally{Revised: 2}},
		{[]news.Article{first, corrected, renamed, undated}, Tally{Unchanged: 4}},
	} {
		if got := b.importAll(step.articles...); got != step.want {
			t.Errorf("import %d: got %+v, want %+v", i+1, got, step.want)
		}
	}
	articles := b.stored()
	if len(articles[0]) != 3 || articles[0][2].URL != renamed.URL || time.Since(articles[1][0].Published) > time.Hour {
		t.Errorf("stored %+v", articles)
	}
	if n := b.count(`SELECT count(*) FROM stories WHERE headline IS NOT NULL`); n != 2 {
		t.Errorf("%d stories are finished, want 2", n)
	}
}

func TestAnArticleThatPanicsAStageCostsOnlyItself(t *testing.T) {
	t.Parallel()
	for stage, c := range map[string]struct {
		poisoned     func(news.Article, int) bool
		stored, rest int
	}{
		"store":   {func(news.Article, int) bool { return true }, 3, 2},
		"cluster": {func(_ news.Article, call int) bool { return call > 1 }, 4, 2},
		"refresh": {func(a news.Article, _ int) bool { return a.Story != 0 }, 4, 2},
	} {
		t.Run(stage, func(t *testing.T) {
			b := newBench(t)
			var calls atomic.Int64
			b.analyze = func(a news.Article) *text.Document {
				if strings.Contains(a.Title, "toll rises") && c.poisoned(a, int(calls.Add(1))) {
					panic("a bug")
				}
				return text.Analyze(a)
			}
			b.publish(libraryReport, ferryReport("Northgate Wire", 0, "four"), ferryReport("Evening Signal", 1, "nine"), ferryReport("The Daily Lantern", 2, "nine"))
			b.update()
			stored, finished := len(b.stored()), b.count(`SELECT count(DISTINCT story_id) FROM summaries`)
			if stored != c.stored || finished != c.rest || b.count(`SELECT sum(articles) FROM stories`) != 3 {
				t.Errorf("%d articles are stored and %d stories summarized, want %d and %d", stored, finished, c.stored, c.rest)
			}
		})
	}
}

// shownSignal passes on each story that gets a new version.
type shownSignal struct {
	noObserver

	shown chan struct{}
}

func (s shownSignal) Shown(time.Duration) { s.shown <- struct{}{} }

// The soak also checks that a stopped pipeline leaves no goroutine behind.
func TestRunKeepsUpDoesChoresAndStopsCleanly(t *testing.T) {
	b := newBench(t)
	observer, chored := shownSignal{shown: make(chan struct{}, 100)}, newSignal()
	b.Observer = observer
	b.Chores = []Chore{{Name: "tidy", Every: time.Hour, Do: func(context.Context) error { chored.raise(); return nil }}}
	before := goleak.IgnoreCurrent()
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- b.Run(ctx) }()
	for _, a := range newsroom.Filler(5, morning) {
		b.publish(a)
		b.must(b.PollNow(ctx))
		<-observer.shown
	}
	<-chored
	stop()
	b.must(<-stopped)
	b.Crawler.Close()
	goleak.VerifyNone(t, before)
}
