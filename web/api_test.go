package web_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"essence/web"
)

type apiSummary struct {
	AsOf      time.Time `json:"as_of"`
	Sentences []struct{ Text, Article, Source, URL string }
}

type apiStory struct {
	ID                int
	Title, URL        string
	Updated           time.Time
	Outlets, Articles int
	Summary           apiSummary
	Summaries         []apiSummary
	Sources           []struct{ Article, URL string }
	Facts             []struct {
		Measure string
		Current struct{ Value float64 }
		Reports []struct{ Article, Change string }
	}
	Match struct {
		Snippet  string
		Articles int `json:"matching_articles"`
	}
}

type apiList struct {
	Stories []apiStory
	Total   int
	Next    string
}

type apiSearch struct {
	apiList

	Older   string
	Summary apiSummary
	Answer  struct{ Label, Value string }
}

func decode[T any](p page) (value T) {
	p.t.Helper()
	if err := json.Unmarshal(p.Body.Bytes(), &value); err != nil || p.Header().Get("Content-Type") != "application/json" {
		p.t.Fatalf("%s is not JSON (%v): %s", p.link, err, p.Body)
	}
	return value
}

func TestAPIListsStoriesAsThePageDoes(t *testing.T) {
	t.Parallel()
	s := mixedSite(t)
	s.configure("https://essence.test/news", web.Options{})
	for query, route := range map[string]string{"": "/", "&date=2026-04-15": "/day/2026-04-15", "&section=culture": "/?section=culture"} {
		var listed []string
		for link := "/news/api/v1/stories?limit=2" + query; link != ""; {
			part := decode[apiList](s.get(link))
			for _, story := range part.Stories {
				listed = append(listed, strings.TrimPrefix(story.URL, "https://essence.test"))
			}
			link = part.Next
		}
		if shown := s.get("/news"+route).attributes("article h2 a, .briefs a.headline", "href"); len(shown) == 0 || !slices.Equal(listed, shown) {
			t.Errorf("%s shows %v, but the API lists %v", route, shown, listed)
		}
	}
	if then := decode[apiList](s.get("/api/v1/stories?date=2026-04-15")).Stories[0]; then.Articles != 2 || then.Summary.AsOf.After(april(16, 0)) {
		t.Errorf("on the 15th the story was %+v", then)
	}
}

func TestAPIStory(t *testing.T) {
	t.Parallel()
	s := mixedSite(t)
	link := "/api/v1/stories/" + strings.TrimPrefix(s.story(capsizes.Title), "/story/")
	story := decode[apiStory](s.get(link))
	if story.Outlets != 3 || len(story.Sources) != 3 || len(story.Summaries) < 2 || !story.Updated.Equal(tollRises.Published) || len(story.Summary.Sentences) == 0 {
		t.Fatalf("got %+v", story)
	}
	for _, line := range story.Summary.Sentences {
		if !slices.Contains(story.Sources, struct{ Article, URL string }{line.Article, line.URL}) {
			t.Errorf("%+v is from none of the sources", line)
		}
	}
	killed := story.Facts[0]
	if last := killed.Reports[len(killed.Reports)-1]; killed.Measure != "killed" || killed.Current.Value != 9 || last.Change != "revises" || last.Article != story.Sources[2].Article {
		t.Errorf("the first fact is %+v", killed)
	}

	s.exec(`INSERT INTO stories (id, merged_into) VALUES (99, $1)`, story.ID)
	for old, now := range map[string]string{"/api/v1/stories/99": link, "/story/99/feed.atom": s.story(capsizes.Title) + "/feed.atom"} {
		if moved := s.request(http.MethodGet, old); moved.Code != http.StatusMovedPermanently || moved.Header().Get("Location") != now {
			t.Errorf("%s answers %d %v", old, moved.Code, moved.Header())
		}
	}

	found := decode[apiSearch](s.get("/api/v1" + searchFor("how many were killed off Port Selwyn")))
	if found.Total != 1 || found.Stories[0].ID != story.ID || found.Answer.Value != "9" || !strings.Contains(found.Stories[0].Match.Snippet, "kill") ||
		len(found.Summary.Sentences) == 0 || len(found.Stories[0].Summary.Sentences) != len(story.Summary.Sentences) {
		t.Errorf("the search gave %+v", found)
	}
}

func TestAPIWithNoNews(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for link, want := range map[string]string{
		"/api/v1/stories":    `{"stories":[],"total":0}`,
		"/api/v1/search?q=a": `{"stories":[],"total":0,"summary":{"sentences":[]}}`,
	} {
		if got := strings.TrimSpace(s.get(link).Body.String()); got != want {
			t.Errorf("%s gives %s", link, got)
		}
	}
	for link, status := range map[string]int{
		"/api/v1/stories?limit=101":       http.StatusBadRequest,
		"/api/v1/stories?offset=-1":       http.StatusBadRequest,
		"/api/v1/stories?date=2026-02-30": http.StatusBadRequest,
		"/api/v1/search":                  http.StatusBadRequest,
		"/api/v1/search?q=%00":            http.StatusBadRequest,
		"/api/v1/stories/7":               http.StatusNotFound,
		"/api/v1/stories/seven":           http.StatusNotFound,
		"/api/v2/stories":                 http.StatusNotFound,
	} {
		if p := s.request(http.MethodGet, link); p.Code != status || decode[struct{ Error string }](p).Error == "" {
			t.Errorf("%s answers %d %s", link, p.Code, p.Body)
		}
	}
}
