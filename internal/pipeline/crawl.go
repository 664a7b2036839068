package pipeline

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"essence/crawler"
	"essence/internal/news"
	"essence/internal/store"
)

// requestTimeout bounds one poll or fetch with all its waits, so that a job ends within its lease.
const requestTimeout = jobTimeout - turn - 10*time.Second

// crawlHost takes one turn at a host's due feeds and pages, unless another worker is at it.
func (s *shift) crawlHost(ctx context.Context, host string) (err error) {
	worker := s.workerID()
	if held, err := s.Store.HoldHost(ctx, host, worker); !held {
		return err
	}
	defer func() {
		err = errors.Join(err, s.Store.ReleaseHost(ctx, host, worker, err != nil))
		s.Nudge()
	}()
	end := time.Now().Add(turn)
	feeds, err := s.Store.DueFeeds(ctx, host, s.feedsDueBy())
	if err != nil {
		return err
	}
	for _, feed := range feeds {
		if err := s.poll(ctx, feed); err != nil || time.Now().After(end) {
			return err
		}
	}
	return s.fetchDue(ctx, host, end)
}

func (p *Pipeline) poll(ctx context.Context, feed news.Feed) error {
	request, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	err := contain(func() error {
		next, entries := p.Crawler.Poll(request, feed, time.Now())
		p.Observer.Polled(next.LastError == "")
		if next.LastError != "" && ctx.Err() == nil {
			p.Log.Warn("a feed failed", "feed", crawler.Redact(feed.URL), "error", next.LastError)
		}
		return p.Store.SavePoll(ctx, next, crawler.Host(next.URL), listingsOf(entries))
	})
	if !isPoison(err) {
		return err
	}
	p.Log.Error("a feed could not be processed", "feed", crawler.Redact(feed.URL), "error", err)
	feed.LastError, feed.Failures, feed.NextPoll = "Essence could not process it: see the log", feed.Failures+1, time.Now().Add(time.Hour)
	return p.Store.SavePoll(ctx, feed, crawler.Host(feed.URL), nil)
}

// listingsOf sorts by key, so that two feeds that share articles lock their rows in one order.
func listingsOf(entries []news.Entry) []store.Listing {
	listings := make([]store.Listing, 0, len(entries))
	for _, e := range entries {
		if key, err := crawler.Key(e.URL); err == nil {
			hash := xxhash.Sum64String(strings.Join([]string{e.Title, e.Text, e.Published.UTC().String(), e.Updated.UTC().String()}, "\x00"))
			listings = append(listings, store.Listing{Entry: e, Key: key, Host: crawler.Host(e.URL), Hash: int64(hash)})
		}
	}
	slices.SortStableFunc(listings, func(a, b store.Listing) int { return cmp.Compare(a.Key, b.Key) })
	return slices.CompactFunc(listings, func(a, b store.Listing) bool { return a.Key == b.Key })
}
