// Package extract reads the article out of a news page: its headline, body, date and credits.
//
// A page is pruned of everything that cannot be article text, decoded, parsed, and laid out as a list of
// paragraphs. The body is the part of that list where prose is densest. No rule names a site.
package extract

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"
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
	AMP       bool // the page is a stripped-down copy of the one at Canonical
}

// Article extracts the article from an HTML page. contentType is the response's Content-Type header, and
// address is where the page came from; either may be zero.
func Article(body []byte, contentType string, address *url.URL) (Page, error) {
	if len(body) > MaxBytes {
		return Page{}, fmt.Errorf("%w: over %d MiB", ErrTooLarge, MaxBytes>>20)
	}
	pruned, err := pruneAndDecode(body, contentType)
	if err != nil {
		return Page{}, err
	}
	doc, err := parse(pruned)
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
		Published: published(meta, shown, body),
		AMP:       meta.amp,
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

func parse(pruned []byte) (*goquery.Document, error) {
	const doctype = "<!doctype html>" // so that every page is parsed by the same rules
	if bytes.Count(pruned, []byte("<")) > maxTags {
		return nil, fmt.Errorf("%w: over %d tags", ErrTooLarge, maxTags)
	}
	doc, err := goquery.NewDocumentFromReader(io.MultiReader(strings.NewReader(doctype), bytes.NewReader(pruned)))
	if err != nil {
		return nil, fmt.Errorf("the page cannot be parsed: %w", err)
	}
	return doc, nil
}

// pruneAndDecode returns the pruned page in UTF-8. DetermineEncoding reads only the first 1,024 bytes, so it
// is given the page without the scripts and comments that often come before the declaration.
func pruneAndDecode(body []byte, contentType string) ([]byte, error) {
	pruned := prune(body)
	encoding, name, _ := charset.DetermineEncoding(pruned, contentType)
	if name == "utf-8" {
		return bytes.TrimPrefix(pruned, []byte("\ufeff")), nil // stray bytes are dropped from the little text that is kept, in tidy
	}
	decoded, err := encoding.NewDecoder().Bytes(body)
	if err != nil {
		return nil, fmt.Errorf("decoding the page as %s: %w", name, err)
	}
	return prune(decoded), nil // afresh: in UTF-16 and ISO-2022-JP, a byte "<" may be part of a letter
}
