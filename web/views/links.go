package views

import (
	"net/url"
	"strconv"
	"strings"
	"time"

	"essence/internal/news"
)

// Links makes the site's addresses, each under the base address's path.
type Links struct {
	origin string
	prefix string
}

// NewLinks returns the links of a site at a public address.
func NewLinks(base *url.URL) Links {
	return Links{origin: base.Scheme + "://" + base.Host, prefix: strings.TrimRight(base.EscapedPath(), "/")}
}

// Prefix is the site's sub-path, with no slash at its end. It is empty for a site at the root.
func (l Links) Prefix() string { return l.prefix }

// Path links to a route, such as "/search", with a query of names and values in turn. Empty values are left out.
func (l Links) Path(route string, query ...string) string {
	values := url.Values{}
	for i := 0; i+1 < len(query); i += 2 {
		if query[i+1] != "" {
			values.Add(query[i], query[i+1])
		}
	}
	if len(values) == 0 {
		return l.prefix + route
	}
	return l.prefix + route + "?" + values.Encode()
}

// Absolute completes one of these links for use outside the site.
func (l Links) Absolute(link string) string { return l.origin + link }

// Story links to a story's page.
func (l Links) Story(id news.StoryID) string { return l.prefix + "/story/" + digits(id) }

// Version is the permanent link to one version of a story's summary.
func (l Links) Version(story news.StoryID, version news.SummaryID) string {
	return l.Story(story) + "/version/" + digits(version)
}

// Fact links to a fact on its story's page.
func (l Links) Fact(story news.StoryID, position int) string {
	return l.Story(story) + "#" + factAnchor(position)
}

// Day links to the edition of t's day, in t's time zone.
func (l Links) Day(t time.Time) string { return l.prefix + "/day/" + t.Format(time.DateOnly) }

// Search links to the results for a query.
func (l Links) Search(query string) string { return l.Path("/search", "q", query) }

func factAnchor(position int) string { return "fact-" + digits(position+1) }

func digits[N ~int | ~int64](n N) string { return strconv.FormatInt(int64(n), 10) }

// Passage links to a quotation in its original, with a text fragment that makes browsers scroll to it.
// The fragment names the first and last words only, as the quotation may have been shortened between them.
func Passage(address, quote string) string {
	const edge = 4 // words
	address, _, _ = strings.Cut(address, "#")
	words := strings.Fields(strings.Trim(quote, ".… "))
	switch {
	case len(words) == 0:
		return address
	case len(words) <= 2*edge:
		return address + "#:~:text=" + fragmentText(words)
	}
	return address + "#:~:text=" + fragmentText(words[:edge]) + "," + fragmentText(words[len(words)-edge:])
}

// fragmentEscaper also escapes the hyphen, which has a meaning in a text fragment.
var fragmentEscaper = strings.NewReplacer("+", "%20", "-", "%2D")

func fragmentText(words []string) string {
	return fragmentEscaper.Replace(url.QueryEscape(strings.Join(words, " ")))
}
