package main

type feedsCommand struct {
	Check feedsCheckCommand `cmd:"" help:"Print what Essence reads in a feed or an OPML file. Needs no database."`
}
