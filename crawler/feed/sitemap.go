package feed

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"net/url"

	"essence/crawler/internal/plain"
	"essence/internal/news"
)

// SitemapIndexError says that a document lists sitemaps, not articles.
type SitemapIndexError struct{ Sitemaps []string }

func (*SitemapIndexError) Error() string {
	return "this is an index of sitemaps; follow the news sitemap that it lists"
}

// sitemap is the sitemaps.org format with Google's news and image extensions.
type sitemap struct {
	Sitemaps []string `xml:"sitemap>loc"`
	Pages    []struct {
		Address   string   `xml:"loc"`
		Modified  string   `xml:"lastmod"`
		Title     string   `xml:"news>title"`
		Published string   `xml:"news>publication_date"`
		Outlet    string   `xml:"news>publication>name"`
		Language  string   `xml:"news>publication>language"`
		Images    []string `xml:"image>loc"`
	} `xml:"url"`
}

func decodeSitemap(document []byte) (sitemap, error) {
	decoder := xml.NewDecoder(bytes.NewReader(document))
	decoder.Strict = false
	var s sitemap
	if err := decoder.Decode(&s); err != nil {
		return sitemap{}, damaged(err)
	}
	return s, nil
}

// parseSitemap keeps only the news entries: a plain sitemap lists a site's whole past.
func parseSitemap(document []byte, base *url.URL) (Feed, error) {
	s, err := decodeSitemap(document)
	if err != nil {
		return Feed{}, err
	}
	var feed Feed
	for _, page := range s.Pages {
		entry := news.Entry{
			URL:      plain.Link(base, page.Address),
			Title:    headline(page.Title),
			Language: plain.Line(page.Language, plain.MaxName),
		}
		if entry.URL == "" || page.Title == "" && page.Published == "" {
			continue
		}
		entry.Published, entry.VagueZone = parseDate(page.Published)
		entry.Updated, _ = parseDate(page.Modified)
		if len(page.Images) > 0 {
			entry.Image = plain.Link(base, page.Images[0])
		}
		feed.Title = cmp.Or(feed.Title, headline(page.Outlet))
		feed.Entries = append(feed.Entries, entry)
	}
	if len(feed.Entries) == 0 && len(s.Pages) > 0 {
		return Feed{}, errors.New("this sitemap has no news entries")
	}
	return feed, nil
}

func parseSitemapIndex(document []byte, base *url.URL) error {
	s, err := decodeSitemap(document)
	if err != nil {
		return err
	}
	index := new(SitemapIndexError)
	for _, address := range s.Sitemaps {
		if link := plain.Link(base, address); link != "" {
			index.Sitemaps = append(index.Sitemaps, link)
		}
	}
	return index
}
