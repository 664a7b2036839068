package crawler

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"time"

	"essence/crawler/internal/plain"
)

const maxRedirects = 8

type request struct {
	address string
	kind    *documentKind
	header  http.Header // further fields, or nil
}

// A response is a 2xx or 304 answer. Its body is valid until release.
type response struct {
	content

	status   int
	header   http.Header
	url      *url.URL // where the redirects ended, without credentials
	movedTo  *url.URL // where the permanent ones at their start ended, or nil
	location *url.URL // set instead of the body while there is another hop
}

// get fetches a document. Each hop of a redirect passes the guard, robots.txt and pacing by itself.
func (c *Crawler) get(ctx context.Context, r request) (*response, error) {
	first, err := url.Parse(r.address)
	if err != nil || !plain.IsWeb(first) {
		return nil, &Error{Reason: errNotWeb.Error()}
	}
	var movedTo *url.URL
	at, permanent, timeLeft := first, true, c.timeout
	for range maxRedirects + 1 {
		if err := c.awaitPermission(ctx, at, r.kind); err != nil {
			return nil, failedAt(at, err)
		}
		began := time.Now()
		answer, err := c.exchange(ctx, at, r, timeLeft)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if c.noteOutcome(hostOf(at), err); err != nil {
			return nil, failedAt(at, err)
		}
		if answer.location == nil {
			answer.movedTo = movedTo
			return answer, nil
		}
		timeLeft -= time.Since(began)
		at = answer.location
		if at.User = nil; sameServer(first, at) {
			at.User = first.User
		}
		if permanent = permanent && isPermanent(answer.status); permanent {
			movedTo = at
		}
	}
	return nil, &Error{Reason: fmt.Sprintf("the address redirects in a loop, or more than %d times", maxRedirects)}
}

func (c *Crawler) awaitPermission(ctx context.Context, u *url.URL, kind *documentKind) error {
	if !kind.crawled {
		return c.awaitTurn(ctx, hostOf(u), 0)
	}
	rules, err := c.rulesFor(ctx, u)
	if err != nil {
		return err
	}
	if !rules.Allows(u.RequestURI()) {
		return &Error{Reason: "the site's robots.txt forbids this address"}
	}
	return c.awaitTurn(ctx, hostOf(u), rules.Delay)
}

// exchange sends one request and reads its answer.
func (c *Crawler) exchange(ctx context.Context, u *url.URL, r request, timeLeft time.Duration) (*response, error) {
	timed, cancel := context.WithTimeout(ctx, timeLeft)
	defer cancel()
	public := *u
	public.User = nil
	header := http.Header{"User-Agent": {c.userAgent}, "Accept": {r.kind.accept}}
	maps.Copy(header, r.header)
	outgoing := (&http.Request{Method: http.MethodGet, URL: &public, Header: header}).WithContext(timed)
	if u.User != nil {
		password, _ := u.User.Password()
		outgoing.SetBasicAuth(u.User.Username(), password)
	}
	incoming, err := c.transport.RoundTrip(outgoing)
	if err != nil {
		return nil, networkError(err)
	}
	defer incoming.Body.Close()

	answer := &response{status: incoming.StatusCode, header: incoming.Header, url: &public}
	switch {
	case answer.status/100 == 2:
		answer.content, err = r.kind.read(incoming)
	case answer.status == http.StatusNotModified && len(r.header) > 0:
	case isRedirect(answer.status):
		opening(incoming)
		if answer.location, err = url.Parse(plain.Link(&public, incoming.Header.Get("Location"))); err != nil || answer.location.Host == "" {
			err = &Error{Reason: "the address redirects to something that is not a web address"}
		}
	default:
		failure := statusError(incoming)
		if failure.Until, err = c.pause(ctx, hostOf(u), incoming); err == nil {
			err = failure
		}
	}
	return answer, err
}

// failedAt notes in a copy of the error how far the redirects had led.
func failedAt(u *url.URL, err error) error {
	failure, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	located := *failure
	located.Reached = plain.Link(nil, u.String())
	return &located
}

// sameServer reports whether credentials meant for one address may go to another: the same origin, or its upgrade to https.
func sameServer(from, to *url.URL) bool {
	upgrade := to.Scheme == "https" && from.Port() == "" && to.Port() == ""
	return hostOf(from) == hostOf(to) && (upgrade || from.Scheme == to.Scheme && from.Port() == to.Port())
}

func isPermanent(status int) bool {
	return status == http.StatusMovedPermanently || status == http.StatusPermanentRedirect
}

func isRedirect(status int) bool {
	return isPermanent(status) || status == http.StatusFound || status == http.StatusSeeOther || status == http.StatusTemporaryRedirect
}
