package extract

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"essence/internal/text"
)

// metadata is what a page declares about itself for machines.
type metadata struct {
	address, base *url.URL
	tags          map[string]string // the first content of each meta element, by its name in lower case
	title         string
	lang          string
	link          string // rel=canonical
	amp           bool
	schema        schema
}

func readMetadata(doc *goquery.Document, address *url.URL) *metadata {
	m := &metadata{address: address, base: address, tags: map[string]string{}}
	for _, s := range doc.Find("meta, link, script, title, base, html").EachIter() {
		switch n := s.Get(0); n.DataAtom {
		case atom.Meta:
			m.addTag(n)
		case atom.Link:
			if strings.EqualFold(attr(n, "rel"), "canonical") {
				m.link = cmp.Or(m.link, attr(n, "href"))
			}
		case atom.Script:
			m.schema.read(s.Text())
		case atom.Title:
			if m.title == "" {
				m.title = unescape(s.Text())
			}
		case atom.Base:
			if base, err := address.Parse(attr(n, "href")); err == nil && m.base == address {
				m.base = base
			}
		case atom.Html:
			m.lang = s.AttrOr("lang", attr(n, "xml:lang"))
			m.amp = slices.ContainsFunc(n.Attr, func(a html.Attribute) bool { return marksAMP(a.Key) })
		}
	}
	return m
}

func marksAMP(htmlAttribute string) bool { return htmlAttribute == "amp" || htmlAttribute == "⚡" }

func (m *metadata) addTag(n *html.Node) {
	content := attr(n, "content")
	for _, a := range n.Attr {
		switch a.Key {
		case "name", "property", "itemprop", "http-equiv":
			if name := strings.ToLower(a.Val); m.tags[name] == "" {
				m.tags[name] = content
			}
		}
	}
}

// tag returns the text of the first of the named meta elements that has any.
func (m *metadata) tag(names ...string) string {
	for _, name := range names {
		if content := unescape(m.tags[name]); content != "" {
			return content
		}
	}
	return ""
}

// unescape tidies a metadata value. Publishing systems often escape those once more than they should.
func unescape(s string) string { return tidy(html.UnescapeString(s)) }

func (m *metadata) language() string {
	for _, tag := range []string{m.lang, m.tag("content-language"), m.tag("og:locale"), m.schema.text("inLanguage"), m.tag("dc.language")} {
		if code := text.LanguageCode(tag); code != "" {
			return code
		}
	}
	return ""
}

func (m *metadata) declaresArticle() bool {
	return m.schema.article.Exists() || m.tag("og:type") == "article"
}

// locked reports whether the page says that its article is for subscribers.
func (m *metadata) locked() bool {
	return strings.EqualFold(m.schema.text("isAccessibleForFree"), "false") || m.tag("article:content_tier") == "locked"
}

func (m *metadata) siteName() string {
	return firstName(m.tag("og:site_name"), m.schema.text("publisher"), m.schema.site, m.tag("application-name"))
}

func (m *metadata) section() string {
	return firstName(m.tag("article:section"), m.schema.text("articleSection"), m.tag("parsely-section", "section"))
}

func (m *metadata) author(shown *layout) string {
	name := firstName(strings.Join(m.schema.texts("author"), ", "),
		m.tag("author"), m.tag("article:author"), m.tag("parsely-author", "dc.creator", "byl"), shown.byline())
	for _, opening := range []string{"By ", "by ", "BY ", "Posted by ", "Written by ", bylineOpenings[m.language()]} {
		name = strings.TrimPrefix(name, opening)
	}
	return strings.Trim(name, " ,|-–")
}

// bylineOpenings mean "by" in one language, and may begin a name in another.
var bylineOpenings = map[string]string{"de": "Von ", "es": "Por ", "fr": "Par ", "nl": "Door ", "no": "Av ", "pt": "Por ", "sv": "Av "}

// byline returns the first text labelled as an author's name soon after the headline.
func (l *layout) byline() string {
	const reach = 10 // blocks
	for _, m := range l.marks {
		if m.hints&bylineHint != 0 && l.titleAt <= m.at && m.at <= l.titleAt+reach {
			if name := m.text(); name != "" && len(name) < 60 && !strings.ContainsAny(name, "0123456789") {
				return name
			}
		}
	}
	return ""
}

// text returns the start of a marked element's text.
func (m mark) text() string {
	const maxBytes, maxNodes = 200, 40 // a wrapper of the whole page may be marked, at every level
	var line []byte
	nodes := 0
	for n := range m.node.Descendants() {
		if nodes++; nodes > maxNodes || len(line) > maxBytes {
			break
		}
		if n.Type == html.TextNode {
			line = appendTidy(appendTidy(line, n.Data[:min(len(n.Data), 4*maxBytes)]), " ")
		}
	}
	return strings.TrimSpace(string(line))
}

// firstName returns the first candidate that is a name, not an address, a handle or a whole text.
func firstName(candidates ...string) string {
	const maxBytes = 200
	for _, name := range candidates {
		if name != "" && len(name) <= maxBytes && !strings.Contains(name, "://") && name[0] != '@' {
			return name
		}
	}
	return ""
}

func (m *metadata) image() string {
	return m.firstAddress(m.tags["og:image"], m.tags["og:image:url"], m.tags["twitter:image"], m.tags["twitter:image:src"], m.schema.image())
}

func (m *metadata) canonical() string { return m.firstAddress(m.link, m.tags["og:url"]) }

// firstAddress returns the first reference that resolves to a web address.
func (m *metadata) firstAddress(references ...string) string {
	const maxBytes = 2048
	for _, reference := range references {
		if reference = tidy(reference); reference == "" || len(reference) > maxBytes {
			continue
		}
		if u, err := m.base.Parse(reference); err == nil && u.Host != "" && (u.Scheme == "http" || u.Scheme == "https") {
			return u.String()
		}
	}
	return ""
}
