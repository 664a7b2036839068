package pipeline

import (
	"context"
	"time"

	"github.com/riverqueue/river"

	"essence/internal/store"
)

const (
	idleSweepGap = 2 * time.Second // bounds how long work from another process waits
	busySweepGap = 250 * time.Millisecond
	// These keep a stream of nudges, and the counting of a long backlog, from taking the CPU that the work needs.
	leastSweepGap = 40 * time.Millisecond
	restPerSweep  = 10 // times as long as it took
	// wakeAgainAfter is how long a host waits when its job was lost or failed.
	wakeAgainAfter = 15 * time.Second
)

// sweepUntilDone wakes whatever is owed work, until ctx ends or the shift's errand is done.
func (s *shift) sweepUntilDone(ctx context.Context) error {
	patience := time.Duration(0) // at first, any job that was queued may have died with its process
	for {
		start := time.Now()
		backlog, err := s.sweep(ctx, patience)
		rest, gap := min(max(restPerSweep*time.Since(start), leastSweepGap), idleSweepGap), idleSweepGap
		if err != nil {
			s.failed(ctx, "sweep", err)
			patience = 0 // whatever failed the sweep has failed the jobs too
		} else if patience = wakeAgainAfter; backlog != (store.Backlog{}) {
			gap = busySweepGap
		}
		if s.errand != nil {
			if done, err := s.errand.review(backlog, err == nil, s.lastFailure.Swap(nil)); done {
				return err
			}
		}
		if !sleep(ctx, rest) {
			return ctx.Err()
		}
		select {
		case <-ctx.Done():
		case <-s.nudged:
		case <-time.After(gap):
		}
	}
}

func (s *shift) sweep(ctx context.Context, patience time.Duration) (store.Backlog, error) {
	if err := s.freeAbandoned(ctx); err != nil {
		return store.Backlog{}, err
	}
	// Read before the backlog, or the last articles could arrive between the two.
	supplying := s.errand != nil && s.errand.supplying.Load()
	backlog, err := s.Store.Backlog(ctx, s.feedsDueBy())
	if err != nil {
		return backlog, err
	}
	if !s.crawls {
		backlog.Feeds, backlog.Pages = 0, 0
	}
	if !s.tracks {
		backlog.Trackings = 0
	}
	if supplying {
		backlog.Articles++
	}
	if backlog.Articles > 0 {
		s.unclustered.raise()
	}
	jobs, err := s.jobsOwed(ctx, backlog, patience)
	if err != nil || len(jobs) == 0 {
		return backlog, err
	}
	_, err = s.queue.InsertMany(ctx, jobs)
	return backlog, err
}

// freeAbandoned also notices that this worker lost its connection. It then returns
// under a new id, which frees whatever it could not give back in the meantime.
func (s *shift) freeAbandoned(ctx context.Context) error {
	if s.presence == nil {
		if err := s.announce(ctx); err != nil {
			return err
		}
	}
	err := s.presence.FreeAbandoned(ctx)
	if err != nil {
		s.retire(ctx)
	}
	return err
}

func (s *shift) jobsOwed(ctx context.Context, backlog store.Backlog, patience time.Duration) ([]river.InsertManyParams, error) {
	var jobs []river.InsertManyParams
	if backlog.Feeds+backlog.Pages > 0 {
		hosts, err := s.Store.WakeHosts(ctx, s.feedsDueBy(), patience)
		if err != nil {
			return nil, err
		}
		for _, host := range hosts {
			jobs = append(jobs, river.InsertManyParams{Args: hostJob{Host: host}})
		}
	}
	for n := range min(backlog.Trackings, trackingsAtOnce) {
		jobs = append(jobs, river.InsertManyParams{Args: trackJob{Worker: s.workerID(), Number: n}})
	}
	moreComing := backlog.Feeds+backlog.Pages+backlog.Trackings+backlog.Articles > 0
	if !moreComing || s.errand == nil && backlog.Waited >= s.Patience {
		for n := range min(backlog.Stories, refreshesAtOnce()) {
			jobs = append(jobs, river.InsertManyParams{Args: refreshJob{Worker: s.workerID(), Number: n}})
		}
	}
	if s.errand == nil && s.crawls && s.Pictures && s.refreshed.Swap(false) {
		jobs = append(jobs, river.InsertManyParams{Args: picturesJob{Worker: s.workerID()}})
	}
	return jobs, nil
}
