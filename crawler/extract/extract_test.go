package extract

import (
	"errors"
	"net/url"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	utf "golang.org/x/text/encoding/unicode"
)

// Every page, outlet and person in these tests is fictional.
const (
	utf8HTML = "text/html; charset=utf-8"
	first    = "The Valmora ferry sailed again on Tuesday, three weeks after a storm tore away the northern pier."
	second   = "Harbour engineers said that the temporary ramp would carry cars, but no lorries, until the autumn."
	third    = "Islanders had relied on fishing boats for post and medicine while the crossing was closed to them."
	other    = "A bakery in Northgate has won the county prize for its rye loaf for the fourth year in succession."
)

func paragraphs(texts ...string) string { return "<p>" + strings.Join(texts, "</p><p>") + "</p>" }

func readAt(t *testing.T, address, page string) Page {
	t.Helper()
	u, err := url.Parse(address)
	if err != nil {
		t.Fatal(err)
	}
	p, err := Article([]byte(page), utf8HTML, u)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func read(t *testing.T, page string) Page {
	t.Helper()
	return readAt(t, "https://harbourpost.example/news/ferry", page)
}

func TestEveryField(t *testing.T) {
	want := Page{
		Title: "Ferry returns & islanders cheer", Text: first + "\n\n" + second, Language: "en", SiteName: "Harbour Post",
		Author: "Ines Okoro", Section: "Transport", Image: "https://harbourpost.example/ferry.jpg",
		Canonical: "https://harbourpost.example/ferry", Published: time.Date(2026, 4, 16, 7, 30, 0, 0, time.UTC),
	}
	for name, head := range map[string]string{
		"meta elements": `<meta property="og:title" content="Ferry returns &amp;amp; islanders cheer | Harbour Post">
			<META PROPERTY='og:site_name' CONTENT='Harbour Post'><meta name=author content="By Ines Okoro">
			<meta property="article:section" content="Transport"><meta property="og:image" content="/ferry.jpg">
			<meta property="article:published_time" content="2026-04-16T09:30:00+02:00">`,
		"JSON-LD graph": `<script type="application/ld+json">//<![CDATA[
			{"@graph": [{"@type": "Person", "@id": "#ines", "name": "Ines Okoro"}, {"@type": "WebSite", "name": "Harbour Post"},
			{"@type": ["NewsArticle"], "headline": "Ferry returns &amp; islanders
			cheer", "author": [{"@id": "#ines"}], "articleSection": ["Transport", "Islands"],
			"image": {"url": "../ferry.jpg"}, "datePublished": "2026-04-16T09:30:00+0200",}]}</script>`,
	} {
		got := read(t, `<html lang="en-GB"><link rel="canonical" href="/ferry">`+head+paragraphs(first, second))
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: -want +got\n%s", name, diff)
		}
	}
}

func TestOnlyWebAddressesAreKept(t *testing.T) {
	p := read(t, `<link rel=canonical href="javascript:go()"><meta property="og:image" content="data:image/png;base64,AA">`)
	if p.Canonical != "" || p.Image != "" {
		t.Errorf("kept %q and %q", p.Canonical, p.Image)
	}
}

func TestAuthor(t *testing.T) {
	for page, want := range map[string]string{
		`<html lang="de"><meta name="author" content="Von Ines Okoro">`:                     "Ines Okoro",
		`<html lang="en"><meta name="author" content="Von Okoro">`:                          "Von Okoro",
		`<h1>Ferry returns</h1><p class="byline">Posted by <a href=/i>Ines Okoro</a> |</p>`: "Ines Okoro",
		`<meta property="article:author" content="https://harbourpost.example/ines">`:       "",
	} {
		if got := read(t, page).Author; got != want {
			t.Errorf("%s: got %q, want %q", page, got, want)
		}
	}
}

func TestHeadline(t *testing.T) {
	const site = `<meta property="og:site_name" content="Harbour Post">`
	for _, c := range []struct{ page, want string }{
		{`<title>Ferry returns - HarbourPost</title>`, "Ferry returns"},
		{site + `<title>Harbour Post | The ferry returns at last</title>`, "The ferry returns at last"},
		{`<title>Ferry returns | Transport | Daily</title><h1>Ferry returns</h1>`, "Ferry returns"},
		{`<title>Ferry returns - but for how long?</title>`, "Ferry returns - but for how long?"},
		{`<meta property="og:title" content="Ferry returns - but for how long?"><h1>Ferry returns</h1>`, "Ferry returns - but for how long?"},
		{site + `<meta property="og:title" content="Harbour Post"><h1>Ferry returns</h1>`, "Ferry returns"},
		{`<title>Ferry returns today</title><h1><a href="/">Our masthead</a></h1><h2>Ferry returns today</h2>`, "Ferry returns today"},
		{`<h1>Why 3 &lt; 4 <em>matters</em></h1>`, "Why 3 < 4 matters"},
		{`<title>Valmora ferry times</title><meta property="og:title" content="Valmora ferry times"><h1>Back afloat</h1>
			<script type="application/ld+json">{"@type":"NewsArticle","headline":"Back afloat"}</script>`, "Back afloat"},
	} {
		if got := read(t, c.page).Title; got != c.want {
			t.Errorf("%s\ngot %q, want %q", c.page, got, c.want)
		}
	}
}

