package web_test

import (
	"encoding/xml"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"essence/internal/newsroom"
	"essence/internal/store"
	"essence/internal/store/fulltext"
	"essence/web"
)

func searchFor(query string) string { return "/search?q=" + url.QueryEscape(query) }

// mixedSite has a ferry story, a library story, and single reports in English, French and Japanese.
func mixedSite(t *testing.T) *site {
	t.Helper()
	school := piece("Le Phare", "Culture", april(16, 8), "L’École de Brenn ferme ses portes", "Les élèves quitteront l’École de Brenn en juin.")
	quake := piece("Minato Shimbun", "National", april(16, 7), "港町で大地震", "昨日、港町で大地震が起きた。")
	school.Language, quake.Language = "fr", "ja"
	return newSite(t, append(slices.Clone(ferryNews), libraryOpens, libraryQueues, otters, school, quake)...)
}

func TestSearchFinds(t *testing.T) {
	t.Parallel()
	s := mixedSite(t)
	ferry, library, otter := s.story(capsizes.Title), s.story(libraryOpens.Title), s.story(otters.Title)
	for link, want := range map[string][]string{
		searchFor("FERRIES capsizing"):                 {ferry},
		searchFor("ecole eleve"):                       {s.story("L’École de Brenn ferme ses portes")},
		searchFor("地震"):                                {s.story("港町で大地震")},
		searchFor(`"reading room"`):                    {library},
		searchFor(`"room reading"`):                    nil,
		searchFor("harbour library"):                   nil,
		searchFor("Thursday -ferry"):                   {library},
		searchFor(`years -"forty years"`):              {library},
		searchFor(`years -"years forty"`):              {library, otter},
		searchFor(`otters') | !x:* & (`):               nil,
		searchFor(`otters'); -- \ %`):                  {otter},
		"/search?q=said&section=science":               {otter},
		"/search?q=said&outlet=harbour+LEDGER":         nil,
		"/search?q=Arden&outlet=harbour+LEDGER":        {library},
		"/search?q=said&outlet=northgate-wire.example": {ferry, otter},
		"/search?q=said&to=2026-04-15":                 {ferry},
		"/search?q=waves&from=2026-04-16":              nil,

		searchFor("http://www.valley-post.example/" + url.PathEscape(libraryOpens.Title) + "?utm_source=x#top"): {library},
		searchFor("northgate-wire.example/" + url.PathEscape(otters.Title)):                                     {otter},
		searchFor("https://valley-post.example/unknown"):                                                        nil,
	} {
		got := s.get(link).attributes(".results h3 a", "href")
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
			t.Errorf("%s finds %v, want %v", link, got, want)
		}
	}
}

func TestSearchPage(t *testing.T) {
	t.Parallel()
	s := mixedSite(t)

	t.Run("results are marked, under a summary and a histogram", func(*testing.T) {
		p := s.get(searchFor("ferry Marigold"))
		p.says(".results h3 mark", "erry")
		p.says(".snippet mark", "Marigold")
		p.says(".summary", "ferry")
		if got := p.attributes(".histogram a", "aria-label"); !slices.Equal(got, []string{"15 Apr: 2 articles", "16 Apr: 1 article"}) {
			t.Errorf("the histogram has %q", got)
		}
		s.get(p.href(".histogram li:last-child a")).says(".results .credit", "Evening Signal")
	})
	t.Run("the summary keeps to the filters", func(*testing.T) {
		s.get("/search?q=ferry").says(".summary", "Evening Signal")
		s.get("/search?q=ferry&to=2026-04-15").omits("main", "Evening Signal")
		s.get("/search?q=ferry&outlet=valley+post").omits("main", "Evening Signal", "Northgate Wire")
	})
	t.Run("a tracked fact answers a question", func(*testing.T) {
		for _, question := range []string{"how many were killed on the Marigold?", "Port Selwyn death toll", "how many died in Port Selwyn"} {
			p := s.get(searchFor(question))
			p.says(".answer", "People killed 9", "rose to nine", "Evening Signal")
			if link := p.href(".answer .meta a"); link != s.story(capsizes.Title)+"#fact-1" {
				t.Errorf("the answer links to %s", link)
			}
		}
		for _, other := range []string{"Port Selwyn ferry", "how many were killed in Atlantis"} {
			s.get(searchFor(other)).omits("main", "People killed")
		}
	})
	t.Run("an empty result offers fewer words or a wider range", func(*testing.T) {
		for link, offer := range map[string]string{searchFor("otters zeppelin"): "otters", "/search?q=otters&to=2026-04-01": "otters at any date"} {
			p := s.get(link)
			if got := p.text(".suggestions"); got != offer {
				t.Errorf("%s offers %q", link, got)
			}
			s.get(p.href(".suggestions a")).says(".results", otters.Title)
		}
		s.get(searchFor("-otters")).says("main", "at least one word")
	})
	t.Run("the query stays text", func(*testing.T) {
		if p := s.get(searchFor(`"><img src=x> otters`)); p.Find("img").Length() > 0 {
			t.Error("the query became markup")
		}
	})
	t.Run("bad input is explained", func(*testing.T) {
		for link, cause := range map[string]string{
			searchFor(strings.Repeat("a", 301)):         "300 characters",
			searchFor(strings.Repeat("a ", 33)):         "32 words",
			"/search?q=a&from=yesterday":                "not a date",
			"/search?q=a&from=2026-04-16&to=2026-04-15": "comes before",
			"/search?q=a&before=noon":                   "must be a time",
			"/search?q=a&page=0":                        "whole number",
		} {
			p := s.request(http.MethodGet, link)
			if p.says("main", cause); p.Code != http.StatusBadRequest {
				t.Errorf("%s answers %d", link, p.Code)
			}
		}
	})
}

