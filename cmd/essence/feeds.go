package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strconv"
	"strings"

	"essence/crawler"
	"essence/crawler/opml"
	"essence/internal/jsonl"
	"essence/internal/news"
	"essence/internal/text"
)

type feedsCommand struct {
	Add    feedsAddCommand    `cmd:"" help:"Follow feeds or sites. A site's feed is found for you."`
	Remove feedsRemoveCommand `cmd:"" help:"Stop following a feed. Its articles stay."`
	List   feedsListCommand   `cmd:"" help:"Show each feed's last success, last error and next poll."`
	Import feedsImportCommand `cmd:"" help:"Follow the feeds in an OPML file or a list of addresses. Fetches nothing."`
	Export feedsExportCommand `cmd:"" help:"Print the feeds as OPML, with sections as folders."`
	Check  feedsCheckCommand  `cmd:"" help:"Print what Essence reads in a feed or an OPML file. Needs no database."`
}

type feedsAddCommand struct {
	databaseSettings
	crawlSettings

	Section   string   `help:"The section that its articles belong to, such as world or science."`
	Addresses []string `arg:"" name:"url" help:"A feed, a site (example.org will do), a news sitemap or a section page."`
}

func (c *feedsAddCommand) Run(ctx context.Context, log *slog.Logger) error {
	db, err := c.open(ctx, log, createIfAbsent)
	if err != nil {
		return err
	}
	defer db.Close()
	finder, err := c.newCrawler(db.Store)
	if err != nil {
		return err
	}
	defer finder.Close()
	var failures []error
	for _, address := range c.Addresses {
		feed, err := finder.Discover(ctx, address)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s was not added: %w", crawler.Redact(address), err))
			continue
		}
		feed.Section = text.CleanLine(c.Section)
		switch added, err := db.AddFeeds(ctx, []news.Feed{feed}, crawler.Host); {
		case err != nil:
			return err
		case added == 0:
			fmt.Println("Already following", crawler.Redact(feed.URL))
		default:
			fmt.Println("Following", crawler.Redact(feed.URL), feed.Title)
		}
	}
	return errors.Join(failures...)
}

type feedsRemoveCommand struct {
	databaseSettings

	Address string `arg:"" name:"url" help:"The feed's address or number, as feeds list shows it, or its site."`
}

func (c *feedsRemoveCommand) Run(ctx context.Context, log *slog.Logger) error {
	db, err := c.open(ctx, log, failIfAbsent)
	if err != nil {
		return err
	}
	defer db.Close()
	feeds, err := db.Feeds(ctx)
	if err != nil {
		return err
	}
	named := feedsNamed(feeds, strings.TrimSpace(c.Address))
	switch {
	case len(named) == 0:
		return fmt.Errorf("%s is not among the feeds: see `essence feeds list`", crawler.Redact(c.Address))
	case len(named) > 1:
		return fmt.Errorf("%s could be any of %d feeds: give a number from `essence feeds list`", crawler.Redact(c.Address), len(named))
	}
	if err := db.RemoveFeeds(ctx, named[0].ID); err != nil {
		return err
	}
	fmt.Println("Removed", crawler.Redact(named[0].URL))
	return nil
}

// feedsNamed finds feeds by number or address or, failing that, by the site that they may have been added as.
func feedsNamed(feeds []news.Feed, name string) []news.Feed {
	bare := func(address string) string {
		_, rest, _ := strings.Cut(address, "://")
		return strings.TrimPrefix(strings.TrimSuffix(cmp.Or(rest, address), "/"), "www.")
	}
	var exact, onSite []news.Feed
	for _, f := range feeds {
		shown := crawler.Redact(f.URL)
		if slices.Contains([]string{f.URL, shown, strconv.Itoa(int(f.ID))}, name) {
			exact = append(exact, f)
		} else if site, _, _ := strings.Cut(bare(shown), "/"); bare(name) == site || bare(name) == bare(shown) {
			onSite = append(onSite, f)
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return onSite
}

type feedsImportCommand struct {
	databaseSettings

	File string `arg:"" help:"OPML, or one address a line; - is standard input."`
}

func (c *feedsImportCommand) Run(ctx context.Context, log *slog.Logger) error {
	file, err := jsonl.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	feeds, err := opml.Read(file)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	db, err := c.open(ctx, log, createIfAbsent)
	if err != nil {
		return err
	}
	defer db.Close()
	added, err := db.AddFeeds(ctx, feeds, crawler.Host)
	if err != nil {
		return err
	}
	fmt.Printf("Added %s; %d already there.\n", count(added, "feed"), len(feeds)-added)
	return nil
}

type feedsExportCommand struct {
	databaseSettings
}

func (c *feedsExportCommand) Run(ctx context.Context, log *slog.Logger) error {
	feeds, err := c.readFeeds(ctx, log)
	if err != nil {
		return err
	}
	return opml.Write(os.Stdout, feeds)
}

func (s databaseSettings) readFeeds(ctx context.Context, log *slog.Logger) ([]news.Feed, error) {
	db, err := s.open(ctx, log, failIfAbsent)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	return db.Feeds(ctx)
}