func TestEncodings(t *testing.T) {
	for _, c := range []struct {
		encoding                encoding.Encoding
		contentType, head, text string
	}{
		{charmap.Windows1251, "text/html; charset=windows-1251", "", "Паром снова ходит."},
		{japanese.ShiftJIS, "text/html", `<meta charset="shift_jis">`, "フェリーが運航を再開した。"},
		{charmap.Windows1252, "", "", "Le café du port “rouvre”."},
		{japanese.ISO2022JP, "", `<meta charset="iso-2022-jp">`, "七時の次の船に乗る。"},
		{charmap.KOI8R, "", "<script>" + strings.Repeat("go();", 300) + `</script><meta charset="koi8-r">`, "Паром снова ходит."},
		{utf.UTF8, "", "<style>" + strings.Repeat("p{}", 500) + "</style>", "Die Fähre fährt."},
		{utf.UTF8, "", "", "Le café du port “rouvre”."},
		{utf.UTF8, utf8HTML, `<meta charset="iso-8859-1">`, "Die Fähre fährt."},
		{utf.UTF8BOM, "text/html; charset=iso-8859-1", "", "Die Fähre fährt."},
		{utf.UTF16(utf.LittleEndian, utf.UseBOM), "", "", "Die Fähre fährt."},
	} {
		body, err := c.encoding.NewEncoder().Bytes([]byte(c.head + paragraphs(c.text)))
		if err != nil {
			t.Fatal(err)
		}
		if p, err := Article(body, c.contentType, nil); err != nil || p.Text != c.text {
			t.Errorf("%v: got %q, %v; want %q", c.encoding, p.Text, err, c.text)
		}
	}
}

func TestLimits(t *testing.T) {
	for name, page := range map[string]string{
		"bytes": strings.Repeat(" ", MaxBytes+1),
		"tags":  strings.Repeat("<br>", maxTags+1),
		"text":  strings.Repeat(paragraphs(first), 11_000),
	} {
		if _, err := Article([]byte(page), utf8HTML, nil); !errors.Is(err, ErrTooLarge) {
			t.Errorf("too many %s: got %v", name, err)
		}
	}
	if got := read(t, strings.Repeat("<div>", 500)+first).Text; got != first {
		t.Errorf("500 deep: got %q", got)
	}
	if _, err := Article([]byte(strings.Repeat("<div>", 600)), utf8HTML, nil); err == nil {
		t.Error("600 deep: no error")
	}
}

func TestPlainText(t *testing.T) {
	for fragment, want := range map[string]string{
		"":                                       "",
		"Fish &amp; chips,\nfor two\r\n\r\nNext": "Fish & chips, for two\n\nNext",
		"<p>One <b>bold</b>ly</p><p>Two<br>Three":                       "One boldly\n\nTwo\n\nThree",
		"3 < 4 and <script>x()</script>5 > 4":                           "3 < 4 and 5 > 4",
		"<figure><img src=a><figcaption>Pier</figcaption></figure>Text": "Text",
		"<table><tr><td>Fare<td>4<tr><td>Car<td>9</table>":              "Fare 4\n\nCar 9",
		"a\x00b\x1b[0m\xff&shy;c&nbsp; d":                               "ab[0mc d",
	} {
		if got := PlainText(fragment); got != want {
			t.Errorf("PlainText(%q) = %q, want %q", fragment, got, want)
		}
	}
}

func checkPlain(t *testing.T, s string) {
	t.Helper()
	for paragraph := range strings.SplitSeq(s, "\n\n") {
		if !utf8.ValidString(paragraph) || strings.ContainsFunc(paragraph, unicode.IsControl) || paragraph != strings.TrimSpace(paragraph) {
			t.Errorf("not plain text: %q", s)
		}
	}
}

func FuzzArticle(f *testing.F) {
	f.Add(`<title>A | B</title><nav><a x='>'>m</a></nav><article><h1>A</h1><time>4 May 2026</time><p>One.<aside>x</aside></article>`)
	f.Add(`<script type="application/ld+json">[{"@type":"Article","author":{"name":"A"},"articleBody":"<p>b"}]</script><!-- c --><svg/>`)
	f.Add(`<meta name=description content="d"><div class="ad" hidden><pre>a` + "\n" + `b</pre><table><td><p><a>Read more: x</a></div><`)
	f.Fuzz(func(t *testing.T, page string) {
		p, _ := Article([]byte(page), utf8HTML, nil)
		for _, s := range []string{p.Title, p.Text, p.Language, p.SiteName, p.Author, p.Section, p.Image, p.Canonical, PlainText(page)} {
			checkPlain(t, s)
		}
	})
}
