package pipeline

import (
	"cmp"
	"context"
	"time"

	"essence/crawler"
	"essence/internal/news"
	"essence/internal/store"
)

// Pages are stored in batches, which share a transaction's cost, but never kept waiting for long.
const (
	fetchBatch = 25
	storeEvery = 2 * time.Second
)

// fetchDue fetches and stores a host's due pages, until none is left or the turn ends.
func (p *Pipeline) fetchDue(ctx context.Context, host string, end time.Time) error {
	for time.Now().Before(end) {
		links, err := p.Store.DueLinks(ctx, host, fetchBatch)
		if err != nil || len(links) == 0 {
			return err
		}
		arrivals, start := make([]arrival, 0, len(links)), time.Now()
		for _, link := range links {
			if arrivals = append(arrivals, p.fetch(ctx, link)); time.Since(start) > storeEvery {
				break
			}
		}
		if _, err := p.admit(ctx, arrivals); err != nil || len(arrivals) == len(links) && len(links) < fetchBatch {
			return err
		}
	}
	return nil
}

// fetch returns a link's article or, the first time that its page cannot be had, what its feed said.
func (p *Pipeline) fetch(ctx context.Context, link store.Link) arrival {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	var fetched crawler.Fetched
	err := contain(func() (err error) {
		fetched, err = p.Crawler.Fetch(ctx, link.Entry, link.FirstSeen)
		return err
	})
	p.Observer.Fetched(err == nil)
	outcome := &store.Outcome{Link: link, Failed: err != nil}
	if err != nil {
		p.Log.Debug("a page could not be had", "url", crawler.Redact(link.Entry.URL), "error", err)
		if isPoison(err) {
			p.Log.Error("a page could not be read", "url", crawler.Redact(link.Entry.URL), "error", err)
		} else if at, again := crawler.RetryAt(err, link.Failures+1, time.Now()); again {
			outcome.Next = at
		}
		fetched = crawler.FromEntry(link.Entry, link.FirstSeen)
	}
	a := arrivalOf(fetched, link)
	a.outcome = outcome
	return a
}

// arrivalOf has no text when neither the page nor the entry gave any.
func arrivalOf(fetched crawler.Fetched, link store.Link) arrival {
	a := fetched.Article
	if a.Title == "" && a.Text == "" {
		return arrival{}
	}
	a.Section = cmp.Or(link.Section, a.Section)
	if a.Outlet.Name == "" && a.Outlet.Site == news.SiteOf(link.FeedURL) {
		a.Outlet.Name = link.FeedTitle
	}
	return arrival{
		texts: []news.Article{a}, link: &link,
		addresses: addressesOf(append([]string{link.Entry.URL}, fetched.Addresses...), fetched.Canonical),
	}
}
