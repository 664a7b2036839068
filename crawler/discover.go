package crawler

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net/url"
	"slices"
	"strings"

	"essence/crawler/feed"
	"essence/crawler/internal/plain"
	"essence/internal/news"
)

const (
	maxCandidates   = 3 // of each sort: advertised feeds, and sitemaps
	minSectionLinks = 3
)

// usualPaths are where publishing systems put a feed that their pages do not mention.
var usualPaths = []string{"/feed", "/rss", "/rss.xml", "/feed.xml", "/atom.xml", "/index.xml"}

// Document is a feed or a list of feeds as it was served.
type Document struct {
	Body        []byte
	ContentType string
	URL         *url.URL // after redirects, without credentials
}

// Download fetches a feed or a list of feeds without reading it.
func (c *Crawler) Download(ctx context.Context, address string) (Document, error) {
	answer, err := c.get(ctx, request{address: address, kind: &feedFile})
	if err != nil {
		return Document{}, err
	}
	return Document{Body: answer.body, ContentType: answer.contentType, URL: answer.url}, nil
}

// Discover finds what to follow at an address, which needs no scheme: the address itself if it is a feed,
// else a feed that the page names, one in a usual place, a news sitemap, or lastly the page's own headlines.
func (c *Crawler) Discover(ctx context.Context, address string) (news.Feed, error) {
	u, ok := plain.Typed(address)
	if !ok {
		return news.Feed{}, errNotWeb
	}
	answer, err := c.get(ctx, request{address: u.String(), kind: &feedFile})
	holdsSecret := Redact(u.String()) != u.String() // which is sent unencrypted only if the operator says http://
	if lacksHTTPS(err) && !plain.HasScheme(address) && !holdsSecret {
		u.Scheme = "http"
		answer, err = c.get(ctx, request{address: u.String(), kind: &feedFile})
	}
	if err != nil {
		return news.Feed{}, err
	}
	defer answer.release()
	u = cmp.Or(answer.movedTo, u)
	listed, err := readListing(answer, false)
	if err == nil {
		return news.Feed{URL: u.String(), Title: listed.Title}, nil
	}
	if index, ok := errors.AsType[*feed.SitemapIndexError](err); ok {
		if found, ok := c.firstFeed(ctx, u, newsSitemaps(index.Sitemaps), false); ok {
			return found, nil
		}
	}
	if !errors.Is(err, feed.ErrWebPage) {
		return news.Feed{}, err
	}
	return c.discoverFromPage(ctx, u, answer)
}

// lacksHTTPS reports whether a server gave no answer at all. A bad certificate is one, of which the operator should hear.
func lacksHTTPS(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	return ok && failure.Temporary && failure.Status == 0 && !badCertificate
}

func (c *Crawler) discoverFromPage(ctx context.Context, address *url.URL, answer *response) (news.Feed, error) {
	page, err := feed.ParsePage(answer.body, answer.contentType, answer.url)
	if err != nil {
		return news.Feed{}, err
	}
	if found, ok := c.firstFeed(ctx, address, page.Feeds[:min(len(page.Feeds), maxCandidates)], false); ok {
		return found, nil
	}
	// Whoever names a section wants that section, not the feed of the whole site.
	section := news.Feed{URL: address.String(), Title: page.Title, IsPage: true}
	hasHeadlines := len(page.Section().Entries) >= minSectionLinks
	rules, err := c.rulesFor(ctx, answer.url)
	if err != nil {
		return news.Feed{}, err
	}
	mayFollow := hasHeadlines && rules.Allows(answer.url.RequestURI())
	if mayFollow && strings.Trim(answer.url.Path, "/") != "" {
		return section, nil
	}
	var guesses []string
	for _, path := range usualPaths {
		if rules.Allows(path) {
			guesses = append(guesses, plain.Link(answer.url, path))
		}
	}
	if found, ok := c.firstFeed(ctx, address, append(guesses, newsSitemaps(rules.Sitemaps)...), true); ok {
		return found, nil
	}
	switch {
	case ctx.Err() != nil:
		return news.Feed{}, ctx.Err()
	case mayFollow:
		return section, nil
	case isChallenge(answer.header, answer.body):
		return news.Feed{}, &Error{Reason: challengeReason}
	}
	return news.Feed{}, errors.New("found no feed, news sitemap or headlines that we may follow; give the feed's own address")
}

// firstFeed returns the first candidate that is a feed. Those on the server that was asked get its credentials.
func (c *Crawler) firstFeed(ctx context.Context, asked *url.URL, candidates []string, followIndex bool) (news.Feed, bool) {
	for _, candidate := range candidates {
		u, err := url.Parse(candidate)
		if err != nil {
			continue
		}
		if sameServer(asked, u) {
			u.User = asked.User
		}
		answer, err := c.get(ctx, request{address: u.String(), kind: &feedFile})
		if err != nil {
			continue
		}
		listed, err := readListing(answer, false)
		answer.release()
		if err == nil {
			return news.Feed{URL: cmp.Or(answer.movedTo, u).String(), Title: listed.Title}, true
		}
		if index, ok := errors.AsType[*feed.SitemapIndexError](err); ok && followIndex {
			if found, ok := c.firstFeed(ctx, asked, newsSitemaps(index.Sitemaps), false); ok {
				return found, true
			}
		}
	}
	return news.Feed{}, false
}

// newsSitemaps picks the few sitemaps likeliest to list news.
func newsSitemaps(sitemaps []string) []string {
	rank := func(address string) int {
		if u, err := url.Parse(address); err == nil && strings.Contains(strings.ToLower(u.RequestURI()), "news") {
			return 0
		}
		return 1
	}
	ranked := slices.SortedStableFunc(slices.Values(sitemaps), func(a, b string) int { return rank(a) - rank(b) })
	return ranked[:min(len(ranked), maxCandidates)]
}
