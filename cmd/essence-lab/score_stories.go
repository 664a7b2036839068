package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"text/tabwriter"

	"essence/cluster"
	"essence/internal/text"
)

type scoreStoriesCommand struct {
	Dir   string `arg:"" type:"existingdir" help:"A folder of NAME.jsonl.gz and NAME.gold.tsv files."`
	Batch int    `default:"10" help:"The size of the small batches."`
}

func (c *scoreStoriesCommand) Run() error {
	sets, err := readStorySets(c.Dir)
	if err != nil {
		return err
	}
	examples := make([][]observation, len(sets))
	for i, set := range sets {
		examples[i] = set.examples()
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "set\tprecision\trecall\tF1\tleft out\tsmall batches\tby outlet\t")
	var sums [6]float64
	fullText := 0.0
	for i, set := range sets {
		others, err := fitStoryModel(slices.Concat(slices.Delete(slices.Clone(examples), i, i+1)...))
		if err != nil {
			return fmt.Errorf("without %s: %w", set.name, err)
		}
		byOutlet := slices.Clone(set.docs)
		slices.SortStableFunc(byOutlet, func(a, b *text.Document) int { return cmp.Compare(a.Outlet.Site, b.Outlet.Site) })

		var row [6]float64
		row[0], row[1], row[2] = set.score(set.docs, cluster.BatchSize, nil)
		_, _, row[3] = set.score(set.docs, cluster.BatchSize, others)
		_, _, row[4] = set.score(set.docs, c.Batch, nil)
		_, _, row[5] = set.score(byOutlet, c.Batch, nil)
		printStoryScores(table, set.name, row, 1)
		if !set.headlinesOnly() {
			fullText++
			for column, figure := range row {
				sums[column] += figure
			}
		}
	}
	if fullText > 0 {
		printStoryScores(table, "mean of full texts", sums, fullText)
	}
	return table.Flush()
}

// score clusters the set's documents in the given order and batches. A nil model is the shipped one.
func (s *storySet) score(docs []*text.Document, batch int, model *cluster.Model) (precision, recall, f1 float64) {
	collection := cluster.NewCollection(cluster.Options{Model: model})
	for chunk := range slices.Chunk(docs, max(1, batch)) {
		for _, d := range chunk {
			collection.Add(d)
		}
		collection.Flush()
	}
	return s.bCubed(collection.Stories())
}

func printStoryScores(table *tabwriter.Writer, name string, sums [6]float64, count float64) {
	fmt.Fprint(table, name, "\t")
	for _, sum := range sums {
		fmt.Fprintf(table, "%.1f\t", sum/count)
	}
	fmt.Fprintln(table)
}
