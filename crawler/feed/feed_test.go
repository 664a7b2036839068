package feed

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"essence/crawler/internal/plain"
	"essence/internal/news"
)

// Every outlet and headline in these tests is fictional.

var base = &url.URL{Scheme: "https", Host: "gazette.example", Path: "/feeds/all.xml", User: url.UserPassword("me", "secret")}

func rssOf(items ...string) string {
	return `<rss version="2.0"><channel><title>Gazette</title><item>` + strings.Join(items, "</item><item>") + `</item></channel></rss>`
}

func item(title string) string {
	return "<title>" + title + "</title><link>https://gazette.example/a</link>"
}

func parse(t *testing.T, document string) []news.Entry {
	t.Helper()
	feed, err := Parse([]byte(document), "", base)
	if err != nil {
		t.Fatal(err)
	}
	return feed.Entries
}

func each(entries []news.Entry, field func(news.Entry) string) []string {
	var values []string
	for _, entry := range entries {
		values = append(values, field(entry))
	}
	return values
}

func titles(entries []news.Entry) []string {
	return each(entries, func(e news.Entry) string { return e.Title })
}

func links(entries []news.Entry) []string {
	return each(entries, func(e news.Entry) string { return e.URL })
}

var formats = map[string]string{
	"RSS 2.0": rssOf(item("Bridge shut") + "<pubDate>Thu, 16 Apr 2026 12:00:00 +0200</pubDate><description>&lt;p>For a week.</description>"),
	"RSS 1.0": `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/">
		<channel><title>Gazette</title></channel><item>` + item("Bridge shut") + `<dc:date>2026-04-16T10:00Z</dc:date><description>For a week.</description></item></rdf:RDF>`,
	"Atom": `<feed xmlns="http://www.w3.org/2005/Atom"><title>Gazette</title><entry><title>Bridge shut</title><link href="/a"/>
		<updated>2026-04-16T10:00:00Z</updated><content type="xhtml"><div><p>For a week.</p></div></content></entry></feed>`,
	"JSON Feed": `{"version":"https://jsonfeed.org/version/1.1","title":"Gazette","authors":[null],"items":[null,
		{"id":7,"url":"/a","title":"Bridge shut","content_text":"For a week.","date_published":"2026-04-16T10:00:00Z","authors":[null]}]}`,
	"sitemap": `<urlset xmlns:news="http://www.google.com/schemas/sitemap-news/0.9"><url><loc>https://gazette.example/about</loc></url>
		<url><loc>https://gazette.example/a</loc><news:news><news:publication><news:name>Gazette</news:name></news:publication>
		<news:publication_date>2026-04-16T10:00:00Z</news:publication_date><news:title>Bridge shut</news:title></news:news></url></urlset>`,
}

func TestEveryFormatGivesTheSameEntry(t *testing.T) {
	for name, document := range formats {
		t.Run(name, func(t *testing.T) {
			feed, err := Parse([]byte(document), "", base)
			if err != nil || feed.Title != "Gazette" || len(feed.Entries) != 1 {
				t.Fatalf("got %+v, %v", feed, err)
			}
			e := feed.Entries[0]
			if e.Title != "Bridge shut" || e.URL != "https://gazette.example/a" || e.Published.Format(time.RFC3339) != "2026-04-16T10:00:00Z" ||
				name != "sitemap" && e.Text != "For a week." {
				t.Errorf("got %+v", e)
			}
		})
	}
}

func TestEncodingsAreDecodedOnce(t *testing.T) {
	padding := "<!--" + strings.Repeat(" ", 2000) + "-->"
	declared := func(label string) string { return `<?xml version="1.0" encoding="` + label + `"?>` }
	for _, c := range []struct{ encoding, prolog, contentType, title string }{
		{"koi8-r", declared("KOI8-R"), "text/xml; charset=koi8-r", "Мост закрыт"},
		{"shift_jis", declared("Shift_JIS"), "text/xml; charset=iso-8859-1", "橋が閉鎖"},
		{"windows-1251", "", "text/xml; charset=windows-1251", "Мост закрыт"},
		{"iso-8859-1", padding, "", "Ponte fechada até março"},
		{"utf-8", padding, "", "Ponte fechada até março"},
		{"utf-8", declared("utf-16"), "", "Brücke gesperrt"},
		{"utf-16le", "\uFEFF" + declared("UTF-16"), "", "Brücke gesperrt"},
		{"utf-8", "\uFEFF" + declared("iso-8859-1"), "", "Brücke gesperrt"},
	} {
		encoding, _ := charset.Lookup(c.encoding)
		document, err := encoding.NewEncoder().String(c.prolog + rssOf(item(c.title)))
		if err != nil {
			t.Fatal(err)
		}
		feed, err := Parse([]byte(document), c.contentType, nil)
		if err != nil || !slices.Equal(titles(feed.Entries), []string{c.title}) {
			t.Errorf("%s after %.40q: got %q, %v", c.encoding, c.prolog, titles(feed.Entries), err)
		}
	}
}

