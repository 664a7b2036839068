package opml

import (
	"fmt"
	"net/url"
	"strings"
	"unicode"

	"essence/crawler/internal/plain"
	"essence/internal/news"
)

// readList reads one address a line. Other columns, comments after "#" and headings above the first
// address are passed over. Any later line without an address is an error, so that a typo loses no feed.
func readList(list string) ([]news.Feed, error) {
	// The addresses in a web page or in JSON, such as an export of articles, are not feeds.
	if start := strings.TrimSpace(list); strings.HasPrefix(start, "<") || strings.HasPrefix(start, "{") {
		return nil, ErrNoFeeds
	}
	var feeds []news.Feed
	separator := "" // of columns, as the last heading shows
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(list), "\n") {
		quoted := strings.HasPrefix(line, `"`)
		if line = strings.TrimFunc(line, isPadding); line == "" || line[0] == '#' {
			continue
		}
		if address := addressIn(line, separator, quoted); address != nil {
			feeds = append(feeds, news.Feed{URL: address.String()})
		} else if len(feeds) > 0 || strings.Contains(line, "://") {
			// The line is not quoted: it may hold a password.
			return nil, fmt.Errorf("line %d has no http or https address; correct it, or begin it with #", i+1)
		} else if separator = ""; strings.ContainsAny(line, ",;|") {
			separator = string(line[strings.IndexAny(line, ",;|")])
		}
	}
	if len(feeds) == 0 {
		return nil, ErrNoFeeds
	}
	return feeds, nil
}

func isPadding(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || strings.ContainsRune(",;\"'\uFEFF\u200B", r)
}

// addressIn prefers a column with a scheme, since the name beside it may be "Example.org".
func addressIn(line, separator string, quoted bool) *url.URL {
	if before, _, found := strings.Cut(line, "://"); found {
		// Commas and semicolons are legal in an address, so one ends it only if the same one came before it or parts the headings.
		start := strings.LastIndexAny(before, ",;|\t \"'<(") + 1
		ends := "\t \">" + line[max(0, start-1):start]
		if start == 0 && !quoted {
			ends += separator
		}
		column := line[start:]
		if end := strings.IndexAny(column, strings.Replace(ends, "(", ")", 1)); end >= 0 {
			column = column[:end]
		}
		address, _ := plain.Typed(strings.TrimRight(column, ",;"))
		return address
	}
	if address, ok := plain.Typed(line); ok && address.User == nil && !strings.ContainsFunc(line, unicode.IsSpace) &&
		strings.ContainsAny(strings.Trim(address.Host, "."), ".:") && !strings.ContainsAny(address.Host, ",;") {
		return address
	}
	return nil
}
