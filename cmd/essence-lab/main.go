// Command essence-lab scores, trains and benchmarks Essence on data at a given path. It is for maintainers.
package main

import (
	"github.com/alecthomas/kong"

	"essence/internal/localdb"
)

type commandLine struct {
	Score struct {
		Pages     scorePagesCommand     `cmd:"" help:"Score article extraction."`
		Stories   scoreStoriesCommand   `cmd:"" help:"Score clustering."`
		Summaries scoreSummariesCommand `cmd:"" help:"Score the summary methods."`
		Facts     scoreFactsCommand     `cmd:"" help:"Score the fact tracker."`
	} `cmd:"" help:"Reproduce the figures in the docs."`
	Train struct {
		Words     trainWordsCommand     `cmd:"" help:"Rebuild the background word frequencies."`
		Stories   trainStoriesCommand   `cmd:"" help:"Rebuild the clusterer's weights."`
		Summaries trainSummariesCommand `cmd:"" help:"Rebuild the summarizer's weights."`
	} `cmd:"" help:"Rebuild the shipped frequencies and weights."`
	Bench benchCommand `cmd:"" help:"Time the pipeline's stages and the site's pages as an archive grows."`
}

func main() {
	localdb.Main()
	command := kong.Parse(&commandLine{}, kong.Name("essence-lab"), kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	command.FatalIfErrorf(command.Run())
}
