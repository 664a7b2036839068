package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"
	"time"

	"essence/crawler/extract"
	"essence/internal/jsonl"
	"essence/internal/news"
	"essence/internal/text"
)

type extractCommand struct {
	File        string   `arg:"" help:"A saved web page, which may be gzipped, or - for standard input."`
	URL         *url.URL `help:"The page's address. It completes relative links, and may give the date and kind."`
	ContentType string   `placeholder:"TYPE" help:"The Content-Type header that the page was served with, for its charset."`
	JSON        bool     `help:"Print one line of JSON."`
}

// extractedPage is an article line that import and the file commands can read.
type extractedPage struct {
	URL       string     `json:"url,omitempty"`
	Source    string     `json:"source,omitempty"`
	Title     string     `json:"title"`
	Text      string     `json:"text"`
	Published *time.Time `json:"published"`
	Language  string     `json:"language"`
	Author    string     `json:"author,omitempty"`
	Section   string     `json:"section,omitempty"`
	Image     string     `json:"image,omitempty"`
	Canonical string     `json:"canonical,omitempty"`
	Kind      news.Kind  `json:"kind,omitempty"`
	Walled    bool       `json:"walled,omitempty"`
}

func (c *extractCommand) Run() error {
	file, err := jsonl.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	body, err := io.ReadAll(io.LimitReader(file, extract.MaxBytes+1))
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	page, err := extract.Article(body, c.ContentType, c.URL)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	if page.Title == "" && page.Text == "" {
		return fmt.Errorf("%s: the page has no headline and no text", c.File)
	}
	if page.Language == "" {
		page.Language = text.DetectLanguage(cmp.Or(page.Text, page.Title))
	}
	if c.JSON {
		return c.printJSON(page)
	}
	_, err = io.WriteString(os.Stdout, describePage(page))
	return err
}

func (c *extractCommand) printJSON(page extract.Page) error {
	line := extractedPage{
		URL: page.Canonical, Source: page.SiteName, Title: page.Title, Text: page.Text, Language: page.Language, Author: page.Author,
		Section: page.Section, Image: page.Image, Canonical: page.Canonical, Kind: page.Kind, Walled: page.Walled,
	}
	if c.URL != nil {
		line.URL = c.URL.String()
	}
	if !page.Published.IsZero() {
		line.Published = &page.Published
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(line)
}

func describePage(page extract.Page) string {
	var published, warning string
	if !page.Published.IsZero() {
		published = page.Published.Format(time.RFC3339)
	}
	if page.Walled {
		warning = "this is a consent wall, a paywall teaser or a bot challenge, not the whole article"
	}
	var out strings.Builder
	for _, field := range []struct{ name, value string }{
		{"Title", page.Title},
		{"Outlet", page.SiteName},
		{"Author", page.Author},
		{"Published", published},
		{"Language", page.Language},
		{"Section", page.Section},
		{"Kind", string(page.Kind)},
		{"Image", page.Image},
		{"Canonical", page.Canonical},
		{"Warning", warning},
	} {
		if field.value != "" {
			fmt.Fprintf(&out, "%-11s%s\n", field.name+":", field.value)
		}
	}
	return out.String() + "\n" + page.Text + "\n"
}

// readPage is the jsonl.PageReader of the file commands.
func readPage(html []byte) (news.Article, error) {
	page, err := extract.Article(html, "", nil)
	return news.Article{
		URL: page.Canonical, Outlet: news.Outlet{Name: page.SiteName}, Title: page.Title, Text: page.Text, Language: page.Language,
		Published: page.Published, Kind: page.Kind, Partial: page.Walled, Author: page.Author, Section: page.Section, Image: page.Image,
	}, err
}
