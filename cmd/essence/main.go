// Command essence turns news feeds into a short daily paper with every sentence attributed.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"essence/internal/localdb"
)

type commandLine struct {
	logSettings

	Version kong.VersionFlag `help:"Print the version."`

	Serve  serveCommand  `cmd:"" group:"Run" help:"Crawl the feeds on a schedule and serve the site."`
	Demo   demoCommand   `cmd:"" group:"Run" help:"Serve fictional news, offline, from a throwaway database."`
	Worker workerCommand `cmd:"" group:"Run" help:"Crawl and analyse without the site. Run as many as you like."`
	Update updateCommand `cmd:"" group:"Run" help:"Poll every feed now, finish all the work that follows, and exit."`

	Feeds  feedsCommand  `cmd:"" group:"Manage" help:"Add, remove, list and check feeds."`
	Track  trackCommand  `cmd:"" group:"Manage" help:"Find the story of one article, gather more of it, and keep watching."`
	Mail   mailCommand   `cmd:"" group:"Manage" help:"Subscribe addresses to the daily edition, a search or a story."`
	Import importCommand `cmd:"" group:"Manage" help:"Store articles from JSON Lines files, and make stories of them."`
	Export exportCommand `cmd:"" group:"Manage" help:"Print every article as JSON Lines."`
	Remove removeCommand `cmd:"" group:"Manage" help:"Erase one article and its quotes everywhere, for good."`

	Status    statusCommand    `cmd:"" group:"Maintain" help:"Show the feeds, the queue, disk growth and the last backup."`
	Backup    backupCommand    `cmd:"" group:"Maintain" help:"Write the whole database to a file."`
	Restore   restoreCommand   `cmd:"" group:"Maintain" help:"Fill a database that holds no news from a backup."`
	Password  passwordCommand  `cmd:"" group:"Maintain" help:"Reset the admin password, and sign everyone out of the admin pages."`
	Reprocess reprocessCommand `cmd:"" group:"Maintain" help:"Redo the summaries and facts that an older version made."`

	Extract   extractCommand   `cmd:"" group:"Analyse files, without a database" help:"Print the article in a web page."`
	Cluster   clusterCommand   `cmd:"" group:"Analyse files, without a database" help:"Group articles into stories."`
	Summarize summarizeCommand `cmd:"" group:"Analyse files, without a database" help:"Summarize stories in their articles' own sentences."`
	Facts     factsCommand     `cmd:"" group:"Analyse files, without a database" help:"Show how each story's facts changed. English only."`
}

func main() {
	localdb.Main()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "essence:", err)
		os.Exit(1)
	}
}

func run() error {
	var line commandLine
	arguments := os.Args[1:]
	if len(arguments) == 0 {
		arguments = []string{"--help"}
	}
	unsetEmptySettings()
	parser := newParser(&line)
	command, err := parser.Parse(arguments)
	if err != nil {
		return fmt.Errorf("%w (see --help)", err)
	}

	// Only commands that ask for a context catch signals; the others just end.
	ctx := context.Background()
	err = command.BindSingletonProvider(func() context.Context {
		ctx = interruptible()
		return ctx
	})
	if err != nil {
		return err
	}
	log := line.logger()
	slog.SetDefault(log)
	err = command.Run(log)
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return errors.New("interrupted")
	}
	return err
}

func newParser(line *commandLine) *kong.Kong {
	return kong.Must(line,
		kong.Name("essence"),
		kong.Description("Essence turns news feeds into a short daily paper. Try `essence demo`, then `essence serve`."),
		kong.Vars{"version": "essence " + programVersion()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)
}

// interruptible ends on the first Ctrl-C, and leaves the second to end the process.
func interruptible() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx
}
