package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"essence/crawler"
	"essence/internal/pipeline"
	"essence/internal/store"
)

type trackCommand struct {
	databaseSettings
	crawlSettings

	Address string           `arg:"" name:"url" optional:"" help:"An article's address. Without one, the trackings are listed."`
	Pages   int              `default:"40" help:"The most pages to ask for in the first search, up to 500."`
	Stop    store.TrackingID `placeholder:"NUMBER" help:"Stop a tracking. Its articles stay."`
}

func (c *trackCommand) Run(ctx context.Context, log *slog.Logger) error {
	if c.Address != "" && c.Stop != 0 {
		return errors.New("give an address to track or --stop with a number, not both")
	}
	db, err := c.open(ctx, log, c.Address != "")
	if err != nil {
		return err
	}
	defer db.Close()
	switch {
	case c.Address != "":
		return c.track(ctx, db, log)
	case c.Stop == 0:
		return listTrackings(ctx, db)
	}
	if err := db.StopTracking(ctx, c.Stop); err != nil {
		return fmt.Errorf("%w: see `essence track`", err)
	}
	fmt.Println("Stopped tracking", c.Stop)
	return nil
}

func (c *trackCommand) track(ctx context.Context, db *database, log *slog.Logger) error {
	work, err := pipelineSettings{crawlSettings: c.crawlSettings}.newPipeline(ctx, db, log)
	if err != nil {
		return err
	}
	defer work.Crawler.Close()
	id, err := work.StartTracking(ctx, c.Address, c.Pages)
	if err != nil {
		return err
	}
	progress := &trackingProgress{db: db, id: id}
	// A failure to read the progress shows in the last reading, below.
	if err := work.FinishTracking(ctx, func(store.Backlog) { _, _ = progress.show(ctx) }); err != nil {
		return err
	}
	t, err := progress.show(ctx)
	if err != nil {
		return err
	}
	if t.State == store.TrackingFailed {
		return errors.Join(fmt.Errorf("%s cannot be tracked: %s", crawler.Redact(t.URL), t.Error), db.StopTracking(ctx, id))
	}
	fmt.Println(t.Title)
	if len(t.KeyWords) > 0 {
		fmt.Println("Key words:", strings.Join(t.KeyWords, ", "))
	}
	fmt.Printf("Asked for %s and kept %d besides the seed. The story has %s: /story/%d\n",
		count(t.Spent, "page"), t.Kept, count(t.Articles, "article"), t.Story)
	fmt.Printf("Essence goes on watching it whenever it runs. To stop: essence track --stop %d\n", t.ID)
	return nil
}

// trackingProgress prints each page of a tracking once, whichever worker fetched it.
type trackingProgress struct {
	db    *database
	id    store.TrackingID
	shown time.Time
}

func (p *trackingProgress) show(ctx context.Context) (store.Tracking, error) {
	t, err := p.db.Tracking(ctx, p.id)
	if err != nil {
		return t, err
	}
	visits, err := p.db.Visits(ctx, p.id, pipeline.MaxTrackingBudget)
	for _, v := range slices.Backward(visits) {
		if v.At.After(p.shown) && v.At.After(t.Started) {
			fmt.Fprintf(os.Stderr, "%-9s  %s\n", v.Verdict, strings.TrimSpace(crawler.Redact(v.URL)+"  "+v.Error))
			p.shown = v.At
		}
	}
	return t, err
}

func listTrackings(ctx context.Context, db *database) error {
	trackings, err := db.Trackings(ctx)
	if err != nil {
		return err
	}
	if len(trackings) == 0 {
		fmt.Println("Nothing is tracked. Start with `essence track URL`.")
		return nil
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "#\tSTATE\tSTORY\tKEPT\tNEXT LOOK\tSEED")
	for _, t := range trackings {
		fmt.Fprintf(table, "%d\t%s\t%d\t%d\t%s\t%s\n", t.ID, t.State, t.Story, t.Kept, clock(t.Next), crawler.Redact(t.URL))
		if t.Error != "" {
			fmt.Fprintf(table, "\t\t\t\t\t  %s\n", t.Error)
		}
	}
	return table.Flush()
}
