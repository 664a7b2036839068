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
	fetched, isAMP, err := c.fetchAt(ctx, unwrap(entry.URL), entry, firstSeen)
	// An AMP page's text differs a little from its original's, which would pass for an edit.
	if isAMP && fetched.Canonical != "" && fetched.Canonical != fetched.Article.URL {
		if original, _, err := c.fetchAt(ctx, fetched.Canonical, entry, firstSeen); err == nil && !original.Article.Partial {
			return original, nil
		}
	}
	return fetched, err
}

// fetchAt leaves out tracking parameters, which many a robots.txt forbids to keep crawlers from copies of a page.
func (c *Crawler) fetchAt(ctx context.Context, address string, entry news.Entry, firstSeen time.Time) (_ Fetched, isAMP bool, _ error) {
	answer, err := c.get(ctx, request{address: withoutTracking(address), kind: &webPage})
	if err != nil {
		return Fetched{}, false, err
	}
	defer answer.release()
	page, err := readArticle(answer)
	if err != nil {
		return Fetched{}, false, err
	}
	return merge(entry, page, answer.url.String(), firstSeen), page.AMP, nil
}

// Visit is Fetch for following links: it also returns those of the page's links that may be articles.
func (c *Crawler) Visit(ctx context.Context, entry news.Entry, firstSeen time.Time) (Fetched, []news.Entry, error) {
	answer, err := c.get(ctx, request{address: unwrap(entry.URL), kind: &webPage})
	if err != nil {
		return Fetched{}, nil, err
	}
	defer answer.release()
	listing, err := feed.ParsePage(answer.body, answer.contentType, answer.url)
	if err != nil {
		return Fetched{}, nil, &Error{Reason: err.Error(), cause: err}
	}
	page, err := readArticle(answer)
	if err != nil {
		return Fetched{}, nil, err
	}
	return merge(entry, page, answer.url.String(), firstSeen), listing.Links, nil
}

func readArticle(answer *response) (extract.Page, error) {
	page, err := extract.Article(answer.body, answer.contentType, answer.url)
	if err != nil {
		return page, failedAt(answer.url, &Error{Reason: err.Error(), cause: err})
	}
	return page, nil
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
