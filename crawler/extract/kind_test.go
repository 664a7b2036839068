package extract

import (
	"strings"
	"testing"

	"essence/internal/news"
)

func TestKindOf(t *testing.T) {
	for _, c := range []struct {
		path, title, category string
		want                  news.Kind
	}{
		{"/opinion/ferry", "Mend the pier", "", news.Opinion},
		{"/a", "Opinion | Mend the pier", "", news.Opinion},
		{"/a", "Baut den Steg", "Meinung", news.Opinion},
		{"/partner-content/boats", "Five great boats", "Opinion", news.Sponsored},
		{"/a", "Storm hits Valmora – live", "", news.LiveBlog},
		{"/a", "In pictures: the storm", "", news.Gallery},
		{"/news/opinion-poll-lead", "Opinion poll: mayor leads", "Public opinion", news.Reporting},
		{"/news/live", "Islanders live without a ferry", "", news.Reporting},
		{"/a", "Mayor on the pier: no comment", "", news.Reporting},
	} {
		if got := KindOf("https://harbourpost.example"+c.path, c.title, []string{c.category}); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestKindOfPage(t *testing.T) {
	const h1, link = "<h1>Ferry returns</h1>", "<h2><a href=/a>Bakery wins the county prize again</a></h2>"
	for _, c := range []struct {
		page string
		want news.Kind
	}{
		{`<script type="application/ld+json">[{"@type":"NewsArticle"},{"@type":"LiveBlogPosting"}]</script>`, news.LiveBlog},
		{`<meta property="article:section" content="Op-Ed">`, news.Opinion},
		{"<article><div>Paid content</div>" + h1 + paragraphs(first, second) + "</article>", news.Sponsored},
		{"<article>" + h1 + paragraphs(first) + strings.Repeat("<figure><img><figcaption>"+other+"</figcaption></figure>", 8), news.Gallery},
		{"<h1>Transport</h1>" + strings.Repeat("<div>"+link+paragraphs(other)+"</div>", 8), news.Index},
		{strings.Repeat(link, 8), news.Index},
		{h1 + "<div>" + paragraphs(first) + "</div><div>" + strings.Repeat(link, 8) + "</div>", news.Reporting},
	} {
		if got := read(t, c.page).Kind; got != c.want {
			t.Errorf("got %q, want %q for %s", got, c.want, c.page)
		}
	}
}

func TestWalls(t *testing.T) {
	const (
		h1      = "<h1>Ferry returns</h1>"
		locked  = `<script type="application/ld+json">{"@type":"NewsArticle","isAccessibleForFree":"False"}</script>`
		consent = `<div class="consent"><p>We and our partners keep cookies on your device to choose what you see.</p></div>`
	)
	full := "<div>" + strings.Repeat(paragraphs(first, second), 10) + "</div>"
	for _, c := range []struct {
		name, page string
		want       bool
	}{
		{"challenge", "<title>Just a moment...</title><noscript>Turn on scripts</noscript>", true},
		{"challenge text", "<h1>harbourpost.example</h1><p>Press and hold to verify you are human.</p>", true},
		{"consent wall", "<h1>Before you go on</h1>" + consent, true},
		{"invitation", h1 + "<div>" + paragraphs(first) + "</div><div><a href=/s>Subscribe to continue</a></div>", true},
		{"declared teaser", locked + h1 + paragraphs(first), true},
		{"text sent but hidden", locked + h1 + paragraphs(first) + "<div hidden>" + full + "</div>", true},
		{"metered but whole", locked + h1 + full + "<p>Already a subscriber?</p>", false},
		{"banner over a brief", consent + "<article>" + h1 + paragraphs(first, second) + "</article>", false},
		{"report about cookies", h1 + paragraphs("The ferry line uses cookies to raise fares, a watchdog said."), false},
		{"report with a wall's title", `<meta property="og:type" content="article"><h1>Access denied</h1>` + paragraphs(first), false},
	} {
		if got := read(t, c.page).Walled; got != c.want {
			t.Errorf("%s: Walled = %v", c.name, got)
		}
	}
}
