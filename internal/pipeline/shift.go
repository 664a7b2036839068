package pipeline

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"essence/internal/store"
)

// shift is one spell of work by a pipeline: a job queue, a clusterer, and the sweep that feeds both.
type shift struct {
	*Pipeline

	crawls bool // polls feeds and fetches what they list
	tracks bool
	errand *errand // nil for a shift that lasts until it is stopped

	queue       *river.Client[pgx.Tx]
	presence    *store.Presence // the sweep's own; nil while the database is unreachable
	worker      atomic.Int32    // the presence's id, for the jobs
	unclustered signal
	refreshed   atomic.Bool // stories have changed since the last look for pictures
	lastFailure atomic.Pointer[error]
}

func newShift(p *Pipeline) *shift {
	s := &shift{Pipeline: p, crawls: p.Crawler != nil, tracks: p.Crawler != nil, unclustered: newSignal()}
	s.refreshed.Store(true)
	return s
}

func (s *shift) workerID() store.WorkerID { return store.WorkerID(s.worker.Load()) }

// feedsDueBy is zero, meaning now, unless the shift must come to an end.
func (s *shift) feedsDueBy() time.Time {
	if s.errand == nil {
		return time.Time{}
	}
	return s.errand.feedsDueBy
}

func (s *shift) work(ctx context.Context) (err error) {
	if s.queue, err = s.newQueue(); err != nil {
		return err
	}
	if err := s.announce(ctx); err != nil {
		return err
	}
	defer s.retire(ctx)

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if err := s.queue.Start(ctx); err != nil {
		return err
	}
	var clusterer sync.WaitGroup
	clusterer.Go(func() { s.clusterWhenWoken(ctx) })

	err = s.sweepUntilDone(ctx)
	stop()
	<-s.queue.Stopped()
	clusterer.Wait()
	return err
}

func (s *shift) announce(ctx context.Context) (err error) {
	if s.presence, err = s.Store.Announce(ctx); err == nil {
		s.worker.Store(int32(s.presence.ID))
	}
	return err
}

func (s *shift) retire(ctx context.Context) {
	if s.presence != nil {
		s.presence.Close(ctx)
		s.presence = nil
	}
}

// failed reports a step that will be tried again, since its rows still say that it is owed.
func (s *shift) failed(ctx context.Context, step string, err error) {
	if errors.Is(ctx.Err(), context.Canceled) {
		return
	}
	s.lastFailure.Store(&err)
	s.Log.Error("a step failed and will be tried again", "step", step, "error", err)
}

// sleep reports false if ctx ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
