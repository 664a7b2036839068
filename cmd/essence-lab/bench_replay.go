package main

import (
	"errors"
	"fmt"
	"iter"
	"time"

	"essence/internal/jsonl"
	"essence/internal/news"
	"essence/internal/newsroom"
)

// replay makes an archive of any size from a few thousand articles, by publishing them
// over and over at an even pace that ends now.
type replay struct {
	articles []news.Article
	start    time.Time
	gap      time.Duration
}

func newReplay(files []string, size, perDay int) (replay, error) {
	r := replay{gap: 24 * time.Hour / time.Duration(max(perDay, 1))}
	r.start = time.Now().Add(-time.Duration(size) * r.gap).Truncate(time.Second)
	for a, err := range jsonl.Articles(files) {
		if err != nil {
			return r, err
		}
		r.articles = append(r.articles, a.Article)
	}
	if len(r.articles) == 0 {
		return r, errors.New("found no article")
	}
	return r, nil
}

func (r replay) article(n int) news.Article {
	a := r.articles[n%len(r.articles)]
	a.ID, a.Published = 0, r.start.Add(time.Duration(n)*r.gap)
	a.URL = fmt.Sprintf("https://%s/%d", a.Outlet.Site, n)
	return a
}

func (r replay) texts(from, to int) iter.Seq2[[]news.Article, error] {
	return func(yield func([]news.Article, error) bool) {
		for n := from; n < to; n++ {
			if !yield([]news.Article{r.article(n)}, nil) {
				return
			}
		}
	}
}

// publish deals the articles out among enough outlets that every feed can list all of its own.
func (r replay) publish(room *newsroom.Newsroom, from, to int) {
	const perOutlet = 50
	outlets := (to-from)/perOutlet + 1
	for n := from; n < to; n++ {
		a := r.article(n)
		room.Publish(newsroom.Article{
			Outlet: fmt.Sprint("Outlet ", n%outlets), Slug: fmt.Sprint("report-", n),
			Title: a.Title, Text: a.Text, Published: a.Published, Language: a.Language,
		})
	}
}
