package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"essence/crawler"
	"essence/internal/pipeline"
	"essence/internal/store"
)

type removeCommand struct {
	databaseSettings

	URL string `arg:"" help:"The article's address at its outlet. It will never be crawled or imported again."`
}

func (c *removeCommand) Run(ctx context.Context, log *slog.Logger) error {
	db, err := c.open(ctx, log, failIfAbsent)
	if err != nil {
		return err
	}
	defer db.Close()
	work, err := pipeline.New(ctx, pipeline.Options{Store: db.Store, Log: log})
	if err != nil {
		return err
	}
	erased, err := work.Remove(ctx, c.URL)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return fmt.Errorf("no article is known at %s: copy its link from the story's sources (for a feed, use `essence feeds remove`)", crawler.Redact(c.URL))
	case err != nil:
		return fmt.Errorf("nothing was erased: %w", err)
	case erased.Article == 0:
		fmt.Println("No article is stored from that address, and none will be.")
		return nil
	}
	fmt.Printf("Erased %q, and took it out of %s.\n", erased.Title, count(erased.Versions, "summary version"))
	for _, url := range erased.Copies {
		fmt.Println("A near-identical article remains:", crawler.Redact(url))
	}
	bar := newWorkBar()
	defer bar.clear()
	return work.Finish(ctx, bar.show)
}
