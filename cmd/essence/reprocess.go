package main

import (
	"context"
	"fmt"
	"log/slog"

	"essence/internal/pipeline"
)

type reprocessCommand struct {
	databaseSettings

	All bool `help:"Redo every story, not only those that an older version made."`
}

func (c *reprocessCommand) Run(ctx context.Context, log *slog.Logger) error {
	db, err := c.open(ctx, log, failIfAbsent)
	if err != nil {
		return err
	}
	defer db.Close()
	work, err := pipeline.New(ctx, pipeline.Options{Store: db.Store, Log: log})
	if err != nil {
		return err
	}
	bar := newWorkBar()
	stories, err := work.Reprocess(ctx, c.All, bar.show)
	if bar.clear(); err != nil {
		return err
	}
	if stories == 0 {
		fmt.Println("No story needs redoing.")
	} else {
		fmt.Printf("Reprocessed %s.\n", count(stories, "story"))
	}
	return nil
}
