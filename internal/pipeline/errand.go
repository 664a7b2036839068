package pipeline

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"essence/internal/store"
)

// giveUpAfter is how long an errand bears failures with no progress: enough for Postgres to restart.
const giveUpAfter = time.Minute

// errand makes a shift end when no work is left.
type errand struct {
	feedsDueBy time.Time // feeds that fall due later are left, or a long update would never end
	progress   Progress
	supplying  atomic.Bool // this process is still storing articles

	backlog      store.Backlog
	failingSince time.Time // zero if nothing has failed since the backlog last changed
}

// review decides after each sweep whether the errand is over. failure is the latest since the last review.
func (e *errand) review(backlog store.Backlog, known bool, failure *error) (done bool, err error) {
	if backlog.Waited = 0; known {
		if backlog == (store.Backlog{}) {
			return true, nil
		}
		if backlog != e.backlog {
			e.backlog, e.failingSince = backlog, time.Time{}
		}
		if e.progress != nil {
			e.progress(backlog)
		}
	}
	switch {
	case failure == nil:
	case store.IsDiskFull(*failure):
		return true, fmt.Errorf("the database's disk is full; free some space and run this again: %w", *failure)
	case e.failingSince.IsZero():
		e.failingSince = time.Now()
	case time.Since(e.failingSince) > giveUpAfter:
		return true, fmt.Errorf("the work keeps failing; what is done is kept: %w", *failure)
	}
	return false, nil
}

// finishAfter clusters what supply stores as it arrives, and refreshes the stories once it has returned.
func (p *Pipeline) finishAfter(ctx context.Context, supply func(context.Context) error, progress Progress) error {
	s := newShift(p)
	s.crawls, s.tracks, s.errand = false, false, &errand{progress: progress}
	s.errand.supplying.Store(true)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return s.work(ctx) })
	group.Go(func() error {
		err := supply(ctx)
		s.errand.supplying.Store(err != nil)
		p.Nudge()
		return err
	})
	return group.Wait()
}
