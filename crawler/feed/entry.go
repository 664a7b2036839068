package feed

import (
	"cmp"
	"html"
	"net/url"
	"regexp"
	"strings"

	"github.com/mmcdole/gofeed"
	"golang.org/x/net/html/atom"

	"essence/crawler/extract"
	"essence/crawler/internal/plain"
	"essence/internal/news"
)

const maxCategories = 20

func entryOf(item *gofeed.Item, base *url.URL) news.Entry {
	entry := news.Entry{URL: linkOf(item, base), Title: headline(item.Title), Image: plain.Link(base, imageOf(item))}
	if len(item.GUID) <= plain.MaxAddress { // cut short, it might equal another
		entry.GUID = plain.Line(item.GUID, plain.MaxAddress)
	}
	entry.Text = bodyText(item.Content)
	if len(item.Description) > len(entry.Text) {
		if teaser := bodyText(item.Description); len(teaser) > len(entry.Text) {
			entry.Text = teaser
		}
	}
	published := cmp.Or(item.Published, extension(item, "dcterms", "issued"), extension(item, "dcterms", "created"), item.Updated)
	entry.Published, entry.VagueZone = parseDate(published)
	entry.Updated, _ = parseDate(item.Updated)
	if entry.Published.IsZero() {
		entry.Published, entry.VagueZone = parseDate(item.Updated)
	}
	if len(item.Authors) > 0 {
		entry.Author = plain.Line(headline(item.Authors[0].Name), plain.MaxName)
	}
	for _, category := range item.Categories[:min(len(item.Categories), maxCategories)] {
		if category = plain.Line(category, plain.MaxName); category != "" {
			entry.Categories = append(entry.Categories, category)
		}
	}
	return entry
}

func bodyText(fragment string) string {
	if fragment == "" {
		return ""
	}
	return plain.Text(extract.PlainText(fragment))
}

func linkOf(item *gofeed.Item, base *url.URL) string {
	candidates := append([]string{extension(item, "feedburner", "origLink"), item.Link}, item.Links...)
	for _, link := range item.Extensions["atom"]["link"] {
		if rel := link.Attrs["rel"]; rel == "" || rel == "alternate" {
			candidates = append(candidates, link.Attrs["href"])
		}
	}
	// Resolving any GUID would turn "4711" into a link.
	if strings.HasPrefix(item.GUID, "http") || strings.HasPrefix(item.GUID, "/") {
		candidates = append(candidates, item.GUID)
	}
	for _, enclosure := range item.Enclosures {
		candidates = append(candidates, enclosure.URL)
	}
	for _, candidate := range candidates {
		if candidate == "" {
			continue
		}
		if link := plain.Link(base, candidate); link != "" {
			return link
		}
	}
	return ""
}

func imageOf(item *gofeed.Item) string {
	if item.Image != nil {
		return item.Image.URL
	}
	for _, enclosure := range item.Enclosures {
		if strings.HasPrefix(enclosure.Type, "image/") {
			return enclosure.URL
		}
	}
	if thumbnails := item.Extensions["media"]["thumbnail"]; len(thumbnails) > 0 {
		return thumbnails[0].Attrs["url"]
	}
	return ""
}

func extension(item *gofeed.Item, namespace, name string) string {
	if values := item.Extensions[namespace][name]; len(values) > 0 {
		return values[0].Value
	}
	return ""
}

var (
	entity = regexp.MustCompile(`&#?\w{1,32};`)
	// Attributes must have values, so that "a <b and c> d" is not a tag.
	tag = regexp.MustCompile(`</?([A-Za-z]\w*)(?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]+))*\s*/?>`)
)

// headline makes plain text of a title. Feeds do not say reliably whether a title is HTML, so only
// the tags that format text are removed, and "x < y" or "the <dialog> element" survive.
func headline(title string) string {
	title = plain.Line(title, 8*plain.MaxTitle)
	for range 2 {
		if strings.Contains(title, "&") {
			title = entity.ReplaceAllStringFunc(title, html.UnescapeString)
		}
	}
	if strings.Contains(title, "<") {
		title = tag.ReplaceAllStringFunc(title, withoutFormatting)
	}
	return plain.Line(title, plain.MaxTitle)
}

func withoutFormatting(element string) string {
	switch atom.Lookup([]byte(strings.ToLower(tag.FindStringSubmatch(element)[1]))) {
	case atom.Br, atom.P, atom.Div, atom.H1, atom.H2, atom.H3, atom.H4:
		return " "
	case atom.A, atom.Abbr, atom.B, atom.Big, atom.Cite, atom.Code, atom.Del, atom.Em, atom.Font, atom.I, atom.Img,
		atom.Ins, atom.Mark, atom.Nobr, atom.Q, atom.S, atom.Script, atom.Small, atom.Span, atom.Strike, atom.Strong,
		atom.Sub, atom.Sup, atom.Tt, atom.U, atom.Wbr:
		return ""
	}
	return element
}
