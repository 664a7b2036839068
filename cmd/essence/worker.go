package main

import (
	"context"
	"log/slog"
)

type workerCommand struct {
	databaseSettings
	crawlSettings
	publicSettings
	mailSettings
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
	post, err := c.newMailerWithoutSite(c.publicSettings, db.Store, log)
	if err != nil {
		return err
	}
	work.Chores = append(work.Chores, mailChores(post)...)
	return work.Run(ctx)
}
