package extract

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// heavyPage is a fictional page with a news site's proportions: most of it is scripts, styles and menus.
func heavyPage(paragraphs int) []byte {
	var page bytes.Buffer
	repeat := func(n int, format string) {
		for i := range n {
			fmt.Fprintf(&page, format, i)
		}
	}
	page.WriteString(`<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Ferry returns | Harbour Post</title>` +
		`<meta property="og:title" content="Ferry returns"><meta property="og:site_name" content="Harbour Post"><style>`)
	repeat(700, `.rule-%d{padding:4px 8px;color:#223344}`)
	page.WriteString(`</style><script>window.slots=[`)
	repeat(500, `{"slot":%d,"sizes":[[300,250],[728,90]],"targeting":{"page":"article","test":"control"}},`)
	page.WriteString(`]</script></head><body><header><nav><ul>`)
	repeat(200, `<li class="menu-entry"><a href="/topics/%[1]d"><span>Topic %[1]d</span></a></li>`)
	page.WriteString(`</ul></nav></header><main><article><h1>Ferry returns</h1><div class="story-text">`)
	repeat(paragraphs, `<p>Crossing %d left on time. `+strings.Repeat(first+" ", 2)+`</p>`)
	page.WriteString(`</div></article></main><aside>`)
	repeat(130, `<div class="tile"><div class="tile-picture"><img src="/%[1]d.jpg" alt=""><svg viewBox="0 0 9 9"><path d="M0 0h9v9z"/></svg></div>`+
		`<h3><a href="/stories/%[1]d">Another story from the coast, number %[1]d</a></h3><span class="age">An hour ago</span></div>`)
	page.WriteString(`</aside><footer><p>The Harbour Post is fiction.</p></footer></body></html>`)
	return page.Bytes()
}

// BenchmarkPage compares the whole extraction with only parsing the same page.
func BenchmarkPage(b *testing.B) {
	for _, paragraphs := range []int{25, 250, 2500} {
		page := heavyPage(paragraphs)
		b.Run(fmt.Sprintf("%d-paragraphs/extract", paragraphs), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Article(page, utf8HTML, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(fmt.Sprintf("%d-paragraphs/bare-parse", paragraphs), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := html.Parse(bytes.NewReader(page)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkAwkwardPage repeats the markup that costs most. The speed should hold at ten times the size.
func BenchmarkAwkwardPage(b *testing.B) {
	for _, shape := range []struct{ name, start, unit string }{
		{"table", "<table>", "<tr><td>Fare<td>4"},
		{"deep", strings.Repeat("<div>", 500), "<p>One.</p>"},
		{"unclosed-link", `<p><a class="` + strings.Repeat("a ", 5000) + `">`, "<p>One."},
		{"unclosed-drawings", "", "<div><svg></div>"},
		{"headings", "<title>Ferry returns</title>", "<h2>Bakery wins</h2>"},
		{"types", `<script type="application/ld+json">{"@type":[`, `"WebSite",`},
	} {
		for _, n := range []int{4000, 40_000} {
			page := []byte(shape.start + strings.Repeat(shape.unit, n))
			b.Run(fmt.Sprintf("%s/%d", shape.name, n), func(b *testing.B) {
				b.SetBytes(int64(len(page)))
				for b.Loop() {
					if _, err := Article(page, utf8HTML, nil); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
