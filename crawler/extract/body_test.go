package extract

import (
	"html"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestBodyIsFoundAmongFurniture(t *testing.T) {
	const h1 = "<h1>Ferry returns</h1>"
	all, long := paragraphs(first, second, third), paragraphs(other, other, other, other, other, other)
	around := func(inset string) string {
		return h1 + "<div>" + paragraphs(first, second) + inset + paragraphs(third) + "</div>"
	}
	for name, page := range map[string]string{
		"landmarks":       "<nav>" + long + "</nav>" + h1 + all + "<ASIDE>" + long + "<aside></aside>" + long + "</ASIDE><footer>" + long + "</footer>",
		"comments":        h1 + "<div>" + all + `</div><div id="comments"><div>` + long + long + "</div></div>",
		"date line":       "<article>" + h1 + "<time>Thursday</time>" + all + "</article>",
		"the next story":  "<article>" + h1 + all + "</article><article><h2>Bakery wins</h2>" + long + "</article>",
		"named inset":     around(`<div class="relatedLinks">` + paragraphs(other) + "</div>"),
		"unnamed caption": around(`<div class="x1"><img src=a>` + paragraphs(other) + "</div>"),
		"unnamed teaser":  around(`<div class="x1"><h3><a href=/b>Bakery wins</a></h3>` + paragraphs(other) + "</div>"),
		"hidden":          around(`<p style="display:none">` + other + `</p><p hidden>` + other + "</p>"),
		"pointer":         around(`<p>See: <a href=/b>Bakery wins the county prize again</a></p>`),
		"appeal":          around(`<p>Like what you read? <a href=/n>Sign up for</a> the morning briefing today.</p>`),
		"script":          around(`<script>document.write("<p>" + "</div>")</script><!-- <p>old</p> --><svg><text>1</text></svg>`),
		"dangling head":   h1 + "<div>" + all + "<h2>More news</h2><ul><li><a href=/b>Bakery wins</a></ul></div>",
		"split by an ad": h1 + `<div><div class="part a">` + paragraphs(first, second) + `</div><div class="ad">Buy</div>` +
			`<div class="part b">` + paragraphs(third) + "</div></div>",
		"line breaks":      h1 + "<table><tr><td><a href=/>Home</a><td>" + first + "<br><br>" + second + "<br>" + third + "</table>",
		"unclosed menu":    "<div><nav><a href=/>Home</a></div>" + h1 + all,
		"inside an aside":  "<aside>" + h1 + all + "</aside>",
		"misnamed wrapper": `<div class="sidebar-layout">` + h1 + all + "</div><div>" + paragraphs(other) + "</div>",
		"described": `<meta name="description" content="` + first + `">` + h1 + `<div class="banner-text">` + all + "</div>" +
			"<div>" + paragraphs(other) + "</div>",
		"bracket in a value": h1 + `<div data-x="a > b" title='<nav>'>` + all + "</div>",
		"drawn by scripts": `<script type="application/ld+json">{"@type":"NewsArticle","articleBody":"` +
			first + `\n\n` + second + `\n\n` + third + `"}</script><div>Loading</div>`,
	} {
		if got, want := read(t, page).Text, first+"\n\n"+second+"\n\n"+third; got != want {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func TestBodyKeepsItsStructure(t *testing.T) {
	got := read(t, "<h1>Ferry returns</h1><div>"+paragraphs(first)+`<h2 id="social-cost">The cost</h2><ul><li>Ramp<li>Pier</ul>`+
		`<div class="q"><blockquote>At last</blockquote></div><p>Fares are <a href=/f>unchanged</a>.</p>`+paragraphs(second)+"</div>").Text
	if want := first + "\n\nThe cost\n\nRamp\n\nPier\n\nAt last\n\nFares are unchanged.\n\n" + second; got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestNoticeIsNotTakenForAMissingBody(t *testing.T) {
	if got := read(t, "<header><div>Would you like our alerts?</div></header><h1>Ferry returns</h1>").Text; got != "" {
		t.Errorf("got %q", got)
	}
}

func TestAnyParagraphsComeOutWhole(t *testing.T) {
	word := rapid.OneOf(rapid.StringMatching(`[a-zA-Zé0-9渡船<>&"'.:|*-]{1,9}`), rapid.SampledFrom([]string{"Ferry returns", "Advertisement", "</p>"}))
	paragraph := rapid.Map(rapid.SliceOfN(word, 1, 30), func(words []string) string { return strings.Join(words, " ") })
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(paragraph, 1, 4).Draw(t, "paragraphs")
		page := `<title>Ferry returns</title><header><nav><a href=/>Home</a></nav></header><main><article><h1>Ferry returns</h1><div>`
		for _, text := range texts {
			page += paragraphs(html.EscapeString(text))
		}
		page += "</div></article></main><aside>" + paragraphs(other, other) + "</aside><footer>" + paragraphs(other) + "</footer>"
		if p, err := Article([]byte(page), utf8HTML, nil); err != nil || p.Text != strings.Join(texts, "\n\n") || p.Walled {
			t.Fatalf("got %+v, %v", p, err)
		}
	})
}
