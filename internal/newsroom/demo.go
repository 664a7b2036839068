package newsroom

import (
	"cmp"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"net/mail"
	"slices"
	"strings"
	"time"
)

// fiction is the news of Estravia, an invented country. A file holds articles with a line of
// "----" between them. Each is written like an e-mail: headers, a blank line, and the text.
//
//	Outlet, Title, Author, Slug, Language   as in Article
//	Section, Scene                          the same, and carried on to the file's later articles
//	At                                      its time from the start of the demo, such as -2h30m
//
// In the text, {today} is the weekday of the article, and {event} that of the file's first.
//
//go:embed fiction/*.txt
var fiction embed.FS

// Demo returns three days of fictional news that end at now, and the news that follows in the next
// few minutes, each in order of time. An edit is a later Article with the same Slug.
func Demo(now time.Time) (published, upcoming []Article) {
	all, err := readFiction(now)
	if err != nil {
		panic(err) // the files are part of the program, and a test reads them
	}
	slices.SortStableFunc(all, func(a, b Article) int { return a.Published.Compare(b.Published) })
	for _, a := range all {
		if a.Published.Before(now) {
			published = append(published, a)
		} else {
			upcoming = append(upcoming, a)
		}
	}
	return published, upcoming
}

func readFiction(now time.Time) ([]Article, error) {
	names, err := fs.Glob(fiction, "fiction/*.txt")
	if err != nil {
		return nil, err
	}
	var all []Article
	for _, name := range names {
		content, err := fiction.ReadFile(name)
		if err != nil {
			return nil, err
		}
		var first, previous Article
		for i, source := range strings.Split(strings.ReplaceAll(string(content), "\r\n", "\n"), "\n----\n") {
			a, err := readArticle(source, now)
			if err != nil {
				return nil, fmt.Errorf("%s, article %d: %w", name, i+1, err)
			}
			if i == 0 {
				first = a
			}
			a.Section, a.Scene = cmp.Or(a.Section, previous.Section), cmp.Or(a.Scene, previous.Scene)
			a.Text = strings.NewReplacer(
				"{event}", first.Published.Weekday().String(), "{today}", a.Published.Weekday().String(),
			).Replace(a.Text)
			all, previous = append(all, a), a
		}
	}
	return all, nil
}

func readArticle(source string, now time.Time) (Article, error) {
	message, err := mail.ReadMessage(strings.NewReader(source))
	if err != nil {
		return Article{}, err
	}
	header := message.Header.Get
	offset, err := time.ParseDuration(header("At"))
	if err != nil {
		return Article{}, err
	}
	body, err := io.ReadAll(message.Body)
	return Article{
		Outlet: header("Outlet"), Section: header("Section"), Slug: cmp.Or(header("Slug"), slugOf(header("Title"))),
		Title: header("Title"), Text: strings.TrimSpace(string(body)), Published: now.Add(offset),
		Language: header("Language"), Author: header("Author"), Scene: Scene(header("Scene")),
	}, err
}
