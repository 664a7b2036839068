package pipeline

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"essence/internal/news"
)

// Three reports with nothing in common.
var (
	bridge = item{title: "Lorry strikes Valmora bridge", teaser: "A lorry struck the Valmora bridge on Thursday, and police have closed it."}
	choir  = item{title: "School choir wins regional prize", teaser: "A school choir from Arden took first prize at the regional singing contest."}
	plums  = item{title: "Plum harvest comes early", teaser: "Growers began the plum harvest three weeks early after a warm spring."}
)

// body is the text of the page behind an item.
func (it item) body() string {
	return it.teaser + "\n\nMore will be known next week about what follows now that, as we reported: " + strings.ToLower(it.title) + "."
}

// post serves an item's page at a path, and returns the item that links to it.
func (w *website) post(path string, it item, markup ...string) item {
	it.url = w.page(path, it.title, it.body(), markup...)
	return it
}

func (w *website) redirect(path, to string, status int) (url string) {
	return w.handle(path, func(out http.ResponseWriter, r *http.Request) { http.Redirect(out, r, to, status) })
}

func (w *website) fail(path string, status int, header ...string) (url string) {
	return w.handle(path, func(out http.ResponseWriter, _ *http.Request) {
		for pair := range slices.Chunk(header, 2) {
			out.Header().Set(pair[0], pair[1])
		}
		out.WriteHeader(status)
	})
}

// expectTexts updates, checks how many texts each article has, the most first, and returns the articles by latest title.
func (b *bench) expectTexts(want ...int) map[string]news.Article {
	b.t.Helper()
	b.update()
	var got []int
	latest := map[string]news.Article{}
	for _, texts := range b.stored() {
		got = append(got, len(texts))
		latest[texts[len(texts)-1].Title] = texts[len(texts)-1]
	}
	if slices.SortFunc(got, func(a, b int) int { return b - a }); !slices.Equal(got, want) {
		b.t.Fatalf("the articles have %v texts, want %v: %+v", got, want, b.stored())
	}
	return latest
}

func TestAnEditedHeadlineIsARevisionWhateverElseChanges(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		path, guid string
		published  time.Time
	}{
		"the GUID":                     {"/bridge", "2", morning},
		"the address and the GUID":     {"/bridge-shut", "2", morning},
		"the address and the date too": {"/bridge-shut", "1", morning.Add(time.Hour)},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			post := b.website("post")
			first := post.post("/bridge", bridge)
			first.guid, first.published = "1", morning
			b.list(post, "/feed", first)
			b.expectTexts(1)

			edited := item{title: "Valmora bridge shut", teaser: bridge.teaser, guid: c.guid, published: c.published}
			edited.url = post.page(c.path, edited.title, bridge.body())
			b.list(post, "/feed", edited)
			if got := b.expectTexts(2)[edited.title]; got.URL != edited.url || !got.Published.Equal(morning) {
				t.Errorf("the article is %+v, want the new address and the first date", got)
			}
		})
	}
}

func TestSharedGUIDsDatesAndCanonicalLinksJoinNothing(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	var items []item
	for i, it := range []item{bridge, choir, plums} {
		it = post.post("/"+it.title[:4], it, `<link rel="canonical" href="/latest">`)
		it.guid, it.published = "same", morning
		// One at a time too, since a GUID is then unique within each poll.
		if items = append(items, it); i < 2 {
			b.list(post, "/feed", it)
			b.update()
		}
	}
	b.list(post, "/feed", items...)
	b.expectTexts(1, 1, 1)
}

func TestOneArticleInSeveralFeedsIsFetchedOnce(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	it := post.post("/bridge", bridge)
	url := it.url
	for path, decoration := range map[string]string{"/top": "?utm_source=top&fbclid=1", "/local": "#comments", "/all": "/?at_medium=rss"} {
		it.url, it.teaser = url+decoration, bridge.teaser+path
		b.list(post, path, it)
	}
	post.post("/bridge/", bridge)
	b.expectTexts(1)
	if got := b.expectTexts(1)[bridge.title]; strings.TrimSuffix(got.URL, "/") != url || post.asked("/bridge")+post.asked("/bridge/") != 1 {
		t.Errorf("stored %s after %v", got.URL, post.requests)
	}
}

