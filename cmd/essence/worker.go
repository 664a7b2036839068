package main

import (
	"context"
	"log/slog"
)

type workerCommand struct {
	databaseSettings
	crawlSettings
}

func (c *workerCommand) Run(ctx context.Context, log *slog.Logger) error {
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
	return work.Run(ctx)
}
