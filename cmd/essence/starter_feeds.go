package main

import (
	"context"
	_ "embed"
	"log/slog"
	"strings"

	"essence/crawler"
	"essence/internal/news"
	"essence/internal/store"
)

//go:embed starter_feeds.tsv
var starterFeedTable string

func starterFeeds() []news.Feed {
	var feeds []news.Feed
	_, rows, _ := strings.Cut(starterFeedTable, "\n")
	for row := range strings.Lines(rows) {
		fields := strings.Split(strings.TrimSpace(row), "\t")
		feeds = append(feeds, news.Feed{Title: fields[0], Section: fields[1], URL: fields[2]})
	}
	return feeds
}

// addStarterFeeds fills a database that has never had a feed or an article.
func addStarterFeeds(ctx context.Context, db *store.Store, log *slog.Logger) error {
	if unused, err := db.NeverUsed(ctx); !unused {
		return err
	}
	// The BBC's feeds link to both of its domains.
	if err := db.AddAlias(ctx, "bbc.co.uk", news.Outlet{Site: "bbc.com", Name: "BBC"}); err != nil {
		return err
	}
	added, err := db.AddFeeds(ctx, starterFeeds(), crawler.Host)
	if err == nil {
		log.Info("added the starter feeds", "feeds", added)
	}
	return err
}
