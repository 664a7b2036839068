package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"essence/cluster"
	"essence/internal/jsonl"
	"essence/internal/news"
	"essence/internal/text"
	"essence/summarizer"
)

type summarizeCommand struct {
	Files      []string              `arg:"" name:"file" help:"Story lines, or the article lines, text files or HTML files of one story; may be gzipped, and - is standard input."`
	JSON       bool                  `help:"Print one {\"id\",\"sentences\"} line per story, in input order."`
	Words      *int                  `xor:"length" placeholder:"N" help:"The most words. The default is the story line's own, or 100."`
	Percent    *float64              `xor:"length" placeholder:"N" help:"The most words, as a percentage of the articles' words."`
	Brief      bool                  `help:"Keep to the latest event and stop early, as the site does."`
	Query      string                `help:"A topic or question to focus on, in place of the story line's own."`
	Method     string                `default:"coverage" help:"coverage, or a classic: lexrank, continuous, degree, centroid, classy, sumbasic or lead."`
	Redundancy summarizer.Redundancy `enum:",mmr,qr,none" default:"" placeholder:"FILTER" help:"Replaces the filter of lexrank, continuous, degree, centroid or classy: mmr, qr or none."`
	AsOf       time.Time             `placeholder:"TIME" help:"Summarize the story as it stood at this time, such as 2026-04-16T12:00:00Z."`
	Since      time.Time             `placeholder:"TIME" help:"Tell only what is new since this time."`
	Only       []string              `placeholder:"ID" help:"Use only the articles with these ids."`
}

func (c *summarizeCommand) Validate() error {
	switch {
	case c.Words != nil && *c.Words < 1:
		return errors.New("--words must be at least 1")
	case c.Percent != nil && !(*c.Percent > 0 && *c.Percent <= 100):
		return errors.New("--percent must be above 0 and at most 100")
	case !c.AsOf.IsZero() && c.Since.After(c.AsOf):
		return errors.New("--since must not be later than --as-of")
	}
	return nil
}

func (c *summarizeCommand) Run() error { return c.print(os.Stdout) }

func (c *summarizeCommand) print(w io.Writer) error {
	method, err := summarizer.ParseMethod(c.Method)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	var failures []error
	for story, err := range jsonl.Stories(c.Files, readPage) {
		if err == nil {
			err = c.summarize(out, story, method)
		}
		if err != nil {
			failures = append(failures, err)
		}
		if err := out.Flush(); err != nil {
			return err
		}
	}
	return errors.Join(failures...)
}

func (c *summarizeCommand) summarize(w io.Writer, story jsonl.Story, method summarizer.Method) error {
	o := summarizer.Options{
		Words: story.Words, Query: cmp.Or(c.Query, story.Query), Method: method, Redundancy: c.Redundancy,
		AsOf: c.AsOf, Since: c.Since, Brief: c.Brief, Previous: story.PreviousDocuments(),
	}
	if c.Words != nil {
		o.Words = *c.Words
	} else if c.Percent != nil {
		o.Words, o.Share = 0, *c.Percent/100
	}
	for _, a := range story.Articles {
		if slices.Contains(c.Only, a.Name) {
			o.Only = append(o.Only, a.ID)
		}
	}
	if len(c.Only) > 0 && len(o.Only) == 0 {
		return fmt.Errorf("story %q has none of the articles named by --only", story.Name)
	}
	sentences := summarizer.Read(story.Documents()).Under(cluster.Headline).Summarize(o)
	if c.JSON {
		return printSummaryLine(w, story, sentences)
	}
	printSummary(w, story, sentences)
	return nil
}

func printSummaryLine(w io.Writer, story jsonl.Story, sentences []news.Sentence) error {
	type sentence struct {
		Text    string   `json:"text"`
		Article string   `json:"article"`
		Source  string   `json:"source,omitempty"`
		AlsoIn  []string `json:"also_in,omitempty"`
	}
	line := struct {
		ID        string     `json:"id"`
		Sentences []sentence `json:"sentences"`
	}{story.Name, make([]sentence, len(sentences))}
	for i, s := range sentences {
		line.Sentences[i] = sentence{s.Text, story.NameOf(s.Article), s.Source, s.AlsoIn}
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(line)
}

func printSummary(w io.Writer, story jsonl.Story, sentences []news.Sentence) {
	fmt.Fprintln(w, text.CleanLine(story.Name))
	if len(sentences) == 0 {
		fmt.Fprintln(w, "  Nothing to tell: there is no new text, or no sentence is short enough.")
	}
	for _, s := range sentences {
		credit := []string{cmp.Or(s.Source, story.NameOf(s.Article))}
		if !s.At.IsZero() {
			credit = append(credit, s.At.UTC().Format(time.DateOnly))
		}
		if len(s.AlsoIn) > 0 {
			credit = append(credit, fmt.Sprintf("and %d more", len(s.AlsoIn)))
		}
		fmt.Fprintf(w, "  %s [%s]\n", s.Text, text.CleanLine(strings.Join(credit, ", ")))
	}
	fmt.Fprintln(w)
}
