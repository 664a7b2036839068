// Package extract reads the article out of a news page: its headline, body, date and credits.
//
// A page is decoded, pruned of everything that cannot be article text, parsed, and laid out as a list of
// paragraphs. The body is the part of that list where prose is densest. No rule names a site.
package extract

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html/charset"

	"essence/internal/news"
)

// MaxBytes is the size of the largest page that Article reads.
const MaxBytes = 10 << 20

// ErrTooLarge is returned for a page of more than MaxBytes.
var ErrTooLarge = errors.New("the page is larger than 10 MiB")

// Page is what a web page says about its article. A field that the page does not give is zero.
type Page struct {
	Title     string
	Text      string // plain text, with a blank line between paragraphs
	Language  string // as declared, reduced to an ISO 639 code in lower case
	SiteName  string
	Author    string
	Section   string
	Image     string    // absolute http or https address of the lead picture
	Canonical string    // absolute http or https address, as claimed: the caller decides whether to trust it
	Published time.Time // with the page's own offset; in UTC when it gives none, and midnight for a bare day
	Kind      news.Kind
	Walled    bool // Text is a consent wall, a paywall teaser or a bot challenge, not the article
}

// Article extracts the article from an HTML page. contentType is the response's Content-Type header, and
// address is where the page came from; either may be zero.
func Article(body []byte, contentType string, address *url.URL) (Page, error) {
	if len(body) > MaxBytes {
		return Page{}, ErrTooLarge
	}
	source, err := decode(body, contentType)
	if err != nil {
		return Page{}, err
	}
	doc, err := goquery.NewDocumentFromReader(bytes.NewReader(prune(source)))
	if err != nil {
		return Page{}, fmt.Errorf("parsing the page: %w", err)
	}
	meta := readMetadata(doc, cmp.Or(address, &url.URL{}))
	page := layOut(doc.Get(0))
	title, titleAt := headline(meta, page)
	paragraphs := page.body(title, titleAt)

	result := Page{
		Title:     title,
		Text:      join(paragraphs),
		Language:  meta.language(),
		SiteName:  meta.siteName(),
		Author:    meta.author(page, titleAt),
		Section:   meta.section(),
		Image:     meta.image(),
		Canonical: meta.canonical(),
		Published: published(meta, page, titleAt, source),
	}
	result.Kind = kindOfPage(result, meta, page)
	result.Walled = walled(result, meta, page)
	return result, nil
}

// decode converts a page to UTF-8, by the HTML standard's rules for finding its encoding.
func decode(body []byte, contentType string) ([]byte, error) {
	encoding, name, _ := charset.DetermineEncoding(body, contentType)
	if name == "utf-8" {
		return body, nil // stray bytes are dropped from the little text that is kept, in tidy
	}
	decoded, err := encoding.NewDecoder().Bytes(body)
	if err != nil {
		return nil, fmt.Errorf("decoding the page as %s: %w", name, err)
	}
	return decoded, nil
}
