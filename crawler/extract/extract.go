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

// Limits on a page. The parser adds a third: elements nest at most 512 deep.
const (
	MaxBytes = 10 << 20
	maxTags  = 200_000 // after pruning; the tree costs memory by the tag, not by the byte
)

// ErrTooLarge is wrapped by the error for a page past MaxBytes, or with too many tags or too much text.
var ErrTooLarge = errors.New("the page is too large")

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
		return Page{}, fmt.Errorf("%w: over %d MiB", ErrTooLarge, MaxBytes>>20)
	}
	source, err := decode(body, contentType)
	if err != nil {
		return Page{}, err
	}
	doc, err := parse(source)
	if err != nil {
		return Page{}, err
	}
	meta := readMetadata(doc, cmp.Or(address, &url.URL{}))
	shown := layOut(doc.Get(0))
	title := headline(meta, shown)
	paragraphs, root := shown.body(meta.tag("og:description", "description"))

	page := Page{
		Title:     title,
		Text:      fuller(join(paragraphs), meta),
		Language:  meta.language(),
		SiteName:  meta.siteName(),
		Author:    meta.author(shown),
		Section:   meta.section(),
		Image:     meta.image(),
		Canonical: meta.canonical(),
		Published: published(meta, shown, source),
	}
	if len(page.Text) > news.MaxText {
		return Page{}, fmt.Errorf("%w: over %d MiB of text", ErrTooLarge, news.MaxText>>20)
	}
	page.Kind = kindOfPage(page, meta, shown, root)
	page.Walled = walled(page, meta, shown, root)
	return page, nil
}

// fuller returns the body from the page's JSON-LD when the page shows next to none, as one drawn by scripts does.
func fuller(shown string, m *metadata) string {
	const stub = 300 // bytes
	if len(shown) < stub && !m.locked() {
		if declared := PlainText(m.schema.get("articleBody").Str); len(declared) > 2*len(shown) {
			return declared
		}
	}
	return shown
}

func parse(source []byte) (*goquery.Document, error) {
	pruned := prune(source)
	if bytes.Count(pruned, []byte("<")) > maxTags {
		return nil, fmt.Errorf("%w: over %d tags", ErrTooLarge, maxTags)
	}
	doc, err := goquery.NewDocumentFromReader(bytes.NewReader(pruned))
	if err != nil {
		return nil, fmt.Errorf("the page cannot be parsed: %w", err)
	}
	return doc, nil
}

// decode converts a page to UTF-8, by the HTML standard's rules for finding its encoding.
func decode(body []byte, contentType string) ([]byte, error) {
	encoding, name, _ := charset.DetermineEncoding(body, contentType)
	if name == "utf-8" {
		return bytes.TrimPrefix(body, []byte("\ufeff")), nil // stray bytes are dropped from the little text that is kept, in tidy
	}
	decoded, err := encoding.NewDecoder().Bytes(body)
	if err != nil {
		return nil, fmt.Errorf("decoding the page as %s: %w", name, err)
	}
	return decoded, nil
}
