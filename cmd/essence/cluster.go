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

	"essence/cluster"
	"essence/internal/jsonl"
	"essence/internal/news"
	"essence/internal/text"
)

type clusterCommand struct {
	Files     []string        `arg:"" name:"file" help:"Article lines; may be gzipped, and - is standard input."`
	JSON      bool            `help:"Print one {\"id\",\"story\"} line per article, in input order."`
	Linkage   cluster.Linkage `default:"average" enum:"average,single,complete" help:"How two groups are compared: by the average, the closest (single) or the farthest (complete) pair of articles."`
	Threshold *float64        `placeholder:"0..1" help:"The similarity at which two articles become a story. A higher one makes smaller stories."`
}

func (c *clusterCommand) Validate() error {
	if c.Threshold != nil && !(*c.Threshold > 0 && *c.Threshold <= 1) {
		return errors.New("--threshold must be above 0 and at most 1")
	}
	return nil
}

func (c *clusterCommand) Run() error { return c.print(os.Stdout) }

func (c *clusterCommand) print(w io.Writer) error {
	opts := cluster.Options{Linkage: c.Linkage}
	if c.Threshold != nil {
		opts.Threshold = *c.Threshold
	}
	collection := cluster.NewCollection(opts)
	var articles []jsonl.Article
	for a, err := range jsonl.Articles(c.Files) {
		if err != nil {
			return err
		}
		collection.Add(text.Analyze(a.Article))
		if a.Earlier = nil; c.JSON {
			a.Article = news.Article{ID: a.ID} // the text is most of the memory
		}
		articles = append(articles, a)
	}
	out := bufio.NewWriter(w)
	if c.JSON {
		if err := printAssignments(out, articles, collection.Stories()); err != nil {
			return err
		}
	} else {
		printClusters(out, articles, collection)
	}
	return out.Flush()
}

func printAssignments(w io.Writer, articles []jsonl.Article, stories map[news.ArticleID]news.StoryID) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for _, a := range articles {
		line := struct {
			ID    string       `json:"id"`
			Story news.StoryID `json:"story"`
		}{a.Name, stories[a.ID]}
		if err := encoder.Encode(line); err != nil {
			return err
		}
	}
	return nil
}

// printClusters lists the stories, the largest first, and then the articles that stand alone.
func printClusters(w io.Writer, articles []jsonl.Article, collection *cluster.Collection) {
	stories := collection.Stories()
	members := map[news.StoryID][]news.Article{}
	var order []news.StoryID
	for _, a := range articles {
		id := stories[a.ID]
		if members[id] == nil {
			order = append(order, id)
		}
		a.Vector = collection.Vector(a.ID)
		members[id] = append(members[id], a.Article)
	}
	slices.SortStableFunc(order, func(a, b news.StoryID) int { return cmp.Compare(len(members[b]), len(members[a])) })
	for i, id := range order {
		if len(members[id]) > 1 {
			printCluster(w, members[id])
			continue
		}
		if i == 0 || len(members[order[i-1]]) > 1 {
			fmt.Fprintf(w, "On their own: %d\n", len(order)-i)
		}
		printClusterMember(w, text.Analyze(members[id][0]))
	}
}

func printCluster(w io.Writer, articles []news.Article) {
	slices.SortStableFunc(articles, func(a, b news.Article) int { return a.Published.Compare(b.Published) })
	docs := make([]*text.Document, len(articles))
	for i, a := range articles {
		docs[i] = text.Analyze(a)
	}
	text.MarkCopies(docs)
	about := append([]string{fmt.Sprintf("%d articles", len(docs))}, cluster.KeyPhrases(docs)...)
	fmt.Fprintf(w, "%s\n%s\n", cluster.Headline(docs).Text, strings.Join(about, " · "))
	for _, d := range docs {
		printClusterMember(w, d)
	}
	fmt.Fprintln(w)
}

func printClusterMember(w io.Writer, d *text.Document) {
	date, note := "", ""
	if !d.Published.IsZero() {
		date = d.Published.UTC().Format("2006-01-02  ")
	}
	if d.CopyOf != 0 {
		note = ", a copy"
	}
	fmt.Fprintf(w, "  %s%s (%s%s)\n", date, cluster.Headline([]*text.Document{d}).Text, d.Outlet.Name, note)
}
