package main

import (
	"context"
	"fmt"
	"log/slog"
	"time"
)

type updateCommand struct {
	databaseSettings
	pipelineSettings
}

func (c *updateCommand) Run(ctx context.Context, log *slog.Logger) error {
	db, err := c.open(ctx, log, createIfAbsent)
	if err != nil {
		return err
	}
	defer db.Close()
	work, err := c.newPipeline(ctx, db, log)
	if err != nil {
		return err
	}
	defer work.Crawler.Close()

	start, bar := time.Now(), newWorkBar()
	err = work.Update(ctx, bar.show)
	if bar.clear(); err != nil {
		return err
	}
	for _, chore := range work.Chores {
		if err := chore.Do(ctx); err != nil {
			return err
		}
	}
	feeds, err := db.Feeds(ctx)
	if err != nil {
		return err
	}
	if len(feeds) == 0 {
		fmt.Println("There are no feeds. Add one with `essence feeds add URL`.")
		return nil
	}
	polled, failing := 0, 0
	for _, f := range feeds {
		if f.LastError != "" && !f.Paused {
			failing++
		} else if !f.Paused {
			polled++
		}
	}
	fmt.Printf("Updated %s in %s.\n", count(polled, "feed"), time.Since(start).Round(100*time.Millisecond))
	if failing > 0 {
		fmt.Printf("%s failed: `essence feeds list` says why.\n", count(failing, "feed"))
	}
	return nil
}
