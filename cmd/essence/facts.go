package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"essence/internal/jsonl"
	"essence/internal/news"
	"essence/internal/text"
	"essence/summarizer/facts"
)

type factsCommand struct {
	Files []string  `arg:"" name:"file" help:"Story lines, article lines, or text or HTML files; may be gzipped, and - is standard input."`
	JSON  bool      `help:"Print one {\"id\",\"facts\"} line per story, in input order."`
	AsOf  time.Time `placeholder:"TIME" help:"Show the facts as they stood at this time, such as 2026-04-16T14:00:00Z."`
}

func (c *factsCommand) Run() error { return c.print(os.Stdout) }

func (c *factsCommand) print(w io.Writer) error {
	out := bufio.NewWriter(w)
	var failures []error
	for story, err := range jsonl.Stories(c.Files, readPage) {
		if err != nil {
			failures = append(failures, err)
			continue
		}
		docs := story.Documents()
		found := facts.Read(docs).Facts(c.AsOf)
		if c.JSON {
			err = printFactsLine(out, story, found)
		} else {
			err = printTimelines(out, story, docs, found)
		}
		if err = errors.Join(err, out.Flush()); err != nil {
			return err
		}
	}
	return errors.Join(failures...)
}

func printFactsLine(w io.Writer, story jsonl.Story, found []news.Fact) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		ID    string       `json:"id"`
		Facts []facts.Fact `json:"facts"`
	}{story.Name, facts.JSON(found, story.NameOf)})
}

func printTimelines(w io.Writer, story jsonl.Story, docs []*text.Document, found []news.Fact) error {
	fmt.Fprintln(w, text.CleanLine(story.Name))
	switch {
	case len(found) > 0:
	case len(docs) > 0 && !slices.ContainsFunc(docs, func(d *text.Document) bool { return d.Language == "en" }):
		fmt.Fprint(w, "  No facts: they are read from English articles only.\n\n")
	default:
		fmt.Fprint(w, "  No facts worth tracking.\n\n")
	}
	outlets := make(map[news.ArticleID]string, len(docs))
	for _, d := range docs {
		outlets[d.ID] = d.Outlet.Name
	}
	for _, f := range found {
		fmt.Fprintf(w, "  %s\n", facts.Finding(f))
		table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		for _, r := range f.Reports {
			fmt.Fprintf(table, "    %s%s\t%s\t%s\t%s\n", reportTime(r), facts.Format(r.Value, f.Unit), r.Change, r.Source, reportEvidence(r, outlets))
		}
		if err := table.Flush(); err != nil {
			return err
		}
		fmt.Fprintln(w)
	}
	return nil
}

func reportTime(r news.Report) string {
	if r.At.IsZero() {
		return "undated\t"
	}
	return r.At.UTC().Format("2006-01-02 15:04Z\t")
}

// reportEvidence quotes the reports that bring something new, and says of the others only where they come from.
func reportEvidence(r news.Report, outlets map[news.ArticleID]string) string {
	var notes []string
	if r.Revision > 1 {
		notes = append(notes, "(edited)")
	}
	switch {
	case r.CopyOf != 0 && r.Change != news.Revises && r.Change != news.First:
		notes = append(notes, "(a copy of "+outlets[r.CopyOf]+")")
	case r.Change != news.Confirms:
		notes = append(notes, "“"+text.CleanLine(r.Quote)+"”")
	case r.Speaker != "":
		notes = append(notes, "(citing "+r.Speaker+")")
	}
	return strings.Join(notes, " ")
}
