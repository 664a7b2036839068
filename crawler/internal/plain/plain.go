// Package plain makes publishers' strings safe to store and print.
package plain

import (
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"essence/internal/news"
	"essence/internal/text"
)

// Limits on fields, in bytes.
const (
	MaxAddress = 2000 // Postgres cannot index much more
	MaxTitle   = 1000
	MaxName    = 200
)

// Line returns s as one clean line of at most limit bytes.
func Line(s string, limit int) string { return cut(text.CleanLine(s), limit) }

// Text returns s as clean text of at most the length of an article.
func Text(s string) string { return cut(text.Clean(s), news.MaxText) }

func cut(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	for limit > 0 && !utf8.RuneStart(s[limit]) {
		limit--
	}
	return strings.TrimSpace(s[:limit])
}

// Link resolves a reference against base, which may be nil. It returns "" unless the result is an
// http or https address of a storable length. Credentials are dropped.
func Link(base *url.URL, reference string) string {
	reference = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, strings.TrimSpace(reference))
	u, err := url.Parse(reference)
	if err != nil {
		u, err = url.Parse(strings.ReplaceAll(reference, "%", "%25")) // a slug such as "/up-5%-today"
	}
	// A bare fragment would stand for base itself, which for a feed may hold a secret.
	if err != nil || reference == "" || reference[0] == '#' {
		return ""
	}
	if base != nil {
		u = base.ResolveReference(u)
	}
	u.User = nil
	u.RawQuery = strings.ReplaceAll(u.RawQuery, " ", "%20")
	if link := u.String(); IsWeb(u) && len(link) <= MaxAddress && utf8.ValidString(link) {
		return link
	}
	return ""
}

// IsWeb reports whether u is an http or https address with a host.
func IsWeb(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != ""
}

// Typed reads a feed's address as a person or a feed reader wrote it: with or without a scheme, or
// with the old feed: scheme. Credentials are kept. It reports false for anything but a web address.
func Typed(address string) (*url.URL, bool) {
	address = strings.TrimSpace(address)
	if len(address) > 5 && strings.EqualFold(address[:5], "feed:") {
		if address = address[5:]; strings.HasPrefix(address, "//") {
			address = "http:" + address
		}
	}
	if !HasScheme(address) {
		address = "https://" + strings.TrimPrefix(address, "//")
	}
	u, err := url.Parse(address)
	if err != nil || !IsWeb(u) || len(u.String()) > MaxAddress || !utf8.ValidString(address) {
		return nil, false
	}
	u.Host, u.Fragment = strings.ToLower(u.Host), ""
	u.RawQuery = strings.ReplaceAll(u.RawQuery, " ", "%20")
	return u, true
}

// HasScheme reports whether a typed address begins with a scheme, as "example.org:8080/?from=https://x" does not.
func HasScheme(address string) bool {
	scheme, rest, found := strings.Cut(address, ":")
	if !found || strings.ContainsAny(scheme, "/.?[") {
		return false
	}
	return rest == "" || rest[0] < '0' || rest[0] > '9'
}
