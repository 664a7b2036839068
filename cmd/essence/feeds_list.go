package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"text/tabwriter"
	"time"

	"essence/crawler"
	"essence/internal/news"
)

type feedsListCommand struct {
	databaseSettings
}

func (c *feedsListCommand) Run(ctx context.Context, log *slog.Logger) error {
	feeds, err := c.readFeeds(ctx, log)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "#\tSECTION\tLAST SUCCESS\tNEXT POLL\tFEED")
	for _, f := range feeds {
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\n", f.ID, cmp.Or(f.Section, "-"), clock(f.LastSuccess), nextPoll(f), crawler.Redact(f.URL))
		if f.LastError != "" {
			fmt.Fprintf(table, "\t\t\t\t  failing: %s\n", f.LastError)
		}
	}
	return table.Flush()
}

func nextPoll(f news.Feed) string {
	switch {
	case f.Retired:
		return "retired"
	case f.Paused:
		return "paused"
	case !f.NextPoll.After(time.Now()):
		return "now"
	}
	return clock(f.NextPoll)
}

func clock(t time.Time) string {
	if t.IsZero() {
		return "never"
	}
	return t.Local().Format("2006-01-02 15:04 MST")
}
