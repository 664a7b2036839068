package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/net/html"

	"essence/crawler/extract"
	"essence/internal/jsonl"
)

type scorePagesCommand struct {
	Dir string `arg:"" type:"existingdir" help:"A folder of pages saved as UTF-8, with their labels in gold.jsonl."`
}

// goldPage is a line of gold.jsonl. A label that is empty is not scored.
type goldPage struct {
	File      string `json:"file"`
	URL       string `json:"url"`
	Title     string `json:"title"`
	Text      string `json:"text"`
	TextFull  string `json:"text_full"` // Text, and paragraphs that may be kept or dropped
	Published string `json:"published"`
	Language  string `json:"language"`
}

// pageReport gives scores out of 100, and the mean time for a page.
type pageReport struct {
	Pages     int     `json:"pages"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F1        float64 `json:"f1"`
	Title     float64 `json:"title"`
	Date      float64 `json:"date"`
	Language  float64 `json:"language"`
	ExtractMS float64 `json:"extract_ms"`
	ParseMS   float64 `json:"bare_parse_ms"`
	Ratio     float64 `json:"ratio"`
}

func (c *scorePagesCommand) Run() error {
	labels, err := os.Open(filepath.Join(c.Dir, "gold.jsonl"))
	if err != nil {
		return err
	}
	defer labels.Close()
	var scores pageScores
	for decoder := json.NewDecoder(labels); decoder.More(); {
		var gold goldPage
		if err := decoder.Decode(&gold); err != nil {
			return fmt.Errorf("%s: %w", labels.Name(), err)
		}
		if err := c.score(gold, &scores); err != nil {
			return fmt.Errorf("%s: %w", gold.File, err)
		}
	}
	return json.NewEncoder(os.Stdout).Encode(scores.report())
}

func (c *scorePagesCommand) score(gold goldPage, scores *pageScores) error {
	file, err := jsonl.Open(filepath.Join(c.Dir, gold.File))
	if err != nil {
		return err
	}
	defer file.Close()
	body, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	address, err := url.Parse(gold.URL)
	if err != nil {
		return err
	}
	var page extract.Page
	scores.extractMS.add(fastestMS(func() { page, err = extract.Article(body, "text/html; charset=utf-8", address) }))
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v; scored as empty\n", gold.File, err)
	}
	scores.parseMS.add(fastestMS(func() { _, _ = html.Parse(bytes.NewReader(body)) }))
	scores.add(gold, page)
	return nil
}

// fastestMS returns the least time of a few runs, which leaves out what other processes took.
func fastestMS(run func()) float64 {
	least := time.Hour
	for range 3 {
		start := time.Now()
		run()
		least = min(least, time.Since(start))
	}
	return least.Seconds() * 1000
}
