package pipeline

import (
	"context"
	"log/slog"
	"runtime"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
	"github.com/riverqueue/river/rivertype"

	"essence/internal/store"
)

// A process takes only from the queues that it can serve.
const (
	crawlQueue   = "crawl"
	trackQueue   = "track"
	analyseQueue = "analyse"
	choreQueue   = "chores"
)

const (
	// hostsAtOnce is high because a host's job mostly waits, and slow hosts must not hold up the rest.
	hostsAtOnce = 64
	// turn is how long a job goes on taking new work, which leaves time to finish within its lease.
	turn       = 30 * time.Second
	jobTimeout = store.Lease - 10*time.Second
)

// hostJob polls one host's due feeds and fetches its due pages.
type hostJob struct {
	Host string `json:"host"`
}

func (hostJob) Kind() string                 { return "host" }
func (hostJob) InsertOpts() river.InsertOpts { return river.InsertOpts{Queue: crawlQueue} }

// slot makes a job unique among one worker's. Since a restarted worker has a new id,
// the jobs that a dead one left running block nothing.
type slot struct {
	Worker store.WorkerID `json:"worker"`
	Number int            `json:"number"`
}

var whileUnfinished = river.UniqueOpts{ByArgs: true, ByState: []rivertype.JobState{
	rivertype.JobStateAvailable, rivertype.JobStatePending, rivertype.JobStateRunning, rivertype.JobStateScheduled,
}}

// refreshJob refreshes whichever stories are dirty.
type refreshJob slot

func (refreshJob) Kind() string { return "refresh" }
func (refreshJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: analyseQueue, UniqueOpts: whileUnfinished}
}

// picturesJob fetches the pictures that the top stories lack.
type picturesJob slot

func (picturesJob) Kind() string { return "pictures" }
func (picturesJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: crawlQueue, UniqueOpts: whileUnfinished}
}

// trackJob follows the leads of whichever trackings are due.
type trackJob slot

func (trackJob) Kind() string { return "track" }
func (trackJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: trackQueue, UniqueOpts: whileUnfinished}
}

type choreJob struct {
	Name string `json:"name"`
}

func (choreJob) Kind() string { return "chore" }
func (choreJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: choreQueue, UniqueOpts: whileUnfinished}
}

func migrateQueue(ctx context.Context, s *store.Store) error {
	migrator, err := rivermigrate.New(riverpgxv5.New(s.Pool()), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	return s.WhileMigrating(ctx, func() error {
		_, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
		return err
	})
}

func (s *shift) newQueue() (*river.Client[pgx.Tx], error) {
	workers := river.NewWorkers()
	addWorker(s, workers, func(ctx context.Context, job hostJob) error { return s.crawlHost(ctx, job.Host) })
	addWorker(s, workers, func(ctx context.Context, _ refreshJob) error { return s.refreshStories(ctx) })
	addWorker(s, workers, func(ctx context.Context, _ picturesJob) error { return s.fetchPictures(ctx) })
	addWorker(s, workers, func(ctx context.Context, _ trackJob) error { return s.followTrackings(ctx) })
	addWorker(s, workers, func(ctx context.Context, job choreJob) error { return s.doChore(ctx, job.Name) })
	config := &river.Config{
		Workers: workers,
		Queues:  map[string]river.QueueConfig{analyseQueue: {MaxWorkers: refreshesAtOnce()}},
		Logger:  slog.New(slog.DiscardHandler), // the sweep and the jobs report each failure once

		FetchCooldown:     5 * time.Millisecond, // the default of 100 ms starves workers of short jobs
		FetchPollInterval: 5 * time.Second,      // only a fallback: new jobs are announced
		JobTimeout:        jobTimeout,

		// A job is only a wake-up, so it is never retried and not worth keeping.
		MaxAttempts:                 1,
		RescueStuckJobsAfter:        store.Lease,
		CompletedJobRetentionPeriod: time.Minute,
		DiscardedJobRetentionPeriod: time.Hour,
	}
	if s.crawls {
		config.Queues[crawlQueue] = river.QueueConfig{MaxWorkers: hostsAtOnce}
	}
	if s.tracks {
		config.Queues[trackQueue] = river.QueueConfig{MaxWorkers: trackingsAtOnce}
	}
	if s.errand == nil {
		config.Queues[choreQueue] = river.QueueConfig{MaxWorkers: len(s.chores())}
		for _, chore := range s.chores() {
			config.PeriodicJobs = append(config.PeriodicJobs, river.NewPeriodicJob(river.PeriodicInterval(chore.Every),
				func() (river.JobArgs, *river.InsertOpts) { return choreJob{Name: chore.Name}, nil },
				&river.PeriodicJobOpts{RunOnStart: true}))
		}
	}
	return river.NewClient(riverpgxv5.New(s.Store.Pool()), config)
}

// refreshesAtOnce has one more than the cores, to use the time that each waits for Postgres.
func refreshesAtOnce() int { return min(runtime.GOMAXPROCS(0)+1, 6) }

func addWorker[Job river.JobArgs](s *shift, workers *river.Workers, do func(context.Context, Job) error) {
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[Job]) error {
		if err := contain(func() error { return do(ctx, job.Args) }); err != nil {
			s.failed(ctx, job.Kind, err)
			return err
		}
		return nil
	}))
}

// chores are the pipeline's own and those that it was given.
func (s *shift) chores() []Chore {
	return append([]Chore{{Name: "recheck", Every: recheckEvery, Do: s.scheduleRechecks}}, s.Chores...)
}

func (s *shift) doChore(ctx context.Context, name string) error {
	for _, chore := range s.chores() {
		if chore.Name == name {
			return chore.Do(ctx)
		}
	}
	return nil
}