func TestDamageCostsNoGoodItem(t *testing.T) {
	whole := rssOf(item("One"), item("Two"), item("Three"))
	within := func(flaw string) string {
		return rssOf(item("One")+"<description>a "+flaw+" b</description>", item("Two"))
	}
	for name, document := range map[string]string{
		"forbidden reference": within("&#8; &#x0; &#xFFFF;"),
		"stray bytes":         `<?xml version="1.1" encoding="utf-8"?>` + within("\xff \x00 \uFFFE"),
		"bare marks":          within("< 5 & <3 ]]> &nbsp; <a href=/x>"),
		"unbalanced HTML":     within("</div><p>open" + strings.Repeat("<br>", 2*MaxDepth)),
		"warnings around it":  "<br /><b>Warning</b>: oops\n" + within("<!-- a -- b -->") + "<p>cached",
		"cut off in an item":  whole[:strings.Index(whole, "Three")+2],
		"cut off in a tag":    whole[:strings.LastIndex(whole, "<item>")+3],
		"JSON cut off":        `{"title":"G","items":[{"url":"/1","title":"One"},{"title":[]},{"url":"/2","title":"Two"},{"url":"/3","ti`,
	} {
		t.Run(name, func(t *testing.T) {
			if got := titles(parse(t, document)); !slices.Equal(got, []string{"One", "Two"}) {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestTitlesArePlainText(t *testing.T) {
	for written, want := range map[string]string{
		"&lt;b&gt;Bridge&lt;/b&gt; shut":                    "Bridge shut",
		`<![CDATA[<a href="/x">Bridge</a><br/>shut]]>`:      "Bridge shut",
		"Mayor&amp;#8217;s Q&amp;amp;A":                     "Mayor’s Q&A",
		"Rates &lt; 2% &amp; x&lt;y":                        "Rates < 2% & x<y",
		"Rates < 2%":                                        "Rates < 2%",
		"The &lt;dialog&gt; tag, a &lt;b and c&gt; d &not2": "The <dialog> tag, a <b and c> d &not2",
		"Two\n  lines&#x9b;":                                "Two lines›",
	} {
		if got := parse(t, rssOf(item(written)))[0].Title; got != want {
			t.Errorf("%s: got %q, want %q", written, got, want)
		}
	}
}

func TestLinksAreResolvedAndOnlyWebOnesKept(t *testing.T) {
	got := links(parse(t, rssOf(
		"<link>../a?id=1&copy=2</link>", "<link>//other.example/b</link>", "<guid>https://gazette.example/c</guid>",
		"<link>javascript:alert(1)</link>", "<link>file:///notes</link>", "<guid>4711</guid>",
		"<link>https://you:pw@gazette.example/up-5%-today</link>", "<link>/"+strings.Repeat("x", plain.MaxAddress)+"</link>",
	)))
	want := []string{
		"https://gazette.example/a?id=1&copy=2", "https://other.example/b", "https://gazette.example/c", "https://gazette.example/up-5%25-today",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSharedGUIDsIdentifyNothing(t *testing.T) {
	entries := parse(t, rssOf("<link>/1</link><guid>x</guid>", "<link>/2</link><guid>x</guid>", "<link>/3</link>", "<link>/4</link><guid>y</guid>"))
	if got := each(entries, func(e news.Entry) string { return e.GUID }); !slices.Equal(got, []string{"", "", "", "y"}) {
		t.Errorf("got %q", got)
	}
}

func TestWhatIsNotAFeedIsNamed(t *testing.T) {
	for document, want := range map[string]error{
		"<!DOCTYPE html><html><feed>": ErrWebPage, "<div>Sign in</div>": ErrWebPage, " \n": ErrEmpty,
		`{"error":"no"}`: ErrNotFeed, "<opml><head></head><body/></opml>": ErrNotFeed,
	} {
		if _, err := Parse([]byte(document), "", nil); !errors.Is(err, want) {
			t.Errorf("%q: got %v, want %v", document, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	for want, document := range map[string]string{
		"200 deep": rssOf(strings.Repeat("<x:y>", 100_000)),
		"16 MB":    strings.Repeat(" ", MaxBytes+1),
		"cut off":  "<rss><channel><item><title>On",
	} {
		if _, err := Parse([]byte(document), "", nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	items := make([]string, MaxEntries+1)
	for i := range items {
		items[i] = fmt.Sprintf("<link>/%d</link><pubDate>%s</pubDate>", i, time.Unix(int64(1e9+i), 0).Format(time.RFC1123Z))
	}
	if got := parse(t, rssOf(items...)); len(got) != MaxEntries || got[0].URL != "https://gazette.example/1" {
		t.Errorf("kept %d entries from %s, want all but the oldest", len(got), got[0].URL)
	}
}

const sectionPage = `<html><title>World</title><link rel="alternate" type="application/rss+xml" href="/comments/feed">
	<link rel="alternate" type="application/atom+xml" href="/world.atom"><nav><a href="/sport">All of the sport news</a></nav>
	<a href="/a"><img></a><a href="/a#top"><h3>Bridge shut after lorry strike</h3><p>A teaser.</p></a><a href="/weather">Weather</a>
	<a href="/tag/roads">More news about our roads</a><a href="https://other.example/b">Ferry fares to rise in May</a>`

func TestSectionPageListsItsOwnHeadlines(t *testing.T) {
	page, err := ParsePage([]byte(sectionPage), "", base)
	if err != nil {
		t.Fatal(err)
	}
	if got := titles(page.Section().Entries); !slices.Equal(got, []string{"Bridge shut after lorry strike"}) {
		t.Errorf("headlines: %q", got)
	}
	if !slices.Equal(page.Feeds, []string{"https://gazette.example/world.atom"}) || !slices.Contains(links(page.Links), "https://other.example/b") {
		t.Errorf("got %+v", page)
	}
}

func FuzzParse(f *testing.F) {
	for _, document := range formats {
		f.Add([]byte(document))
	}
	f.Add([]byte(sectionPage))
	f.Fuzz(func(t *testing.T, document []byte) {
		feed, _ := Parse(document, "", base)
		page, _ := ParsePage(document, "", base)
		for _, e := range append(feed.Entries, page.Links...) {
			all := strings.Join(append(e.Categories, e.URL, e.GUID, e.Title, e.Text, e.Author, e.Image, e.Language, e.SourceName), " ")
			if !utf8.ValidString(all) || strings.ContainsRune(all, 0) || !strings.HasPrefix(e.URL, "http") || len(e.Title) > plain.MaxTitle {
				t.Errorf("unfit to store: %+v", e)
			}
		}
	})
}

func FuzzOneItemNeverFailsItsFeed(f *testing.F) {
	f.Add("<title>a < b &#8;</title><p class=x><![CDATA[x]]>")
	f.Fuzz(func(t *testing.T, flaw string) {
		feed, err := Parse([]byte(rssOf(item("One"), flaw)), "text/xml; charset=utf-8", base)
		if strings.Count(flaw, "<") < MaxDepth/2 && !strings.Contains(flaw, "\uFEFF") && utf8.ValidString(flaw) && (err != nil || len(feed.Entries) == 0) {
			t.Errorf("lost the good item: %v", err)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	one := item("Bridge shut after lorry strike") + "<pubDate>Thu, 16 Apr 2026 12:00:00 +0200</pubDate><description>" + strings.Repeat("For a week. ", 14) + "</description>"
	for _, n := range []int{50, 500} {
		document := []byte(rssOf(slices.Repeat([]string{one}, n)...))
		b.Run(fmt.Sprint(n, " items"), func(b *testing.B) {
			for b.Loop() {
				if _, err := Parse(document, "", base); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
