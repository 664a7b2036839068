package jsonl

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"iter"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"essence/internal/news"
	"essence/internal/text"
)

// Story is a story line, or all the loose articles of the input.
type Story struct {
	Name       string
	Articles   []Article // numbered from 1
	Previous   []Article // already read; numbered on from Articles
	Words      int
	Query      string
	References []string // summaries by people, for measuring
}

// Documents analyses every text of the story's articles, and marks the copies.
func (s Story) Documents() []*text.Document {
	docs := analyze(s.Articles)
	text.MarkCopies(docs)
	return docs
}

// PreviousDocuments analyses the articles already read.
func (s Story) PreviousDocuments() []*text.Document { return analyze(s.Previous) }

func analyze(articles []Article) []*text.Document {
	var docs []*text.Document
	for _, a := range articles {
		for _, revision := range a.Texts() {
			docs = append(docs, text.Analyze(revision))
		}
	}
	return docs
}

// NameOf returns the input's own id for one of the story's articles.
func (s Story) NameOf(id news.ArticleID) string { return s.Articles[id-1].Name }

// PageReader extracts the article from a web page.
type PageReader func(html []byte) (news.Article, error)

// Stories yields each story line in turn. Article lines, text files and HTML files
// together make one more story, which comes last. Reading may go on after an error.
func Stories(paths []string, page PageReader) iter.Seq2[Story, error] {
	return func(yield func(Story, error) bool) {
		r := storyReader{yield: yield, page: page, loose: Story{Name: "story"}}
		if eachFile(paths, r.fail, r.readFile) && len(r.loose.Articles) > 0 {
			yield(r.loose, nil)
		}
	}
}

type storyReader struct {
	yield   func(Story, error) bool
	page    PageReader
	loose   Story
	stories int
}

func (r *storyReader) fail(err error) bool { return r.yield(Story{}, err) }

func (r *storyReader) readFile(path string, file io.Reader) bool {
	buffered := bufio.NewReader(file)
	opening, _ := buffered.Peek(512)
	first := bytes.TrimLeft(opening, " \t\r\n\ufeff\x00\xff\xfe")
	extension := strings.ToLower(filepath.Ext(strings.TrimSuffix(path, ".gz")))
	if extension == ".jsonl" || extension == ".json" || bytes.HasPrefix(first, []byte("{")) {
		return eachLine(path, buffered, r.readLine)
	}
	isPage := strings.Contains(extension, "htm") || bytes.HasPrefix(first, []byte("<"))
	l, err := r.readWhole(io.LimitReader(buffered, MaxLine), isPage)
	if err == nil {
		l.ID, l.Site = scalar(path), path
		l.Source = cmp.Or(l.Source, filepath.Base(path))
		err = r.addLoose(&l)
	}
	return err == nil || r.fail(fmt.Errorf("%s: %w", path, err))
}

func (r *storyReader) readWhole(file io.Reader, isPage bool) (articleLine, error) {
	if !isPage {
		body, err := io.ReadAll(decodeText(file))
		if err == nil && !utf8.Valid(body) {
			err = errNotUTF8
		}
		return articleLine{Text: string(body)}, err
	}
	body, err := io.ReadAll(file)
	if err != nil {
		return articleLine{}, err
	}
	a, err := r.page(body)
	return articleLine{
		URL: a.URL, Source: a.Outlet.Name, Title: a.Title, Text: a.Text,
		Published: timestamp{a.Published}, Language: a.Language, Kind: scalar(a.Kind),
	}, err
}

func (r *storyReader) addLoose(l *articleLine) error {
	a, err := l.article(news.ArticleID(len(r.loose.Articles)+1), "")
	if err == nil {
		r.loose.Articles = append(r.loose.Articles, a)
	}
	return err
}

func (r *storyReader) readLine(l *line, err error, place func(error) error) bool {
	switch {
	case err != nil:
	case l.Articles == nil:
		err = r.addLoose(&l.articleLine)
	default:
		r.stories++
		var s Story
		if s, err = l.story(r.stories); err == nil {
			return r.yield(s, nil)
		}
	}
	return err == nil || r.fail(place(err))
}

func (l *line) story(number int) (Story, error) {
	s := Story{Name: cmp.Or(string(l.ID), strconv.Itoa(number)), Words: l.Words, Query: l.Query, References: l.References}
	all := make([]Article, 0, len(l.Articles)+len(l.Previous))
	for i, member := range append(l.Articles, l.Previous...) {
		a, err := member.article(news.ArticleID(i+1), l.Language)
		if err != nil {
			return s, fmt.Errorf("article %d: %w", i+1, err)
		}
		all = append(all, a)
	}
	s.Articles, s.Previous = all[:len(l.Articles)], all[len(l.Articles):]
	return s, nil
}
