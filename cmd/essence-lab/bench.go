package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"time"

	"essence/crawler"
	"essence/internal/localdb"
	"essence/internal/newsroom"
	"essence/internal/pipeline"
	"essence/internal/store"
)

type benchCommand struct {
	Files   []string `arg:"" name:"file" help:"JSON Lines of articles. They are replayed as often as the sizes need."`
	Sizes   []int    `default:"20000,200000" help:"The archive's sizes to measure at, in rising order."`
	Crawl   int      `default:"2000" help:"How many of each size's last articles are crawled from loopback; the rest are imported."`
	PerDay  int      `default:"1000" help:"Articles published a day."`
	DataDir string   `placeholder:"DIR" help:"Keep the database in this new folder, to time other commands on it."`
	Profile string   `placeholder:"FILE" help:"Write the last crawl's CPU profile."`
}

func (c *benchCommand) Run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	archive, err := newReplay(c.Files, c.Sizes[len(c.Sizes)-1], c.PerDay)
	if err != nil {
		return err
	}
	if c.DataDir == "" {
		if c.DataDir, err = os.MkdirTemp("", "essence-bench"); err != nil {
			return err
		}
		defer os.RemoveAll(c.DataDir)
		if err := os.Chmod(c.DataDir, 0o755); err != nil { // root's Postgres runs as another account
			return err
		}
	}
	db, err := localdb.Open(ctx, localdb.Options{Dir: c.DataDir, Create: true})
	if err != nil {
		return err
	}
	defer db.Close()
	s, err := store.Open(ctx, db.URL())
	if err != nil {
		return err
	}
	defer s.Close()
	if err := s.Migrate(ctx); err != nil {
		return err
	}

	stored := 0
	for _, size := range c.Sizes {
		if size-c.Crawl < stored {
			return fmt.Errorf("each size must be at least %d more than the one before", c.Crawl)
		}
		fmt.Printf("\nAt %d articles\n", size)
		if err := c.grow(ctx, s, archive, stored, size); err != nil {
			return err
		}
		if err := timePages(ctx, s, archive, size); err != nil {
			return err
		}
		stored = size
	}
	return nil
}

// grow stores the archive's articles between two sizes, and prints what that cost.
func (c *benchCommand) grow(ctx context.Context, s *store.Store, archive replay, from, to int) error {
	room, err := newsroom.Start()
	if err != nil {
		return err
	}
	defer room.Close()
	fetcher, err := crawler.New(crawler.Options{AllowHosts: room.AllowHosts(), UserAgent: "Essence/bench", Hosts: s})
	if err != nil {
		return err
	}
	defer fetcher.Close()
	work, err := pipeline.New(ctx, pipeline.Options{Store: s, Crawler: fetcher})
	if err != nil {
		return err
	}

	start := time.Now()
	tally, err := work.Import(ctx, archive.texts(from, to-c.Crawl), nil)
	if err != nil {
		return err
	}
	fmt.Printf("  imported %d, %.0f a second\n", tally.New, float64(tally.New)/time.Since(start).Seconds())

	archive.publish(room, to-c.Crawl, to)
	if _, err := s.AddFeeds(ctx, room.Feeds(), crawler.Host); err != nil {
		return err
	}
	cost, err := profile(func() error { return work.Update(ctx, nil) })
	if err != nil {
		return err
	}
	fmt.Printf("  crawled %d, %.0f a second; CPU ms an article:\n", c.Crawl, float64(c.Crawl)/cost.took.Seconds())
	if err := cost.printStages(c.Crawl); err != nil || c.Profile == "" {
		return err
	}
	return os.WriteFile(c.Profile, cost.profile, 0o644)
}
