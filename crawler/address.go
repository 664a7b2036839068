package crawler

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"essence/crawler/internal/plain"
)

var errNotWeb = errors.New("this is not an http or https address")

// Parameters that say how a reader came to a page, never which page it is. Unknown ones stay: "?id=" may be the article.
var (
	trackingPrefixes = []string{"utm_", "at_", "ns_", "mc_", "pk_", "mtm_", "hsa_", "_hs", "itm_", "wt_", "wt."}
	trackingNames    = []string{
		"_ga", "_gl", "cmp", "cmpid", "dclid", "fbclid", "gbraid", "gclid", "guccounter", "guce_referrer", "guce_referrer_sig",
		"icid", "igshid", "ito", "maca", "mkt_tok", "msclkid", "ncid", "ocid", "ref_src", "smid", "smtyp", "traffic_source",
		"ttclid", "twclid", "wbraid", "xtor", "yclid",
	}
	// These name the way only when their value is the feed itself: "?ref=rss".
	referrerNames = []string{"emc", "feed", "from", "mod", "partner", "ref", "source", "src", "via"}
	secretWords   = []string{"auth", "key", "pass", "pwd", "secret", "session", "sig", "token"}
)

// Key returns what the spellings of one address have in common. It leaves out the scheme, credentials,
// "www.", a default port, a final slash, tracking parameters, the order of the others, and the fragment.
func Key(address string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil || !plain.IsWeb(u) {
		return "", errNotWeb
	}
	key := strings.TrimPrefix(hostOf(u), "www.")
	if port := u.Port(); port != "" && port != "80" && port != "443" {
		key += ":" + port
	}
	route, _, _ := strings.Cut(u.Path, ";jsessionid=")
	key += (&url.URL{Path: strings.TrimRight(route, "/")}).EscapedPath()
	if parameters := meaningfulParameters(u.RawQuery); len(parameters) > 0 {
		for i, parameter := range parameters {
			parameters[i] = respell(parameter)
		}
		slices.Sort(parameters)
		key += "?" + strings.Join(parameters, "&")
	}
	if len(key) > plain.MaxAddress {
		return "", fmt.Errorf("the address is longer than %d bytes", plain.MaxAddress)
	}
	return strings.ToValidUTF8(key, ""), nil
}

// TypedKey is Key for an address as a person typed it, with or without a scheme.
func TypedKey(typed string) (string, error) {
	u, ok := plain.Typed(typed)
	if !ok {
		return "", errNotWeb
	}
	return Key(u.String())
}

// ArticleAddress reads an article's address as a person typed it, with or without a scheme, and returns it with its Key.
func ArticleAddress(typed string) (address, key string, err error) {
	u, ok := plain.Typed(typed)
	switch {
	case !ok:
		return "", "", errNotWeb
	case u.User != nil:
		return "", "", errors.New("readers are given an article's address, so it cannot hold a user name or password")
	case isHomePage(u.String()):
		return "", "", errors.New("this is a site's front page: give the address of one article, or add the site as a feed")
	}
	address = withoutTracking(u.String())
	key, err = Key(address)
	return address, key, err
}

// respell percent-encodes a name=value pair in one way.
func respell(parameter string) string {
	if decoded, err := url.QueryUnescape(parameter); err == nil {
		parameter = decoded
	}
	return strings.ReplaceAll(url.QueryEscape(parameter), "%3D", "=")
}

func meaningfulParameters(query string) []string {
	if query == "" {
		return nil
	}
	return slices.DeleteFunc(strings.Split(query, "&"), func(parameter string) bool {
		name, value, _ := strings.Cut(strings.ToLower(parameter), "=")
		return parameter == "" || hasAnyPrefix(name, trackingPrefixes...) || slices.Contains(trackingNames, name) ||
			slices.Contains(referrerNames, name) && hasAnyPrefix(value, "rss", "feed", "atom")
	})
}

// withoutTracking returns the address to give readers.
func withoutTracking(address string) string {
	address, _, _ = strings.Cut(address, "#")
	page, query, _ := strings.Cut(address, "?")
	if parameters := meaningfulParameters(query); len(parameters) > 0 {
		return page + "?" + strings.Join(parameters, "&")
	}
	return page
}

// Host returns the name by which requests to an address are paced, or "" if it has none.
func Host(address string) string {
	u, err := url.Parse(strings.TrimSpace(address))
	if err != nil {
		return ""
	}
	return hostOf(u)
}

func hostOf(u *url.URL) string {
	host := strings.TrimSuffix(strings.ToLower(u.Hostname()), ".")
	if ascii, err := idna.Punycode.ToASCII(host); err == nil {
		return ascii
	}
	return host
}

// Redact returns an address fit for logs and pages: without its user name and
// password, and without the values of parameters that are named like secrets.
func Redact(address string) string {
	address, query, hasQuery := strings.Cut(withoutCredentials(address), "?")
	if hasQuery {
		parameters := strings.Split(query, "&")
		for i, parameter := range parameters {
			name, _, _ := strings.Cut(parameter, "=")
			if slices.ContainsFunc(secretWords, func(word string) bool { return isNamedAfter(name, word) }) {
				parameters[i] = name + "=xxxxx"
			}
		}
		address += "?" + strings.Join(parameters, "&")
	}
	return plain.Line(address, plain.MaxAddress)
}

// isNamedAfter finds "key" in "apiKey" and "pass" in "password", but neither "key" in "keywords" nor "auth" in "author".
func isNamedAfter(name, word string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, word) && !hasAnyPrefix(name, "keyword", "author") || name == "authorization"
}

func withoutCredentials(address string) string {
	if u, err := url.Parse(address); err == nil && u.Host != "" {
		if u.User == nil {
			return address
		}
		u.User = nil
		return u.String()
	}
	// A password with a "/" or "#" in it is the usual reason why an address does not parse.
	return address[strings.LastIndexByte(address, '@')+1:]
}
