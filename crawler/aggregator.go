package crawler

import (
	"cmp"
	"net/url"
	"strings"

	"essence/crawler/internal/plain"
	"essence/internal/news"
)

// clickCounters are the paths of aggregators' pages that carry their target
// in a parameter, and send browsers on with a script, not a redirect.
var clickCounters = map[string]string{"google.com": "/url", "bing.com": "/news/apiclick.aspx"}

// unwrap returns the target of a click counter's link, and any other link as it is.
func unwrap(link string) string {
	if !strings.Contains(link, "=http") {
		return link
	}
	u, err := url.Parse(link)
	if err != nil {
		return link
	}
	if path, counts := clickCounters[news.SiteOf(link)]; !counts || path != u.Path {
		return link
	}
	return cmp.Or(plain.Link(nil, u.Query().Get("url")), plain.Link(nil, u.Query().Get("q")), link)
}

// sourceOf returns the outlet that an entry's <source> names, if that is not the site at address.
func sourceOf(entry news.Entry, address string) (news.Outlet, bool) {
	if entry.SourceURL == "" {
		return news.Outlet{}, false
	}
	site := news.SiteOf(entry.SourceURL)
	return news.Outlet{Site: site, Name: entry.SourceName}, site != news.SiteOf(address)
}

// ownTitle is an entry's headline without the " - Outlet" that an aggregator adds.
func ownTitle(entry news.Entry) string {
	if entry.SourceName == "" {
		return entry.Title
	}
	return strings.TrimSuffix(entry.Title, " - "+entry.SourceName)
}

// isOpaque reports whether an aggregator's link ended on the aggregator's own site.
func isOpaque(entry news.Entry, final string) bool {
	_, elsewhere := sourceOf(entry, final)
	return elsewhere && ownTitle(entry) != entry.Title && news.SiteOf(final) == news.SiteOf(entry.URL)
}
