package crawler

import (
	"context"
	"time"

	"essence/crawler/extract"
	"essence/crawler/feed"
	"essence/crawler/picture"
	"essence/internal/news"
)

// Fetched is an article with the addresses that lead to it.
type Fetched struct {
	Article   news.Article // without ID; Outlet.Name is empty when nobody gave one
	Addresses []string     // the one asked for, the final one and the canonical one, where they differ
	// Canonical is the page's own name for itself, if it is on the same site and is not the home page.
	// Only the store can tell whether a different text already holds it.
	Canonical string
}

// Fetch gets an entry's page and merges the two. Behind a wall, the article has the entry's text and is partial.
func (c *Crawler) Fetch(ctx context.Context, entry news.Entry, firstSeen time.Time) (Fetched, error) {
	answer, err := c.get(ctx, request{address: unwrap(entry.URL), kind: &webPage})
	if err != nil {
		return Fetched{}, err
	}
	defer answer.release()
	return readArticle(answer, entry, firstSeen)
}

// Visit is Fetch for following links: it also returns those of the page's links that may be articles.
func (c *Crawler) Visit(ctx context.Context, entry news.Entry, firstSeen time.Time) (Fetched, []news.Entry, error) {
	answer, err := c.get(ctx, request{address: unwrap(entry.URL), kind: &webPage})
	if err != nil {
		return Fetched{}, nil, err
	}
	defer answer.release()
	page, err := feed.ParsePage(answer.body, answer.contentType, answer.url)
	if err != nil {
		return Fetched{}, nil, &Error{Reason: err.Error(), cause: err}
	}
	fetched, err := readArticle(answer, entry, firstSeen)
	return fetched, page.Links, err
}

func readArticle(answer *response, entry news.Entry, firstSeen time.Time) (Fetched, error) {
	page, err := extract.Article(answer.body, answer.contentType, answer.url)
	if err != nil {
		return Fetched{}, failedAt(answer.url, &Error{Reason: err.Error(), cause: err})
	}
	return merge(entry, page, answer.url.String(), firstSeen), nil
}

// Picture fetches an image and returns a small copy.
func (c *Crawler) Picture(ctx context.Context, address string) (news.Picture, error) {
	answer, err := c.get(ctx, request{address: address, kind: &pictureFile})
	if err != nil {
		return news.Picture{}, err
	}
	defer answer.release()
	c.decoding <- struct{}{}
	defer func() { <-c.decoding }()
	small, err := picture.Shrink(answer.body)
	if err != nil {
		return news.Picture{}, &Error{Reason: err.Error(), cause: err}
	}
	return small, nil
}
