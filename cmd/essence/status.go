package main

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"os"
	"text/tabwriter"
	"time"

	"essence/internal/pipeline"
	"essence/internal/store"
)

type statusCommand struct {
	databaseSettings
}

func (c *statusCommand) Run(ctx context.Context, log *slog.Logger) error {
	db, err := c.open(ctx, log, failIfAbsent)
	if err != nil {
		return err
	}
	defer db.Close()
	s, err := db.Status(ctx, pipeline.CodeVersion)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	line := func(label, format string, values ...any) { fmt.Fprintf(table, label+"\t"+format+"\n", values...) }
	note := func(applies bool, format string, values ...any) {
		if applies {
			line("", format, values...)
		}
	}

	line("Database", "%s", db.name)
	line("Workers", "%d running", s.Workers)
	note(s.Workers == 0, "nothing is crawling: start `essence serve` or `essence worker`")
	line("Feeds", "%d working, %d failing, %d not polled yet, %d paused, %d retired",
		s.Crawl.Working, s.Crawl.Failing, s.Crawl.Feeds-s.Crawl.Working-s.Crawl.Failing, s.PausedFeeds, s.RetiredFeeds)
	note(s.Crawl.Failing > 0, "`essence feeds list` says why each fails")
	line("Last poll", "%s", ago(s.Crawl.LastSuccess))
	line("Queue", "%s to poll, %s to fetch, %s to cluster, %s to summarize",
		count(s.Queue.Feeds, "feed"), count(s.Queue.Pages, "page"), count(s.Queue.Articles, "article"), count(s.Queue.Stories, "story"))
	note(s.RetriedPages+s.FailedStories > 0, "%s and %s failed, and will be tried again", count(s.RetriedPages, "page"), count(s.FailedStories, "story"))
	line("Archive", "%s in %s; %d stored in the last 24 hours", count(s.Articles, "article"), count(s.Stories, "story"), s.RecentArticles)
	note(s.Sealed > 0, "retention has dropped the full text of %s", count(s.Sealed, "story"))
	note(s.Outdated > 0, "an older version made %s: run `essence reprocess`", count(s.Outdated, "story"))
	line("Last article", "%s", ago(s.NewestArticle))
	line("Disk", "%s; %s", byteSize(s.Disk.Bytes), growth(s.Disk))
	line("Last backup", "%s", ago(s.LastBackup))
	return table.Flush()
}

func growth(d store.Disk) string {
	if d.Watched == 0 {
		return "growth is known after a day of running"
	}
	trend := "growing"
	if d.DailyGrowth < 0 {
		trend, d.DailyGrowth = "shrinking", -d.DailyGrowth
	}
	return fmt.Sprintf("%s by %s a day, over the last %s", trend, byteSize(d.DailyGrowth), roughly(d.Watched))
}

func byteSize(n int64) string {
	if n >= 1e9 {
		return fmt.Sprintf("%.1f GB", float64(n)/1e9)
	}
	return fmt.Sprintf("%.1f MB", float64(n)/1e6)
}

func ago(t time.Time) string {
	if t.IsZero() {
		return "never"
	}
	return fmt.Sprintf("%s ago (%s)", roughly(time.Since(t)), clock(t))
}

func roughly(d time.Duration) string {
	switch {
	case d < time.Minute:
		return "under a minute"
	case d < 2*time.Hour:
		return count(int(d.Minutes()), "minute")
	case d < 48*time.Hour:
		return count(int(d.Hours()), "hour")
	}
	return count(int(math.Round(d.Hours()/24)), "day")
}
