package jsonl

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"essence/crawler/extract"
	"essence/internal/news"
	"essence/internal/text"
)

// Article is one article line. Its ID counts the articles read, from 1.
type Article struct {
	news.Article

	Name    string         // the line's "id"; without one, its address or its number
	Earlier []news.Article // the texts before this one, oldest first
}

// Texts returns every text of the article, oldest first.
func (a *Article) Texts() []news.Article {
	return append(slices.Clip(a.Earlier), a.Article)
}

// Articles reads article lines from each file in turn. A line that is bad, or that
// one of the checks refuses, yields a *LineError, and reading may go on.
func Articles(paths []string, checks ...func(*Article) error) iter.Seq2[Article, error] {
	return func(yield func(Article, error) bool) {
		var id news.ArticleID
		read := func(l *line) (Article, error) {
			if l.Articles != nil {
				return Article{}, errors.New("this is a story line, and article lines are wanted here")
			}
			a, err := l.article(id+1, "")
			for _, check := range checks {
				if err == nil {
					err = check(&a)
				}
			}
			return a, err
		}
		eachFile(paths, func(err error) bool { return yield(Article{}, err) }, func(path string, r io.Reader) bool {
			return eachLine(path, r, func(l *line, err error, place func(error) error) bool {
				var a Article
				if err == nil {
					a, err = read(l)
				}
				if err != nil {
					return yield(Article{}, place(err))
				}
				id++
				return yield(a, nil)
			})
		})
	}
}

// eachFile opens the files in turn, until a callback returns false, and reports whether none did.
func eachFile(paths []string, failed func(error) bool, read func(path string, r io.Reader) bool) bool {
	for _, path := range paths {
		file, err := Open(path)
		if err != nil {
			if !failed(err) {
				return false
			}
			continue
		}
		goOn := read(path, file)
		file.Close()
		if !goOn {
			return false
		}
	}
	return true
}

func (l *articleLine) article(id news.ArticleID, language string) (Article, error) {
	address, source := strings.TrimSpace(l.URL), text.CleanLine(l.Source)
	site := cmp.Or(text.CleanLine(l.Site), news.SiteOf(address), strings.ToLower(source), "article "+strconv.Itoa(int(id)))
	a := Article{
		Name: cmp.Or(string(l.ID), address, strconv.Itoa(int(id))),
		Article: news.Article{
			ID: id, Revision: len(l.Revisions) + 1, URL: address, Outlet: news.Outlet{Site: site, Name: cmp.Or(source, site)},
			Title: text.CleanLine(l.Title), Text: text.Clean(l.Text), Language: text.LanguageCode(cmp.Or(l.Language, language)),
			Published: l.Published.Time, Partial: l.Partial,
			Author: text.CleanLine(l.Author), Section: text.CleanLine(l.Section), Image: text.CleanLine(l.Image),
		},
	}
	if a.Title == "" && a.Text == "" {
		return a, errors.New(`an article needs a "title" or a "text"`)
	}
	if size := len(a.Title) + len(a.Text); size > news.MaxText {
		return a, fmt.Errorf("the article has %d bytes of text, and the limit is %d", size, news.MaxText)
	}
	a.Kind = kindOf(l, a.Title)
	for i, r := range l.Revisions {
		earlier := a.Article
		earlier.Revision, earlier.Title, earlier.Text = i+1, text.CleanLine(r.Title), text.Clean(r.Text)
		if i > 0 {
			earlier.Edited = r.Seen.Time
		}
		a.Earlier = append(a.Earlier, earlier)
	}
	if len(a.Earlier) > 0 {
		a.Edited = l.Seen.Time
	}
	return a, nil
}

// kindOf believes a kind that Write could have written, and otherwise judges as the crawler does.
func kindOf(l *articleLine, title string) news.Kind {
	if kind := news.Kind(strings.ToLower(string(l.Kind))); kind.Commentary() || kind.Sprawling() {
		return kind
	}
	return extract.KindOf(l.URL, title, nil)
}

// Write prints an article, given as its texts from the oldest on, as a line that Articles reads back.
func Write(w io.Writer, texts []news.Article) error {
	a := texts[len(texts)-1]
	l := exportLine{Story: a.Story, articleLine: articleLine{
		ID: scalar(strconv.FormatInt(int64(a.ID), 10)), URL: a.URL, Source: a.Outlet.Name, Site: a.Outlet.Site,
		Title: a.Title, Text: a.Text, Published: timestamp{a.Published.UTC()}, Seen: timestamp{a.Edited.UTC()},
		Language: a.Language, Kind: scalar(a.Kind), Partial: a.Partial || a.TextDropped, Author: a.Author, Section: a.Section, Image: a.Image,
	}}
	for _, earlier := range texts[:len(texts)-1] {
		l.Revisions = append(l.Revisions, revisionLine{Title: earlier.Title, Text: earlier.Text, Seen: timestamp{earlier.At().UTC()}})
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(l)
}
