package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"essence/crawler"
	"essence/crawler/feed"
	"essence/crawler/opml"
	"essence/internal/jsonl"
	"essence/internal/news"
)

type feedsCheckCommand struct {
	crawlSettings

	Source string `arg:"" name:"file-or-url" help:"A feed, a news sitemap, an OPML file or a list of addresses; - is standard input."`
	JSON   bool   `help:"Print JSON Lines."`
}

func (c *feedsCheckCommand) Run(ctx context.Context) error {
	out := bufio.NewWriter(os.Stdout)
	if err := c.check(ctx, out); err != nil {
		return fmt.Errorf("%s: %w", crawler.Redact(c.Source), err)
	}
	return out.Flush()
}

func (c *feedsCheckCommand) check(ctx context.Context, out io.Writer) error {
	document, err := c.read(ctx)
	if err != nil {
		return err
	}
	listed, err := feed.Parse(document.Body, document.ContentType, document.URL)
	switch {
	case err == nil:
		return c.printEntries(out, listed)
	case errors.Is(err, feed.ErrWebPage):
		return fmt.Errorf("%w; `essence feeds add` finds a site's feed", err)
	case !errors.Is(err, feed.ErrNotFeed):
		return err
	}
	feeds, listErr := opml.Read(bytes.NewReader(document.Body))
	if errors.Is(listErr, opml.ErrNoFeeds) {
		return fmt.Errorf("%w, nor a list of feeds", err)
	}
	if listErr != nil {
		return listErr
	}
	return c.printFeeds(out, feeds)
}

func (c *feedsCheckCommand) read(ctx context.Context) (crawler.Document, error) {
	if strings.Contains(c.Source, "://") {
		client, err := c.newCrawler(nil)
		if err != nil {
			return crawler.Document{}, err
		}
		defer client.Close()
		return client.Download(ctx, c.Source)
	}
	file, err := jsonl.Open(c.Source)
	if errors.Is(err, os.ErrNotExist) {
		return crawler.Document{}, errors.New("there is no such file; an address must begin with https:// or http://")
	}
	if err != nil {
		return crawler.Document{}, err
	}
	defer file.Close()
	body, err := io.ReadAll(io.LimitReader(file, feed.MaxBytes+1))
	return crawler.Document{Body: body}, err
}

func (c *feedsCheckCommand) printEntries(out io.Writer, listed feed.Feed) error {
	type line struct {
		Title     string     `json:"title"`
		URL       string     `json:"url"`
		Published *time.Time `json:"published"`
	}
	if !c.JSON {
		fmt.Fprintf(out, "%s\nItems: %d\n", cmp.Or(listed.Title, "(no title)"), len(listed.Entries))
	}
	for _, entry := range listed.Entries {
		item, date := line{Title: entry.Title, URL: entry.URL}, "no date"
		if !entry.Published.IsZero() {
			item.Published, date = &entry.Published, entry.Published.Format("2006-01-02 15:04 MST")
		}
		if err := c.print(out, item, fmt.Sprintf("\n%s\n  %s, %s", cmp.Or(item.Title, "(no title)"), date, item.URL)); err != nil {
			return err
		}
	}
	return nil
}

func (c *feedsCheckCommand) printFeeds(out io.Writer, feeds []news.Feed) error {
	type line struct {
		URL     string `json:"url"`
		Title   string `json:"title,omitempty"`
		Section string `json:"section,omitempty"`
	}
	for _, f := range feeds {
		item := line{URL: crawler.Redact(f.URL), Title: f.Title, Section: f.Section}
		if err := c.print(out, item, strings.TrimSpace(item.URL+"\t"+item.Title+"\t"+item.Section)); err != nil {
			return err
		}
	}
	return nil
}

func (c *feedsCheckCommand) print(out io.Writer, forPrograms any, forPeople string) error {
	if !c.JSON {
		_, err := fmt.Fprintln(out, forPeople)
		return err
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(forPrograms)
}