func TestAggregatorsCreditTheOutlet(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	digest, post := b.website("digest"), b.website("post")
	own := post.post("/bridge", bridge)
	b.list(post, "/feed", own)
	linked, refused, opaque := bridge, choir, plums
	linked.url = digest.redirect("/1", own.url, http.StatusFound)
	refused.url = digest.redirect("/2", post.fail("/school-choir-wins", http.StatusForbidden), http.StatusFound)
	opaque.url = digest.put("/3", "text/html", "<title>Digest</title><script>go()</script>")
	opaque.title, opaque.more = plums.title+" - Orchard Times", `<source url="http://orchard.localhost">Orchard Times</source>`
	b.list(digest, "/feed", linked, refused, opaque)
	got := b.expectTexts(1, 1, 1)
	for title, site := range map[string]string{bridge.title: "post.localhost", choir.title: "post.localhost", plums.title: "orchard.localhost"} {
		if got[title].Outlet.Site != site {
			t.Errorf("%q is credited to %q, want %s", title, got[title].Outlet.Site, site)
		}
	}
}

func TestPagesThatAllRedirectToOnePlaceStayApart(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	post.page("/latest", "The latest", strings.Repeat("Something else has happened somewhere, and we have the details. ", 50))
	post.fail("/sign-in", http.StatusForbidden)
	post.fail("/repairs-2026", http.StatusForbidden)
	for _, landing := range []string{"/latest", "/sign-in", "/repairs-2026"} {
		first, second := bridge, choir
		first.url, second.url = post.redirect(landing+"-a", landing, http.StatusFound), post.redirect(landing+"-b", landing, http.StatusFound)
		first.published = morning.Add(time.Duration(len(landing)) * time.Minute)
		second.published = first.published
		b.list(post, landing+"-feed", first, second)
	}
	if got := b.expectTexts(1, 1, 1, 1, 1, 1)[choir.title]; !got.Partial || got.Text != choir.teaser {
		t.Errorf("stored %+v, want the feed's text", got)
	}
}

func TestARemovedArticleDoesNotReturn(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	it := post.post("/bridge", bridge)
	b.list(post, "/feed", it)
	b.expectTexts(1)
	b.rewrite(`WITH a AS (DELETE FROM articles) UPDATE links SET article_id = NULL, erased = true`)
	it.title = "Valmora bridge shut"
	b.list(post, "/feed", it)
	if b.expectTexts(); post.asked("/bridge") != 1 {
		t.Error("its page was fetched again")
	}
}

func TestAnArchivesVersionsAreOrderedAndKeepItsTime(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	long := time.Date(2020, 3, 4, 5, 6, 0, 0, time.UTC)
	version := func(slug, text string) news.Article {
		return news.Article{URL: "https://post.example/" + slug, Title: bridge.title, Text: text, Published: long}
	}
	b.importAll(version("whole", bridge.body()), version("flash", bridge.teaser))
	b.importAll(version("later", bridge.body()+" Nobody was hurt."))
	stored := b.stored()
	if len(stored) != 1 || len(stored[0]) != 3 || stored[0][0].Text != bridge.teaser || !stored[0][2].At().Equal(long) {
		t.Errorf("stored %+v, want the flash first and no text dated today", stored)
	}
}

func TestAnAMPPageStandsForItsOriginal(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	post := b.website("post")
	amp := func(path string, it item) item {
		it.url = post.put("/amp"+path, "text/html", `<html ⚡><link rel="canonical" href="`+path+`"><h1>`+it.title+`</h1><p>`+it.teaser)
		return it
	}
	original := post.post("/bridge", bridge)
	b.list(post, "/feed", original)
	b.update()
	b.list(post, "/feed", original, amp("/bridge", bridge), amp("/missing", choir))
	got := b.expectTexts(1, 1)
	if got[bridge.title].URL != original.url || got[choir.title].Partial {
		t.Errorf("stored %+v, want the original, or else the AMP page", got)
	}
}
