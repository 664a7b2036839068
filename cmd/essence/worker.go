package main

import (
	"context"
	"log/slog"
	"net/http"

	"golang.org/x/sync/errgroup"
)

type workerCommand struct {
	databaseSettings
	pipelineSettings
	publicSettings
	mailSettings
	metricsSettings

	MetricsListen string `env:"ESSENCE_METRICS_LISTEN" placeholder:"ADDRESS" help:"Where a worker serves /metrics. Without it a worker opens no port."`
}

func (c *workerCommand) Run(ctx context.Context, log *slog.Logger) error {
	listener, err := c.listenForScrapes(ctx)
	if err != nil {
		return err
	}
	if listener != nil {
		defer listener.Close()
	}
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

	group, ctx := errgroup.WithContext(ctx)
	if listener != nil {
		scrapes := c.observe(work).Wrap(http.NotFoundHandler())
		group.Go(func() error { return serveHTTP(ctx, listener, scrapes, log) })
	}
	group.Go(func() error { return work.Run(ctx) })
	return group.Wait()
}
