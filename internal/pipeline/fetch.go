package pipeline

import (
	"cmp"
	"context"
	"errors"
	"slices"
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

// recheckEvery is how often the pages of developing stories are considered for another fetch.
const recheckEvery = 5 * time.Minute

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

// fetch returns a link's article or, when its page cannot be had, what its feed said.
func (p *Pipeline) fetch(ctx context.Context, link store.Link) arrival {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	var fetched crawler.Fetched
	err := contain(func() (err error) {
		fetched, err = p.Crawler.Fetch(ctx, link.Entry, link.FirstSeen)
		return err
	})
	outcome := p.outcomeOf(link, err)
	// A feed's text differs from its page's with no edit, so it replaces nothing while the page may yet come.
	// Nor does it stand in when the fault is our own.
	if err != nil && !errors.Is(err, crawler.ErrSharedState) && (link.Article == 0 || outcome.Next.IsZero() && !link.Recheck) {
		fetched = crawler.FromFailure(link.Entry, err, link.FirstSeen)
	}
	a := arrivalOf(fetched, link)
	a.outcome = &outcome
	return a
}

func (p *Pipeline) outcomeOf(link store.Link, err error) store.Outcome {
	outcome := store.Outcome{Link: link, Postponed: crawler.IsPostponed(err)}
	if !outcome.Postponed {
		outcome.Failed = err != nil
		p.Observer.Fetched(err == nil)
	}
	if isPoison(err) {
		p.Log.Error("a page could not be read", "url", crawler.Redact(link.Entry.URL), "error", err)
	} else if err != nil {
		var again bool
		if outcome.Next, again = crawler.RetryAt(err, link.Failures+1, time.Now()); again {
			p.Log.Debug("a page will be tried again", "url", crawler.Redact(link.Entry.URL), "error", err)
		} else {
			p.Log.Info("a page could not be had", "url", crawler.Redact(link.Entry.URL), "error", err)
		}
	}
	return outcome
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
		addresses: addressesOf(slices.Concat([]string{link.Entry.URL}, fetched.Addresses), fetched.Canonical),
	}
}

// scheduleRechecks finds the edits that no feed announces. Each wait is as long as the article
// was old at the last fetch, so a page is asked for again seven times at most.
func (p *Pipeline) scheduleRechecks(ctx context.Context) error {
	return p.Store.ScheduleRechecks(ctx, store.Rechecks{Developing: 6 * time.Hour, LeastGap: 30 * time.Minute, Until: 48 * time.Hour})
}
