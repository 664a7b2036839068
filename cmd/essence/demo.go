package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"essence/crawler"
	"essence/internal/localdb"
	"essence/internal/newsroom"
	"essence/internal/pipeline"
	"essence/web"
)

// demoCommand has no database settings, so it cannot touch real news whatever the environment says.
type demoCommand struct {
	siteSettings

	Speed float64 `default:"1" help:"How many times faster the developing story unfolds."`
}

// Validate is called by the parser.
func (c *demoCommand) Validate() error {
	if !(c.Speed >= 0.01) {
		return fmt.Errorf("--speed must be at least 0.01, not %v", c.Speed)
	}
	return nil
}

func (c *demoCommand) Run(ctx context.Context, log *slog.Logger) error {
	listener, siteOptions, err := c.listen(ctx, log)
	if err != nil {
		return err
	}
	defer listener.Close()
	db, remove, err := throwawayDatabase(ctx, log)
	if err != nil {
		return err
	}
	defer remove()
	room, err := newsroom.Start()
	if err != nil {
		return err
	}
	defer room.Close()
	settings := pipelineSettings{crawlSettings: crawlSettings{AllowHosts: room.AllowHosts()}, Pictures: true}
	work, err := settings.newPipeline(ctx, db, log)
	if err != nil {
		return err
	}
	defer work.Crawler.Close()
	work.Patience = 100 * time.Millisecond // the news comes one article at a time
	siteOptions.Store, siteOptions.Demo, siteOptions.Indexable = db.Store, true, false
	site, err := web.New(siteOptions)
	if err != nil {
		return err
	}

	start := time.Now().In(siteOptions.Location)
	published, upcoming := newsroom.Demo(start)
	for _, a := range published {
		room.Publish(a)
	}
	if _, err := db.AddFeeds(ctx, room.Feeds(), crawler.Host); err != nil {
		return err
	}
	if err := work.Update(ctx, nil); err != nil {
		return err
	}

	fmt.Printf("Essence is at %s\nAll of its news is fiction. The ferry story develops over the next few minutes: reload to watch.\n"+
		"Try searching for “how many were injured in Valmora”.\nCtrl-C ends the demo and deletes its data.\n", siteOptions.BaseURL)
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return serveHTTP(ctx, listener, site, log) })
	group.Go(func() error { return work.Run(ctx) })
	group.Go(func() error { return c.unfold(ctx, room, work, start, upcoming) })
	return group.Wait()
}

// unfold publishes each upcoming article when its time comes, and has it crawled at once.
func (c *demoCommand) unfold(ctx context.Context, room *newsroom.Newsroom, work *pipeline.Pipeline, start time.Time, upcoming []newsroom.Article) error {
	for _, a := range upcoming {
		due := start.Add(time.Duration(float64(a.Published.Sub(start)) / c.Speed))
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Until(due)):
		}
		a.Published = time.Now()
		room.Publish(a)
		fmt.Printf("%s  %s: %s\n", a.Published.In(start.Location()).Format(time.TimeOnly), a.Outlet, a.Title)
		if err := work.PollNow(ctx); err != nil && ctx.Err() == nil {
			return err
		}
	}
	return nil
}

// throwawayDatabase starts a private Postgres in a temporary folder. Remove stops it and deletes the folder.
func throwawayDatabase(ctx context.Context, log *slog.Logger) (db *database, remove func(), err error) {
	dir, err := os.MkdirTemp("", "essence-demo-")
	if err != nil {
		return nil, nil, fmt.Errorf("cannot make a folder for the demo; set TMPDIR to a writable one: %w", err)
	}
	remove = func() {
		if db != nil {
			db.Close()
		}
		if err := os.RemoveAll(dir); err != nil {
			log.Warn("could not delete the demo's data", "error", err)
		}
	}
	if db, err = connectPrivate(ctx, localdb.Options{Dir: dir, Create: true, Disposable: true, Log: log}); err == nil {
		err = db.Migrate(ctx)
	}
	if err != nil {
		remove()
		return nil, nil, err
	}
	return db, remove, nil
}
