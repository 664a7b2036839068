package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"essence/crawler"
	"essence/internal/jsonl"
	"essence/internal/pipeline"
	"essence/internal/store"
)

type importCommand struct {
	databaseSettings

	Files []string `arg:"" name:"file" help:"JSON Lines of articles, perhaps gzipped; - is standard input."`
}

// mostComplaints keeps a file of the wrong kind from filling the screen.
const mostComplaints = 20

func (c *importCommand) Run(ctx context.Context, log *slog.Logger) error {
	spool, err := jsonl.NewSpool()
	if err != nil {
		return err
	}
	defer spool.Close()
	problems := 0
	for a, err := range jsonl.Articles(c.Files, hasAddress) {
		if err != nil {
			if problems++; problems <= mostComplaints {
				fmt.Fprintln(os.Stderr, err)
			}
		} else if err := errors.Join(ctx.Err(), spool.Add(a)); err != nil {
			return err
		}
	}
	if spool.Len() == 0 {
		return errors.New("found no article to import")
	}

	tally, err := c.store(ctx, log, spool)
	if err != nil {
		return err
	}
	fmt.Printf("Imported %s and %s; %d already there.\n", count(tally.New, "article"), count(tally.Revised, "revision"), tally.Unchanged)
	if problems += tally.Failed; problems > 0 {
		return fmt.Errorf("%s left out: correct and import again, which adds nothing twice", count(problems, "bad line"))
	}
	return nil
}

func (c *importCommand) store(ctx context.Context, log *slog.Logger, spool *jsonl.Spool) (pipeline.Tally, error) {
	db, err := c.open(ctx, log, createIfAbsent)
	if err != nil {
		return pipeline.Tally{}, err
	}
	defer db.Close()
	work, err := pipeline.New(ctx, pipeline.Options{Store: db.Store, Log: log})
	if err != nil {
		return pipeline.Tally{}, err
	}
	bar := newWorkBar()
	defer bar.clear()
	return work.Import(ctx, spool.ByPublication(), func(b store.Backlog) {
		b.Articles += spool.Len()
		bar.show(b)
	})
}

func hasAddress(a *jsonl.Article) error {
	if a.URL == "" {
		return errors.New(`an imported article needs a "url"`)
	}
	if _, err := crawler.Key(a.URL); err != nil {
		return fmt.Errorf(`bad "url": %w`, err)
	}
	return nil
}
