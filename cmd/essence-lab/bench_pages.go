package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"time"

	"essence/internal/store"
	"essence/web"
)

// benchRoutes are filled in with a different day, story and words for each request.
var benchRoutes = []string{
	"/", "/day/{day}", "/week", "/archive", "/changes", "/sources",
	"/story/{story}", "/story/{story}?words=300&method=lexrank",
	"/search?q={words}", "/search?q=%22{words}%22", "/search?q=said",
	"/feed.atom", "/search.atom?q={words}", "/story/{story}/feed.atom",
	"/api/v1/stories?date={day}", "/api/v1/stories/{story}", "/api/v1/search?q={words}",
}

// timePages prints how long each route takes when no cache has its answer.
func timePages(ctx context.Context, s *store.Store, archive replay, size int) error {
	const requests = 21
	inputs := make([]*strings.Replacer, requests)
	for i := range inputs {
		a := archive.article(size - 1 - i*size/requests)
		day := a.Published.UTC().Format(time.DateOnly)
		story, err := topStory(ctx, s, day)
		if err != nil {
			return err
		}
		title := strings.Fields(a.Title)
		words := strings.Join(title[len(title)/2:min(len(title)/2+2, len(title))], " ")
		inputs[i] = strings.NewReplacer("{day}", day, "{story}", story, "{words}", url.QueryEscape(words))
	}
	fmt.Printf("  %-46s %6s %7s\n", "ms a page, uncached:", "median", "slowest")
	for _, route := range benchRoutes {
		times := make([]time.Duration, requests)
		for i, input := range inputs {
			var err error
			if _, times[i], err = request(ctx, s, input.Replace(route)); err != nil {
				return err
			}
		}
		slices.Sort(times)
		fmt.Printf("    %-44s %6.1f %7.1f\n", route, milliseconds(times[requests/2]), milliseconds(times[requests-1]))
	}
	return nil
}

func topStory(ctx context.Context, s *store.Store, day string) (id string, err error) {
	body, _, err := request(ctx, s, "/api/v1/stories?limit=1&date="+day)
	if err != nil {
		return "", err
	}
	var edition struct{ Stories []struct{ ID json.Number } }
	if err := json.Unmarshal(body, &edition); err != nil {
		return "", err
	}
	if len(edition.Stories) == 0 {
		return "", fmt.Errorf("%s has no story", day)
	}
	return edition.Stories[0].ID.String(), nil
}

// request asks a new site, whose cache is therefore empty.
func request(ctx context.Context, s *store.Store, path string) ([]byte, time.Duration, error) {
	site, err := web.New(web.Options{Store: s, BaseURL: &url.URL{Scheme: "http", Host: "localhost", Path: "/"}})
	if err != nil {
		return nil, 0, err
	}
	answer, start := httptest.NewRecorder(), time.Now()
	site.ServeHTTP(answer, httptest.NewRequestWithContext(ctx, http.MethodGet, "http://localhost"+path, nil))
	if answer.Code != http.StatusOK {
		return nil, 0, fmt.Errorf("%s gives %d", path, answer.Code)
	}
	return answer.Body.Bytes(), time.Since(start), nil
}
