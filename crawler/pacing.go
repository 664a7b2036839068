package crawler

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"
)

const (
	pauseMemory   = 2 * time.Second // how late we may learn of a pause that another worker was asked for
	defaultPause  = 10 * time.Minute
	maxPause      = 24 * time.Hour
	maxCrawlDelay = 30 * time.Second

	// A host that keeps timing out is rested, or each of its pages would cost a whole time-out.
	timeoutsBeforeRest = 2
	rest               = 5 * time.Minute
)

type pauseState struct {
	sync.Mutex
	until    time.Time // as the host asked
	checked  time.Time
	timeouts int // in a row
	rested   time.Time
}

// awaitTurn waits for the host's next slot. If the host is paused it fails at once.
func (c *Crawler) awaitTurn(ctx context.Context, host string, crawlDelay time.Duration) error {
	if err := c.checkPause(ctx, host); err != nil || c.delay == 0 {
		return err
	}
	wait, err := c.hosts.Reserve(ctx, host, max(c.delay, min(crawlDelay, maxCrawlDelay)))
	if err != nil {
		return sharedStateError(err)
	}
	if wait <= 0 {
		return nil
	}
	select {
	case <-time.After(wait):
		return c.checkPause(ctx, host)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (c *Crawler) checkPause(ctx context.Context, host string) error {
	state := c.pauses.of(host)
	state.Lock()
	defer state.Unlock()
	now := time.Now()
	if now.Sub(state.checked) > pauseMemory {
		until, err := c.hosts.PausedUntil(ctx, host)
		if err != nil {
			return sharedStateError(err)
		}
		state.until, state.checked = later(state.until, until), now
	}
	switch {
	case state.until.After(now):
		return &Error{Reason: host + " asked us to slow down, so it is paused", Until: state.until, Postponed: true}
	case state.rested.After(now):
		return &Error{Reason: host + " keeps timing out, so it is rested for a few minutes", Until: state.rested, Postponed: true}
	}
	return nil
}

// pause obeys a 429, or a 503 with Retry-After, and returns when the pause ends: zero for other answers.
func (c *Crawler) pause(ctx context.Context, host string, answer *http.Response) (time.Time, error) {
	now := time.Now()
	wait, asked := retryAfter(answer.Header, now)
	if answer.StatusCode != http.StatusTooManyRequests && (!asked || answer.StatusCode != http.StatusServiceUnavailable) {
		return time.Time{}, nil
	}
	until := now.Add(min(max(wait, time.Second), maxPause))
	state := c.pauses.of(host)
	state.Lock()
	state.until = later(state.until, until)
	state.Unlock()
	if err := c.hosts.Pause(ctx, host, until); err != nil {
		return until, sharedStateError(err)
	}
	return until, nil
}

// retryAfter reads seconds or a date, and gives the default pause for anything else.
func retryAfter(header http.Header, now time.Time) (wait time.Duration, asked bool) {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(seconds) * time.Second, true
	}
	if at, err := http.ParseTime(value); err == nil {
		return at.Sub(now), true
	}
	return defaultPause, false
}

// noteOutcome counts a host's time-outs.
func (c *Crawler) noteOutcome(host string, err error) {
	state := c.pauses.of(host)
	state.Lock()
	defer state.Unlock()
	if !isTimeout(err) {
		state.timeouts = 0
	} else if state.timeouts++; state.timeouts >= timeoutsBeforeRest {
		state.timeouts, state.rested = 0, time.Now().Add(rest)
	}
}

// ErrSharedState is the cause of an Error when Options.Hosts has failed.
var ErrSharedState = errors.New("our database did not answer")

const sharedStateRetry = 2 * time.Second

// sharedStateError is our own fault, so it does not count against the page or the feed.
func sharedStateError(err error) error {
	err = fmt.Errorf("%w: %w", ErrSharedState, err)
	return &Error{Reason: err.Error(), Until: time.Now().Add(sharedStateRetry), Postponed: true, cause: err}
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