func TestSearchDaysAreLocal(t *testing.T) {
	t.Parallel()
	s := newSite(t, otters) // 16:00 in UTC is the next morning in Auckland
	s.configure("http://essence.test", web.Options{Location: time.FixedZone("NZST", 12*60*60)})
	s.get("/search?q=otters&from=2026-04-17&to=2026-04-17").says(".results", otters.Title)
	s.get("/search?q=otters&to=2026-04-16").says("main", "Nothing found")
}

func TestSearchFollowsEditsAndHiding(t *testing.T) {
	t.Parallel()
	s := newSite(t, append(slices.Clone(ferryNews), otters)...)
	edited := otters
	edited.Text = strings.Replace(otters.Text, "eels", "trout", 1)
	s.publish(edited)
	s.get(searchFor("trout")).says(".snippet", "trout")
	s.get(searchFor("eels")).says("main", "Nothing found")

	s.get(searchFor("otters")).says(".summary", "Northgate Wire")
	s.exec(`UPDATE outlets SET hidden = true WHERE name = 'Northgate Wire'`)
	for _, query := range []string{"ferry capsized", "otters", "northgate-wire.example/" + url.PathEscape(otters.Title)} {
		s.get(searchFor(query)).omits("main", "Northgate Wire", "coast guard said", "River Lenn")
	}
}

// Paging and "earlier articles" between them reach every match once, however the matches lie in time.
func TestSearchReachesEveryMatch(t *testing.T) {
	t.Parallel()
	var articles []newsroom.Article
	for i := range store.SearchDepth + 50 {
		age := time.Duration(i*i*i/8) * time.Minute // ties, then ever wider gaps, over some years
		name := fmt.Sprintf("Q%c%cx", 'a'+i%26, 'a'+i/26)
		articles = append(articles, piece("Valley Post", "News", evening.Add(-age), name+" bulletin", name+"ville hears of "+name+"burg."))
	}
	s := newSite(t, articles...)

	for _, query := range []string{"bulletin", `"hears of"`} {
		matched := 0
		for link := "/api/v1" + searchFor(query) + "&limit=100"; link != ""; {
			found := decode[apiSearch](s.get(link))
			for _, story := range found.Stories {
				matched += story.Match.Articles
			}
			if link = found.Next; link == "" {
				link = found.Older
			}
		}
		if matched != len(articles) {
			t.Errorf("%s matched %d of %d articles", query, matched, len(articles))
		}
	}

	absent, err := fulltext.Parse(`"of hears"`)
	s.must(err)
	if found, err := s.db.Search(t.Context(), store.Search{Query: absent, Enough: 5}); err != nil || len(found.Hits) > 0 || found.Stopped.IsZero() {
		t.Errorf("a phrase of common words that never occurs must stop short of the whole archive: got %+v, %v", found, err)
	}

	first := s.get(searchFor("bulletin"))
	first.says(".notice", "went back only to")
	second := s.get(first.href(".pager [rel=next]"))
	if all := append(first.texts(".results h3"), second.texts(".results h3")...); len(slices.Compact(slices.Sorted(slices.Values(all)))) != 20 {
		t.Errorf("the first two pages have %q", all)
	}
}

func TestOpenSearchDescription(t *testing.T) {
	t.Parallel()
	s := newSite(t, otters)
	s.configure("https://essence.test/news", web.Options{})
	var description struct {
		URLs []struct {
			Template string `xml:"template,attr"`
		} `xml:"http://a9.com/-/spec/opensearch/1.1/ Url"`
	}
	s.must(xml.Unmarshal(s.get(s.get("/news/").href("link[rel=search]")).Body.Bytes(), &description))
	template := description.URLs[0].Template
	if template != "https://essence.test/news/search?q={searchTerms}" {
		t.Errorf("the template is %s", template)
	}
	s.get(strings.Replace(template, "{searchTerms}", "otters", 1)).says(".results", otters.Title)
}
