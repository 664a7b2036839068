package feed

import (
	"bytes"
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html/charset"

	"essence/crawler/internal/plain"
	"essence/internal/news"
)

// MaxLinks is how many links are read from one web page.
const MaxLinks = 500

// Page is where a web page leads.
type Page struct {
	Title string
	Feeds []string     // those it advertises, in its order, without feeds of comments
	Links []news.Entry // those that may be articles, on any site, with their text as the title

	site string
}

// ParsePage reads the links of the web page at address.
func ParsePage(body []byte, contentType string, address *url.URL) (Page, error) {
	decoded, err := charset.NewReader(bytes.NewReader(body), contentType)
	if err != nil {
		return Page{}, ErrEmpty // a reader of bytes fails in no other way
	}
	document, err := goquery.NewDocumentFromReader(decoded)
	if err != nil {
		return Page{}, fmt.Errorf("read the page: %w", err)
	}
	base := address
	if declared, err := address.Parse(document.Find("base[href]").AttrOr("href", "")); err == nil {
		base = declared
	}
	return Page{
		Title: headline(document.Find("title").First().Text()),
		Feeds: advertisedFeeds(document, base),
		Links: articleLinks(document, base, plain.Link(nil, address.String())),
		site:  news.SiteOf(address.String()),
	}, nil
}

// Section reads the page as a section front: a feed of the headlines that link to its own site.
func (p Page) Section() Feed {
	feed := Feed{Title: p.Title}
	for _, link := range p.Links {
		if news.SiteOf(link.URL) == p.site && readsAsHeadline(link.Title) {
			feed.Entries = append(feed.Entries, link)
		}
	}
	return feed
}

var feedTypes = []string{"application/rss+xml", "application/atom+xml", "application/rdf+xml", "application/feed+json"}

func advertisedFeeds(document *goquery.Document, base *url.URL) []string {
	var feeds []string
	for _, s := range document.Find("link[href], a[href]").EachIter() {
		link := plain.Link(base, s.AttrOr("href", ""))
		name := strings.ToLower(path.Base(link))
		declared := slices.Contains(feedTypes, strings.ToLower(s.AttrOr("type", "")))
		named := s.Is("a") && news.SiteOf(link) == news.SiteOf(base.String()) &&
			(name == "feed" || name == "rss" || name == "rss.xml" || path.Ext(name) == ".rss" || path.Ext(name) == ".atom")
		comments := strings.Contains(strings.ToLower(link+s.AttrOr("title", "")), "comments")
		if link != "" && (declared || named) && !comments && len(feeds) < MaxLinks && !slices.Contains(feeds, link) {
			feeds = append(feeds, link)
		}
	}
	return feeds
}

func articleLinks(document *goquery.Document, base *url.URL, self string) []news.Entry {
	document.Find("nav, footer, body > header, script, style, [role=navigation], [role=banner], [role=contentinfo]").Remove()
	var links []news.Entry
	place := map[string]int{}
	for _, a := range document.Find("a[href]").EachIter() {
		link, _, _ := strings.Cut(plain.Link(base, a.AttrOr("href", "")), "#")
		if link == self || !mayBeArticle(link) {
			continue
		}
		title := plain.Line(cmp.Or(a.Find("h1, h2, h3, h4").First().Text(), a.Text()), plain.MaxTitle)
		if i, seen := place[link]; !seen && len(links) < MaxLinks {
			place[link] = len(links)
			links = append(links, news.Entry{URL: link, Title: title})
		} else if seen && !readsAsHeadline(links[i].Title) && len(title) > len(links[i].Title) {
			links[i].Title = title // the picture was linked before the headline
		}
	}
	return links
}

var (
	listingFolders = []string{
		"about", "account", "author", "authors", "category", "contact", "login", "newsletter", "newsletters", "page",
		"privacy", "profile", "search", "share", "signin", "subscribe", "tag", "tags", "terms", "topic", "topics",
	}
	fileExtensions = []string{".atom", ".gif", ".jpeg", ".jpg", ".mp3", ".mp4", ".pdf", ".png", ".rss", ".webp", ".xml", ".zip"}
)

func mayBeArticle(link string) bool {
	u, err := url.Parse(link)
	if err != nil || strings.Trim(u.Path, "/") == "" && u.RawQuery == "" {
		return false
	}
	route := strings.ToLower(u.Path)
	return !slices.Contains(fileExtensions, path.Ext(route)) &&
		!slices.ContainsFunc(strings.Split(route, "/"), func(folder string) bool { return slices.Contains(listingFolders, folder) })
}

// readsAsHeadline tells a headline from a menu item: four words, or ten letters of a script without spaces.
func readsAsHeadline(title string) bool {
	unspaced := 0
	for _, r := range title {
		if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
			unspaced++
		}
	}
	return strings.Count(title, " ") >= 3 || unspaced >= 10
}
