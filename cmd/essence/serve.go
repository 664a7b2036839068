package main

import (
	"context"
	"fmt"
	"log/slog"

	"golang.org/x/sync/errgroup"
)

type serveCommand struct {
	databaseSettings
	pipelineSettings
	siteSettings
	accessSettings
	mailSettings
	metricsSettings

	StarterFeeds bool `env:"ESSENCE_STARTER_FEEDS" default:"true" negatable:"" help:"Add well-known feeds to a database that has never had a feed or an article."`
	NoCrawl      bool `help:"Only serve the site, and leave the work to workers."`
}

func (c *serveCommand) Run(ctx context.Context, log *slog.Logger) error {
	if err := c.checkToken(); err != nil {
		return err
	}
	gateOptions, err := c.gateOptions()
	if err != nil {
		return err
	}
	listener, siteOptions, err := c.listen(ctx, log)
	if err != nil {
		return err
	}
	defer listener.Close()
	db, err := c.open(ctx, log, createIfAbsent)
	if err != nil {
		return err
	}
	defer db.Close()
	if c.StarterFeeds {
		if err := addStarterFeeds(ctx, db.Store, log); err != nil {
			return err
		}
	}
	work, err := c.newPipeline(ctx, db, log)
	if err != nil {
		return err
	}
	defer work.Crawler.Close()
	siteOptions.Store = db.Store
	post, err := c.newMailer(siteOptions)
	if err != nil {
		return err
	}
	work.Chores = append(work.Chores, mailChores(post)...)
	site, err := guardedSite(ctx, siteOptions, gateOptions, work, post, c.observe(work))
	if err != nil {
		return err
	}

	fmt.Printf("Essence is at %s\n", siteOptions.BaseURL)
	if err := c.settleAdminPassword(ctx, siteOptions); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return serveHTTP(ctx, listener, site, log) })
	if !c.NoCrawl {
		group.Go(func() error { return work.Run(ctx) })
	}
	return group.Wait()
}
