// Package opml reads and writes lists of feeds.
package opml

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"essence/crawler/internal/plain"
	"essence/crawler/internal/xmltext"
	"essence/internal/news"
)

// Limits on one list.
const (
	MaxBytes = 16 << 20
	MaxDepth = 200 // of nested folders
)

// pageType marks the outline of a section page, which other readers have no word for.
const pageType = "page"

// ErrNoFeeds is returned for a document that lists nothing and is not OPML.
var ErrNoFeeds = errors.New("no feeds found: expected OPML, or one address a line")

// Read returns the feeds of an OPML file, well-formed or not, or of a list with one address a line.
// Each address comes once. A feed's outermost folder is its section.
func Read(r io.Reader) ([]news.Feed, error) {
	body, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(body) > MaxBytes {
		return nil, fmt.Errorf("the list is larger than %d MB", MaxBytes>>20)
	}
	document, err := xmltext.Decode(body, "")
	if err != nil {
		return nil, err
	}
	var feeds []news.Feed
	if Is(document) {
		feeds, err = readOutlines(document)
	} else {
		feeds, err = readList(string(document))
	}
	return distinct(feeds), err
}

var opmlTag = regexp.MustCompile(`(?i)<(opml|outline)[\s>]`)

// Is reports whether a document in an ASCII-compatible encoding is OPML.
func Is(document []byte) bool { return opmlTag.Match(document) }

// An attribute's value ends at the quote before the next attribute or the end of the tag, because
// exporters leave quotes and whole HTML tags unescaped in titles and descriptions.
var (
	outlineTag = regexp.MustCompile(`(?i)</?outline\b`)
	comment    = regexp.MustCompile(`(?s)<!--.*?-->`)
	attribute  = regexp.MustCompile(`(?i)\s(text|title|xmlurl|type|category)\s*=\s*(["']?)`)
	valueEnd   = map[string]*regexp.Regexp{
		`"`: regexp.MustCompile(`"(\s*[\w:]+\s*=\s*["']|\s*/?>|\s*$)`),
		`'`: regexp.MustCompile(`'(\s*[\w:]+\s*=\s*["']|\s*/?>|\s*$)`),
		``:  regexp.MustCompile(`\s|/?>`),
	}
	entity = regexp.MustCompile(`&#?\w{1,32};`) // with its semicolon, unlike the "&copy=1" of an address
)

func readOutlines(document []byte) ([]news.Feed, error) {
	document = comment.ReplaceAll(document, nil)
	var feeds []news.Feed
	var folders []string // of the open outlines; "" for one that is a feed
	tags := outlineTag.FindAllIndex(document, -1)
	for i, tag := range tags {
		if document[tag[0]+1] == '/' {
			folders = folders[:max(0, len(folders)-1)]
			continue
		}
		end, closedNext := len(document), false
		if i+1 < len(tags) {
			end, closedNext = tags[i+1][0], document[tags[i+1][0]+1] == '/'
		}
		outline := bytes.TrimRight(document[tag[1]:end], " \t\r\n")
		values := attributes(outline)
		name := plain.Line(cmp.Or(values["text"], values["title"]), plain.MaxName)
		address, isFeed := plain.Typed(values["xmlurl"])
		if isFeed {
			category, _, _ := strings.Cut(values["category"], ",")
			section := cmp.Or(cmp.Or(folders...), plain.Line(strings.Trim(category, "/"), plain.MaxName))
			feeds = append(feeds, news.Feed{URL: address.String(), Title: name, Section: section, IsPage: values["type"] == pageType})
			name = ""
		}
		if !bytes.HasSuffix(outline, []byte("/>")) && (!isFeed || closedNext) {
			if folders = append(folders, name); len(folders) > MaxDepth {
				return nil, fmt.Errorf("the list nests folders more than %d deep", MaxDepth)
			}
		}
	}
	return feeds, nil
}

func attributes(outline []byte) map[string]string {
	values := map[string]string{}
	for {
		m := attribute.FindSubmatchIndex(outline)
		if m == nil {
			return values
		}
		name, ending := strings.ToLower(string(outline[m[2]:m[3]])), valueEnd[string(outline[m[4]:m[5]])]
		outline = outline[m[1]:]
		end := ending.FindIndex(outline)
		if end == nil {
			return values
		}
		values[name] = cmp.Or(values[name], entity.ReplaceAllStringFunc(string(outline[:end[0]]), html.UnescapeString))
		outline = outline[end[0]:]
	}
}

func distinct(feeds []news.Feed) []news.Feed {
	var kept []news.Feed
	seen := make(map[string]bool, len(feeds))
	for _, feed := range feeds {
		if !seen[feed.URL] {
			seen[feed.URL] = true
			kept = append(kept, feed)
		}
	}
	return kept
}
