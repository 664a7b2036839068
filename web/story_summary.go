package web

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"time"

	"essence/cluster"
	"essence/internal/news"
	"essence/internal/text"
	"essence/summarizer"
	"essence/web/charts"
	"essence/web/views"
)

// One request may have so many articles read and analysed, and so much of each. Summaries quote only openings.
const (
	mostAnalysed       = 60
	analysedCharacters = 12_000
)

// wordsFor gives each length's budget. Zero is the summarizer's own, which stored versions have.
var wordsFor = map[string]int{"short": 50, "": 0, "long": 250}

// choices reads what the reader asks of a story's page.
func (s *server) choices(r *http.Request) (c views.Choices, err error) {
	query := r.URL.Query()
	c.Tree = query.Has("tree")
	if c.Page, err = numberParam(r, "page", 1, 1, 10_000); err != nil {
		return c, err
	}
	if length := query.Get("length"); length != "medium" {
		if _, known := wordsFor[length]; !known {
			return c, badRequest("“length” must be short, medium or long.")
		}
		c.Length = length
	}
	if name := query.Get("method"); name != "" {
		method, err := summarizer.ParseMethod(name)
		if err != nil {
			return c, badRequest("There is no such method. Choose one on the story’s page.")
		}
		if method != summarizer.Methods()[0] {
			c.Method = string(method)
		}
	}
	if at := query.Get("at"); at != "" {
		minute, err := time.ParseInLocation(views.MinuteLayout, at, s.site.Location)
		if err != nil {
			return c, badRequest("“%.40s” is not a time. Write it as 2026-04-16T14:20.", at)
		}
		c.AsOf = minute.Add(time.Minute - time.Microsecond) // all that a page dates to that minute
	}
	if len(query["article"]) > mostAnalysed {
		return c, badRequest("Choose at most %d articles.", mostAnalysed)
	}
	for _, given := range query["article"] {
		id, err := strconv.ParseInt(given, 10, 64)
		if err != nil {
			return c, badRequest("“%.40s” is not an article’s number.", given)
		}
		c.Articles = append(c.Articles, news.ArticleID(id))
	}
	slices.Sort(c.Articles)
	c.Articles = slices.Compact(c.Articles)
	return c, nil
}

// asksForAnalysis reports whether a request may have texts analysed, which takes far longer than other pages.
func asksForAnalysis(r *http.Request) bool {
	query := r.URL.Query()
	return query.Get("length") == "long" || slices.ContainsFunc([]string{"method", "at", "article", "tree"}, query.Has)
}

// summarize gives the page its sentences and, on request, its dendrogram. The plain page needs no text.
func (s *server) summarize(ctx context.Context, page *views.Story, sources []news.Article) error {
	c := page.Choices
	reconsidered := c.Method != "" || !c.AsOf.IsZero() || len(c.Articles) > 0
	tailored := page.Version == 0 && (reconsidered || c.Length == "long")
	if n := len(page.Versions); n > 0 {
		page.Sentences = page.Versions[n-1].Sentences
		if c.Length == "short" {
			page.Sentences = page.Sentences[:min(2, len(page.Sentences))] // which stand alone
		}
	}
	page.Sealed = slices.ContainsFunc(sources, func(a news.Article) bool { return a.TextDropped })
	if page.Sealed || !tailored && !c.Tree {
		return nil
	}

	docs, err := s.analyse(ctx, latestAndChosen(sources, c.Articles))
	if err != nil {
		return err
	}
	if tailored {
		sentences := summarizer.Read(docs).Under(cluster.Headline).Summarize(summarizer.Options{
			Words: wordsFor[c.Length], Method: summarizer.Method(c.Method), AsOf: c.AsOf, Only: c.Articles,
			Excerpt: true, Brief: c.Length != "long",
		})
		// A story of a few short articles may have no more to give than its stored summary.
		if reconsidered || len(sentences) > len(page.Sentences) {
			page.Sentences = sentences
			if len(sources) > mostAnalysed {
				page.ReadFrom = mostAnalysed
			}
		}
	}
	if c.Tree {
		page.Tree = dendrogram(text.Current(docs, c.AsOf))
	}
	return nil
}

// latestAndChosen picks the articles to analyse: the chosen ones, and the latest to make up the number.
func latestAndChosen(sources []news.Article, chosen []news.ArticleID) []news.Article {
	var picked []news.Article
	room := mostAnalysed - len(chosen)
	for _, a := range slices.Backward(sources) {
		if slices.Contains(chosen, a.ID) {
			picked = append(picked, a)
		} else if room > 0 {
			picked, room = append(picked, a), room-1
		}
	}
	slices.Reverse(picked)
	return picked
}

func (s *server) analyse(ctx context.Context, articles []news.Article) ([]*text.Document, error) {
	texts, err := s.store.Texts(ctx, articles, textsEach, analysedCharacters)
	if err != nil {
		return nil, err
	}
	docs := make([]*text.Document, len(texts))
	for i, a := range texts {
		docs[i] = text.Analyze(a)
	}
	text.MarkCopies(docs)
	return docs, ctx.Err()
}

func dendrogram(docs []*text.Document) *views.Tree {
	tree := &views.Tree{Tree: charts.NewTree(cluster.Dendrogram(docs))}
	for _, id := range tree.Leaves {
		leaf := slices.IndexFunc(docs, func(d *text.Document) bool { return d.ID == id })
		tree.Articles = append(tree.Articles, docs[leaf].Article)
	}
	return tree
}
