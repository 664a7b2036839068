package main

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"
)

const testToken = "0123456789abcdef"

func scrape(t *testing.T, address, authorization string) (status int, figures string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Authorization", authorization)
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	if err != nil {
		t.Fatal(err)
	}
	return answer.StatusCode, string(body)
}

func TestMetricsAreClosedToVisitors(t *testing.T) {
	t.Parallel()
	p := newProgram(t)
	p.with("ESSENCE_METRICS_TOKEN=short").refuses("at least 16", "serve")
	p.with("ESSENCE_METRICS_LISTEN=127.0.0.1:0").refuses("needs ESSENCE_METRICS_TOKEN", "worker")
	for _, token := range []string{"", testToken} {
		_, site := p.with("ESSENCE_METRICS_TOKEN="+token).serve("serve", "--no-crawl")
		for _, authorization := range []string{"", "Bearer ", "Bearer wrong", "Basic " + testToken} {
			if status, body := scrape(t, site+"/metrics", authorization); status != http.StatusUnauthorized || strings.Contains(body, "essence_") {
				t.Errorf("with the token %q, %q gets %d: %s", token, authorization, status, body)
			}
		}
	}
}

func TestMetricsOfASiteAndAWorker(t *testing.T) {
	t.Parallel()
	room, _ := startNewsroom(t, ferryStory(time.Now().Add(-5*time.Hour)))
	w := newWatched(t)
	w.follow(room)
	p := w.with("ESSENCE_METRICS_TOKEN="+testToken, "ESSENCE_METRICS_LISTEN=127.0.0.1:0")
	_, site := p.serve("serve", "--no-crawl")
	page(t, site, "/healthz")
	get(t, site+"/story/404")
	get(t, site+"/story/405")
	_, figures := scrape(t, site+"/metrics", "Bearer "+testToken)
	wantAll(t, "the site's figures", figures, `essence_queue_depth{stage="poll"} 3`, "essence_workers 0", "essence_database_up 1",
		`essence_http_request_duration_seconds_count{code="200",route="GET /healthz"} 1`,
		`essence_http_request_duration_seconds_count{code="404",route="GET /story/{id}"} 2`)

	_, worker := p.serve("worker")
	w.awaitFinished(3)
	eventually(t, "the worker has noted the lag", func() bool {
		_, figures = scrape(t, worker, "Bearer "+testToken)
		return !strings.Contains(figures, "essence_publication_lag_seconds_count 0")
	})
	wantAll(t, "the worker's figures", figures, `essence_feed_polls_total{result="ok"} 3`, `essence_page_fetches_total{result="ok"} 3`,
		`essence_page_fetches_total{result="failed"} 0`, `essence_publication_lag_seconds_bucket{le="7200"} 0`,
		`essence_queue_depth{stage="poll"} 0`, "essence_articles 3", "essence_workers 1")
	if status, _ := get(t, worker); status != http.StatusUnauthorized {
		t.Errorf("a visitor gets %d from the worker", status)
	}
}
