package main

import (
	"context"
	"errors"
	"log/slog"

	"essence/crawler"
	"essence/internal/pipeline"
)

// newCrawler shares what it learns of hosts through hosts, or keeps it to itself if that is nil.
func (s crawlSettings) newCrawler(hosts crawler.Hosts) (*crawler.Crawler, error) {
	if s.HostDelay < 0 {
		return nil, errors.New("ESSENCE_HOST_DELAY cannot be negative")
	}
	return crawler.New(crawler.Options{
		AllowHosts: s.AllowHosts, HostDelay: s.HostDelay, Hosts: hosts,
		UserAgent: "Essence/" + programVersion() + " (self-hosted news reader)",
	})
}

// newPipeline returns a pipeline that crawls. Close its Crawler afterwards.
func (s pipelineSettings) newPipeline(ctx context.Context, db *database, log *slog.Logger) (*pipeline.Pipeline, error) {
	c, err := s.newCrawler(db.Store)
	if err != nil {
		return nil, err
	}
	work, err := pipeline.New(ctx, pipeline.Options{Store: db.Store, Crawler: c, Pictures: s.Pictures, Log: log})
	if err != nil {
		return nil, err
	}
	work.Chores = s.upkeep(work)
	return work, nil
}
