package main

import (
	"fmt"
	"strings"

	"essence/summarizer"
)

type scoreSummariesCommand struct {
	Files    []string `arg:"" name:"file" help:"Story lines with references, a file for each set."`
	Folds    int      `default:"5" help:"Cross-validate the default method in this many folds; under 2 skips it."`
	Classics bool     `default:"true" negatable:"" help:"Score the classic methods too."`
	Ordering bool     `default:"true" negatable:"" help:"Measure the ordering of sentences too."`
}

// Run prints a Markdown table of ROUGE-2 recall, and then one of the ordering.
func (c *scoreSummariesCommand) Run() error {
	sets, err := readSummarySets(c.Files)
	if err != nil {
		return err
	}
	printSummaryHeading("ROUGE-2 recall", sets)
	printRecall := func(name string, adjust func(int, *summarizer.Options)) {
		printSummaryRow(name, sets, func(set summarySet) string { return fmt.Sprintf("%.2f", set.meanRecall(adjust)) })
	}
	printRecall(string(summarizer.Coverage), func(int, *summarizer.Options) {})
	if c.Folds > 1 {
		models := make([]*summarizer.Model, c.Folds)
		for fold := range models {
			if models[fold], err = trainSummaryModel(sets, func(task int) bool { return task%c.Folds != fold }); err != nil {
				return err
			}
		}
		printRecall("coverage, cross-validated", func(task int, o *summarizer.Options) { o.Model = models[task%c.Folds] })
	}
	if c.Classics {
		for _, method := range summarizer.Methods()[1:] {
			printRecall(string(method), func(_ int, o *summarizer.Options) { o.Method = method })
		}
		for _, filter := range []summarizer.Redundancy{summarizer.PivotedQR, summarizer.Unfiltered} {
			printRecall("lexrank, redundancy "+string(filter), func(_ int, o *summarizer.Options) {
				o.Method, o.Redundancy = summarizer.LexRank, filter
			})
		}
	}
	if c.Ordering {
		fmt.Println()
		printSummaryHeading("Kendall's tau", sets)
		printSummaryRow("experts' vote / position alone (articles)", sets, summarySet.measureOrdering)
	}
	return nil
}

func printSummaryHeading(title string, sets []summarySet) {
	printSummaryRow(title, sets, func(set summarySet) string { return set.name })
	fmt.Println(strings.Repeat("| --- ", len(sets)+1) + "|")
}

func printSummaryRow(name string, sets []summarySet, cell func(summarySet) string) {
	cells := []string{name}
	for _, set := range sets {
		cells = append(cells, cell(set))
	}
	fmt.Println("|", strings.Join(cells, " | "), "|")
}
