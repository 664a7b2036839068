package crawler

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strings"
	"time"

	"essence/crawler/extract"
	"essence/crawler/internal/plain"
	"essence/internal/news"
	"essence/internal/text"
)

const (
	// fullTextBytes parts a feed's teasers from its whole articles: about 250 words.
	fullTextBytes = 1500
	// zoneSpan is the most by which misreading a zone can move a time.
	zoneSpan = 26 * time.Hour
	// clockSkew is how far ahead of ours a publisher's clock may run before its date counts as false.
	clockSkew = 15 * time.Minute
)

// FromEntry makes an article of what the feed says, for when the page cannot be had.
func FromEntry(entry news.Entry, firstSeen time.Time) Fetched {
	return fromEntry(entry, unwrap(entry.URL), time.Time{}, firstSeen)
}

// FromFailure is FromEntry after a failed Fetch. If redirects had led on to an article's
// address, as an aggregator's do, that site is credited. A sign-in or consent page is not.
func FromFailure(entry news.Entry, err error, firstSeen time.Time) Fetched {
	failure, ok := errors.AsType[*Error](err)
	if !ok || failure.refused() || failure.Reached == "" || strings.Contains(withoutTracking(failure.Reached), "?") {
		return FromEntry(entry, firstSeen)
	}
	slug, elsewhere := slugOf(failure.Reached), news.SiteOf(failure.Reached) != news.SiteOf(entry.URL)
	if isArticle := elsewhere && hasSerial(slug) || Related(entry.Title, slug); !isArticle {
		return FromEntry(entry, firstSeen)
	}
	return fromEntry(entry, failure.Reached, time.Time{}, firstSeen)
}

func fromEntry(entry news.Entry, address string, pageDate, firstSeen time.Time) Fetched {
	article := news.Article{
		URL:       withoutTracking(address),
		Outlet:    news.Outlet{Site: news.SiteOf(address)},
		Title:     ownTitle(entry),
		Text:      entry.Text,
		Language:  text.LanguageCode(entry.Language),
		Published: publication(entry, pageDate, firstSeen),
		Kind:      extract.KindOf(address, entry.Title, entry.Categories),
		Partial:   !isFullText(entry.Text),
		Author:    entry.Author,
		Image:     entry.Image,
	}
	if source, elsewhere := sourceOf(entry, address); elsewhere && address == entry.URL {
		article.Outlet = source
	}
	if entry.SourceName != "" && strings.HasPrefix(entry.Text, article.Title) && len(entry.Text) <= len(entry.Title)+len(" - ") {
		article.Text = "" // an aggregator's description only repeats the headline and the outlet
	}
	return Fetched{Article: article, Addresses: distinct(entry.URL, article.URL)}
}

func isFullText(body string) bool { return len(body) >= fullTextBytes && !trailsOff(body) }

func trailsOff(body string) bool {
	end := strings.TrimRight(body, "]) ")
	return strings.HasSuffix(end, "…") || strings.HasSuffix(end, "...")
}

// merge joins what the feed says with what the page at final says.
func merge(entry news.Entry, page extract.Page, final string, firstSeen time.Time) Fetched {
	if isOpaque(entry, final) {
		return FromEntry(entry, firstSeen)
	}
	page.Title, page.Text = plain.Line(page.Title, plain.MaxTitle), plain.Text(page.Text)
	walled := page.Walled || page.Text == "" || isOffTopic(entry, page)
	if isStray(entry, page, final) || walled && entry.Title != "" && !Related(entry.Title, page.Title) {
		// A consent page or a home page: its address and metadata are not the article's.
		return FromEntry(entry, firstSeen)
	}

	fetched := fromEntry(entry, final, page.Published, firstSeen)
	a := &fetched.Article
	a.Title = headline(a.Title, page)
	a.Outlet = news.Outlet{Site: news.SiteOf(final), Name: plain.Line(page.SiteName, plain.MaxName)}
	a.Language = cmp.Or(text.LanguageCode(page.Language), a.Language)
	a.Kind = cmp.Or(page.Kind, a.Kind)
	a.Author = cmp.Or(plain.Line(page.Author, plain.MaxName), a.Author)
	a.Section = plain.Line(page.Section, plain.MaxName)
	a.Image = cmp.Or(plain.Link(nil, page.Image), a.Image)
	// A page with less than half of what the feed carries has been cut short.
	if !walled && (a.Partial || 2*len(page.Text) > len(a.Text)) {
		a.Text, a.Partial = page.Text, false
	}
	if canonical := plain.Link(nil, page.Canonical); canonical != "" && news.SiteOf(canonical) == a.Outlet.Site && !isHomePage(canonical) {
		fetched.Canonical = withoutTracking(canonical)
		fetched.Addresses = distinct(append(fetched.Addresses, fetched.Canonical)...)
	}
	return fetched
}

// headline prefers the page's, which is the first to show an edit. The known one
// stands if the page only adds its site's name to it, or has none that fits the text.
func headline(known string, page extract.Page) string {
	if known == "" || page.Title == known {
		return page.Title
	}
	if before, after, found := strings.Cut(page.Title, known); found &&
		(hasAnyPrefix(after, " - ", " | ", " – ", " — ", " · ") || strings.HasSuffix(before, " | ")) {
		return known
	}
	if page.Title == page.SiteName || !Related(page.Title, known) && !Related(page.Title, page.Text) {
		return known
	}
	return page.Title
}

// publication is the entry's date, else the page's, else when we first saw the entry, and never later than that.
// The page's time comes first when the entry's zone is in doubt and the page gives a time of day near it.
func publication(entry news.Entry, pageDate, firstSeen time.Time) time.Time {
	dates := []time.Time{entry.Published, pageDate}
	hasClock := !pageDate.Equal(pageDate.Truncate(24 * time.Hour))
	if entry.VagueZone && hasClock && pageDate.Sub(entry.Published).Abs() <= zoneSpan {
		slices.Reverse(dates)
	}
	for _, date := range dates {
		if !date.IsZero() && !date.After(firstSeen) {
			return date.UTC()
		}
		if !date.IsZero() && date.Sub(firstSeen) < clockSkew {
			break
		}
	}
	return firstSeen.UTC()
}

func isHomePage(address string) bool {
	u, err := url.Parse(withoutTracking(address))
	if err != nil {
		return false
	}
	route := strings.Trim(u.Path, "/")
	return u.RawQuery == "" && (route == "" || route == "index.html" || route == "index.php")
}

func distinct(addresses ...string) []string {
	var kept []string
	for _, address := range addresses {
		if !slices.Contains(kept, address) {
			kept = append(kept, address)
		}
	}
	return kept
}
