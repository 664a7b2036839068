package extract

import (
	"net/url"
	"slices"
	"strings"

	"essence/internal/news"
)

// kindCues says how each kind of article is marked. Earlier kinds win.
var kindCues = []struct {
	kind     news.Kind
	labels   []string // a whole category, folder of the address, or tag before or after the headline
	openings []string // how an address's last part or a headline starts
	types    []string // schema.org types
}{
	{
		kind: news.Sponsored,
		labels: []string{
			"sponsored", "sponsored content", "sponsored post", "sponsored article", "paid content", "paid post", "paidpost",
			"partner content", "branded content", "brand studio", "brandstudio", "advertorial", "advertorials", "advertiser content",
			"advertisement feature", "promoted", "anzeige", "gesponsert", "publireportage", "contenu sponsorisé", "publirreportaje",
			"contenido patrocinado", "patrocinado", "conteúdo patrocinado", "contenuto sponsorizzato", "gesponsord",
		},
		types: []string{"AdvertiserContentArticle"},
	},
	{
		kind: news.LiveBlog,
		labels: []string{
			"live", "live blog", "liveblog", "live news", "live updates", "latest updates", "live coverage", "as it happened", "liveticker",
			"newsblog", "en direct", "en directo", "en vivo", "ao vivo", "diretta",
		},
		openings: []string{"live updates", "liveblog", "liveticker"},
		types:    []string{"LiveBlogPosting"},
	},
	{
		kind: news.Opinion,
		labels: []string{
			"opinion", "opinions", "op ed", "oped", "editorial", "editorials", "comment", "commentary", "commentisfree", "column",
			"columns", "columnist", "columnists", "letters", "letters to the editor", "meinung", "kommentar", "kommentare", "kolumne",
			"gastbeitrag", "leitartikel", "opinión", "opinião", "opiniao", "opinione", "opinioni", "editoriale", "éditorial", "édito",
			"idees", "idées", "chronique", "chroniques", "opinie", "debatt", "ledare", "мнения", "社説",
		},
		types: []string{"OpinionNewsArticle"},
	},
	{
		kind: news.Gallery,
		labels: []string{
			"gallery", "galleries", "photo gallery", "photogallery", "photos", "pictures", "in pictures", "in photos", "slideshow", "slideshows",
			"bildergalerie", "fotostrecke", "in bildern", "diaporama", "en images", "galería", "galeria", "fotogaleria", "fotogalería", "fotogallery",
		},
		openings: []string{"photos of the day", "photos of the week", "the week in pictures"},
		types:    []string{"ImageGallery", "MediaGallery"},
	},
}

// KindOf labels an article from its address, its headline and its categories.
func KindOf(address, title string, categories []string) news.Kind {
	var path []string
	if u, err := url.Parse(address); err == nil {
		path = strings.FieldsFunc(u.Path, func(r rune) bool { return r == '/' })
	}
	labels := slices.Concat(categories, path[:max(0, len(path)-1)], titleTags(title))
	for i, label := range labels {
		labels[i] = phrase(label)
	}
	title = phrase(title)
	for _, cues := range kindCues {
		if slices.ContainsFunc(labels, func(label string) bool { return slices.Contains(cues.labels, label) }) ||
			slices.ContainsFunc(cues.openings, func(opening string) bool { return strings.HasPrefix(title, opening) }) {
			return cues.kind
		}
	}
	return news.Reporting
}

// titleTags returns what a headline sets apart at either end, as in "Opinion: ..." or "... – live".
func titleTags(title string) []string {
	parts := strings.FieldsFunc(strings.ReplaceAll(title, " - ", "|"), func(r rune) bool { return strings.ContainsRune(":|–—[]()", r) })
	if len(parts) < 2 {
		return nil
	}
	return []string{parts[0], parts[len(parts)-1]}
}

// phrase returns the words of s in lower case, one space apart.
func phrase(s string) string { return strings.Join(words(s), " ") }

// kindOfPage labels a page by what it declares, or else by its shape. root holds p.Text.
func kindOfPage(p Page, m *metadata, l *layout, root int) news.Kind {
	for _, cues := range kindCues {
		if slices.ContainsFunc(cues.types, m.schema.is) {
			return cues.kind
		}
	}
	if isIndex(m, l, root) {
		return news.Index
	}
	if m.tag("article:opinion") == "true" {
		return news.Opinion
	}
	kind := KindOf(m.address.String(), p.Title, append(m.schema.texts("articleSection"), p.Section, l.kicker()))
	if kind == news.Reporting && l.isGallery(len(p.Text)) {
		return news.Gallery
	}
	return kind
}

// kicker returns the label just above the headline, inside its article element.
func (l *layout) kicker() string {
	if article := l.articleBox(); article > 0 && l.boxes[article].holds(l.titleAt-1) {
		return l.blocks[l.titleAt-1].text
	}
	return ""
}

// isIndex reports whether the page lists articles: by its own account, or because linked headlines
// are as common as paragraphs in its densest part.
func isIndex(m *metadata, l *layout, root int) bool {
	const headlineSize, fewest = 20, 5
	if m.declaresArticle() {
		return false
	}
	if m.schema.is("CollectionPage") || m.schema.is("SearchResultsPage") || m.schema.is("ProfilePage") {
		return true
	}
	region := l.boxes[root]
	if region.length() < fewest && !region.holds(l.titleAt+1) {
		region = l.boxes[0] // the densest part is one teaser among many
	}
	headlines, paragraphs := 0, 0
	for _, b := range l.blocks[region.start:region.end] {
		if b.isLink() && b.size >= headlineSize {
			headlines++
		} else if b.size >= paragraphSize {
			paragraphs++
		}
	}
	return headlines >= fewest && headlines >= paragraphs && declaredDate(m).IsZero()
}

// isGallery reports whether the article element has many captions, which say more than its text does.
func (l *layout) isGallery(textBytes int) bool {
	const fewest = 6
	article := l.articleBox()
	if article == 0 || l.boxes[article].images < fewest {
		return false
	}
	all, uncaptioned := l.within(article, 0), l.within(article, caption)
	captions, captionBytes := 0, 0
	for i, b := range l.blocks {
		if all[i] && !uncaptioned[i] {
			captions, captionBytes = captions+1, captionBytes+len(b.text)
		}
	}
	return captions >= fewest && captionBytes > 2*textBytes
}
