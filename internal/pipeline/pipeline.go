// Package pipeline joins the stages: poll, fetch, store, cluster, and refresh each story's summary and facts.
//
// Rows in Postgres say what work is owed. River jobs only wake a worker up, and a sweep queues
// them again for as long as the rows remain, so any step may be cut short or run twice.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"essence/crawler"
	"essence/internal/news"
	"essence/internal/store"
	"essence/internal/text"
)

// Options configure a pipeline.
type Options struct {
	Store    *store.Store
	Crawler  *crawler.Crawler // nil analyses what is stored and fetches nothing
	Pictures bool             // fetch the top stories' lead pictures
	Chores   []Chore          // done by Run only
	Observer Observer         // optional
	Log      *slog.Logger     // nil discards

	// Patience is how long Run lets a changed story wait while more articles are on their way, so
	// that a burst refreshes it once. Less shows news sooner and stores more versions. The default is 10s.
	Patience time.Duration
}

// Chore is work that one of the running workers does at intervals. It may be cut short or run twice.
type Chore struct {
	Name  string
	Every time.Duration
	Do    func(context.Context) error
}

// Observer hears of finished work, from many goroutines.
type Observer interface {
	Polled(ok bool)
	Fetched(ok bool)
	// Shown gives the time from the publication of a story's newest text to its first summary or next version.
	Shown(lag time.Duration)
}

type noObserver struct{}

func (noObserver) Polled(bool)         {}
func (noObserver) Fetched(bool)        {}
func (noObserver) Shown(time.Duration) {}

// Progress hears of the work left, several times a second.
type Progress func(store.Backlog)

// Pipeline does the work that a database is owed. Any number may share one database.
type Pipeline struct {
	Options

	analyze func(news.Article) *text.Document // a field so that a test can make a stage panic
	nudged  signal
}

// New returns a pipeline that is not running yet, and installs its job queue in the database.
func New(ctx context.Context, opts Options) (*Pipeline, error) {
	opts.Log = cmp.Or(opts.Log, slog.New(slog.DiscardHandler))
	opts.Observer = cmp.Or[Observer](opts.Observer, noObserver{})
	opts.Patience = cmp.Or(opts.Patience, 10*time.Second)
	if err := migrateQueue(ctx, opts.Store); err != nil {
		return nil, fmt.Errorf("installing the job queue: %w", err)
	}
	return &Pipeline{Options: opts, analyze: text.Analyze, nudged: newSignal()}, nil
}

// Run works until ctx ends. It outlasts failures of the database.
func (p *Pipeline) Run(ctx context.Context) error {
	// A restart often follows the mending of a setting or of the network.
	err := p.Store.MakeFailingFeedsDue(ctx)
	if err == nil {
		err = newShift(p).work(ctx)
	}
	if ctx.Err() == nil {
		return err
	}
	return nil
}

// Update polls every feed now, and returns when no work is due. It does not wait for paused hosts or later retries.
func (p *Pipeline) Update(ctx context.Context, progress Progress) error {
	now, err := p.Store.MakeFeedsDue(ctx)
	if err == nil {
		err = p.scheduleRechecks(ctx)
	}
	if err != nil {
		return err
	}
	s := newShift(p)
	s.errand = &errand{feedsDueBy: now, progress: progress}
	if err := s.work(ctx); err != nil {
		return err
	}
	return p.fetchPictures(ctx)
}

// Finish clusters and refreshes all that is stored, fetches nothing, and returns.
func (p *Pipeline) Finish(ctx context.Context, progress Progress) error {
	return p.finishAfter(ctx, func(context.Context) error { return nil }, progress)
}

// PollNow makes every feed due, and returns without waiting for the polls.
func (p *Pipeline) PollNow(ctx context.Context) error {
	_, err := p.Store.MakeFeedsDue(ctx)
	p.Nudge()
	return err
}

// Nudge makes a running pipeline look for work now, rather than within a few seconds.
func (p *Pipeline) Nudge() { p.nudged.raise() }

// signal wakes one goroutine. Raising it again before that goroutine wakes changes nothing.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// panicError is a bug that one article set off.
type panicError struct{ value, stack string }

func (e *panicError) Error() string { return "panic: " + e.value + "\n" + e.stack }

// contain turns a panic into an error, so that one article cannot stop the rest.
func contain(do func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &panicError{value: fmt.Sprint(value), stack: string(debug.Stack())}
		}
	}()
	return do()
}

// isPoison reports whether an error comes from the data, so that trying again cannot help.
func isPoison(err error) bool {
	_, panicked := errors.AsType[*panicError](err)
	return panicked || store.IsBadData(err)
}
