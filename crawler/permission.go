package crawler

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/url"
	"sync"
	"time"

	"essence/crawler/robots"
)

const (
	robotsLife  = 24 * time.Hour // RFC 9309, section 2.4
	robotsRetry = time.Minute
)

type robotsState struct {
	sync.Mutex // held during the fetch, so that one serves all who wait
	rules      robots.Rules
	err        error // why there are no rules, which forbids everything for now
	expires    time.Time
}

// rulesFor returns what robots.txt asks of us at an address's origin.
func (c *Crawler) rulesFor(ctx context.Context, u *url.URL) (robots.Rules, error) {
	origin := u.Scheme + "://" + u.Host
	state := c.origins.of(origin)
	state.Lock()
	defer state.Unlock()
	now := time.Now()
	if now.Before(state.expires) {
		return state.rules, state.err
	}
	file, fetched, err := c.hosts.Robots(ctx, origin)
	if err != nil {
		return robots.Rules{}, sharedStateError(err)
	}
	expires := fetched.Add(robotsLife)
	if !now.Before(expires) {
		fresh, err := c.fetchRobots(ctx, origin)
		switch {
		case err == nil:
			file, expires = fresh, now.Add(robotsLife)
		case ctx.Err() != nil || IsPostponed(err):
			return robots.Rules{}, err
		case fetched.IsZero():
			state.err, state.expires = err, now.Add(robotsRetry)
			return robots.Rules{}, err
		default: // the old copy serves while the site is in trouble
			expires = now.Add(robotsRetry)
		}
	}
	state.rules, state.err, state.expires = robots.Parse(file, robots.Token(c.userAgent)), nil, expires
	return state.rules, nil
}

// fetchRobots gets and saves an origin's file. One that is "unavailable" is empty, and one that is
// "unreachable" is an error (section 2.3.1).
func (c *Crawler) fetchRobots(ctx context.Context, origin string) ([]byte, error) {
	file := []byte{}
	answer, err := c.get(ctx, request{address: origin + "/robots.txt", kind: &robotsFile})
	if err == nil {
		file = append(file, answer.body...)
		answer.release()
		if len(file) >= robots.MaxBytes { // half a rule may allow more than the whole
			file = file[:bytes.LastIndexByte(file, '\n')+1]
		}
	} else if failure, ok := errors.AsType[*Error](err); !ok || failure.Postponed || failure.refused() {
		return nil, err
	} else if failure.Temporary || failure.Status >= http.StatusInternalServerError {
		return nil, &Error{Reason: "robots.txt cannot be read: " + failure.Reason, Temporary: true, Until: failure.Until, cause: err}
	}
	if err := c.hosts.SaveRobots(ctx, origin, file); err != nil {
		return nil, sharedStateError(err)
	}
	return file, nil
}
