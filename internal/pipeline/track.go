package pipeline

import (
	"context"
	"fmt"
	"time"

	"essence/crawler"
	"essence/internal/news"
	"essence/internal/store"
	"essence/internal/text"
)

// How many pages a tracking's first search may ask for, the seed among them.
const (
	DefaultTrackingBudget = 40
	MaxTrackingBudget     = 500
)

const (
	trackingsAtOnce = 4
	watchBudget     = 10 // pages for each later round

	// A tracking looks again after half the time that its story has been quiet, within these bounds.
	leastWatchGap = 30 * time.Minute
	mostWatchGap  = 24 * time.Hour
	quietEnd      = 14 * 24 * time.Hour
)

// StartTracking owes a search from the article at an address, as a person typed it, and returns without fetching anything.
// Any running worker takes it up. A budget of 0 is the default. Bad input gives a store.Refusal.
func (p *Pipeline) StartTracking(ctx context.Context, address string, budget int) (store.TrackingID, error) {
	if budget == 0 {
		budget = DefaultTrackingBudget
	}
	if budget < 1 || budget > MaxTrackingBudget {
		return 0, store.Refusal(fmt.Sprintf("the budget must be from 1 to %d pages", MaxTrackingBudget))
	}
	url, key, err := crawler.ArticleAddress(address)
	if err != nil {
		return 0, store.Refusal(err.Error())
	}
	defer p.Nudge()
	return p.Store.AddTracking(ctx, key, url, budget)
}

// FinishTracking does the trackings that are due and the analysis that follows, polls no feed, and returns.
func (p *Pipeline) FinishTracking(ctx context.Context, progress Progress) error {
	s := newShift(p)
	s.crawls, s.errand = false, &errand{progress: progress}
	return s.work(ctx)
}

// followTrackings takes one turn at the due trackings that no other job has.
func (p *Pipeline) followTrackings(ctx context.Context) error {
	due, err := p.Store.DueTrackings(ctx)
	end := time.Now().Add(turn)
	for _, id := range due {
		if err != nil || time.Now().After(end) {
			break
		}
		err = p.Store.WithTracking(ctx, id, func(t store.Tracking) error {
			defer p.Nudge()
			return p.advance(ctx, t, end)
		})
	}
	return err
}

// advance gives up on a tracking that sets off a bug, which would otherwise stay due for ever.
func (p *Pipeline) advance(ctx context.Context, t store.Tracking, end time.Time) error {
	err := contain(func() error {
		if t.Seed == 0 {
			return p.plantSeed(ctx, t)
		}
		return p.search(ctx, t, end)
	})
	if !isPoison(err) {
		return err
	}
	p.Log.Error("a tracking could not go on", "url", crawler.Redact(t.URL), "error", err)
	return p.Store.FailTracking(ctx, t.ID, "Essence could not process it: see the log")
}

// plantSeed stores a tracking's first article. If its page cannot be had, the archive's copy will do.
func (p *Pipeline) plantSeed(ctx context.Context, t store.Tracking) error {
	url, key, err := crawler.ArticleAddress(t.URL)
	if err != nil {
		return err
	}
	seed := store.Lead{Key: key, URL: url}
	page, visit := p.visit(ctx, seed)
	if visit.Verdict == store.LeadFailed {
		return p.Store.SaveSeed(ctx, t.ID, visit, nil, visit.Error)
	}
	if !page.isArticle() {
		return p.Store.SaveSeed(ctx, t.ID, visit, nil, "the page shows no article: it is a list of articles, or has a wall in front of it")
	}
	topic := crawler.NewTopic([]*text.Document{p.analyze(page.Article)})
	if err := p.keep(ctx, page, &visit); err != nil {
		return err
	}
	return p.Store.SaveSeed(ctx, t.ID, visit, leadsOn(page, topic), "the article could not be stored, or was removed for good")
}

// search follows leads, best first, until the round or the turn ends.
func (p *Pipeline) search(ctx context.Context, t store.Tracking, end time.Time) error {
	story, err := p.readTrail(ctx, t)
	if err != nil {
		return err
	}
	if t.State != store.TrackingSearching {
		if err := p.Store.BeginRound(ctx, t.ID, story.plan(t)); err != nil {
			return err
		}
	}
	for time.Now().Before(end) {
		lead, ok, err := p.Store.BestLead(ctx, t.ID)
		if err != nil {
			return err
		}
		if !ok {
			return p.Store.EndRound(ctx, t.ID, nextRound(story.lastNews, time.Now()))
		}
		if err := p.follow(ctx, t.ID, story, lead); err != nil {
			return err
		}
	}
	return nil
}

// follow visits a lead. The links of a page on some other subject are left alone.
func (p *Pipeline) follow(ctx context.Context, id store.TrackingID, story *trail, lead store.Lead) error {
	page, visit := p.visit(ctx, lead)
	if visit.Verdict == store.LeadScanned && !lead.Hub && page.isArticle() {
		if !story.accepts(p.analyze(page.Article)) {
			visit.Verdict, page.links = store.LeadUnrelated, nil
		} else if err := p.keep(ctx, page, &visit); err != nil {
			return err
		}
	}
	return p.Store.SaveVisit(ctx, id, visit, leadsOn(page, story.topic))
}

// visited is a page that a tracking has fetched.
type visited struct {
	crawler.Fetched

	entry news.Entry
	links []news.Entry
}

func (v *visited) isArticle() bool { return !v.Article.Partial && v.Article.Kind != news.Index }

// visit fetches a lead's page. The verdict so far is that it failed or was scanned.
func (p *Pipeline) visit(ctx context.Context, lead store.Lead) (visited, store.Visit) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	page := visited{entry: news.Entry{URL: lead.URL}}
	err := contain(func() (err error) {
		page.Fetched, page.links, err = p.Crawler.Visit(ctx, page.entry, time.Now())
		return err
	})
	visit := store.Visit{Key: lead.Key, URL: lead.URL, Title: lead.Title, Verdict: store.LeadScanned}
	switch {
	case isPoison(err):
		p.Log.Error("a page could not be read", "url", crawler.Redact(lead.URL), "error", err)
		visit.Verdict, visit.Error = store.LeadFailed, "Essence could not read it: see the log"
	case err != nil:
		visit.Verdict, visit.Error = store.LeadFailed, err.Error()
	case page.Article.Title != "":
		visit.Title = page.Article.Title
	}
	return page, visit
}

func (p *Pipeline) keep(ctx context.Context, page visited, visit *store.Visit) error {
	visit.Verdict = store.LeadKept
	_, err := p.admit(ctx, []arrival{arrivalOf(page.Fetched, store.Link{Entry: page.entry, FirstSeen: time.Now()})})
	return err
}

// nextRound is zero when a story has been quiet for so long that watching ends.
func nextRound(lastNews, now time.Time) time.Time {
	quiet := now.Sub(lastNews)
	if quiet >= quietEnd {
		return time.Time{}
	}
	return now.Add(min(max(quiet/2, leastWatchGap), mostWatchGap))
}
