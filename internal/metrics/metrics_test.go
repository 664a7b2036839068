package metrics

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"essence/internal/store"
)

// withoutDatabase wraps a site of one route.
func withoutDatabase() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/story/{id}/", func(http.ResponseWriter, *http.Request) {})
	unreachable := func(context.Context) (store.Status, error) { return store.Status{}, errors.New("unreachable") }
	return New("token", unreachable, slog.New(slog.DiscardHandler)).Wrap(mux)
}

func figuresOf(site http.Handler) string {
	request, answer := httptest.NewRequest(http.MethodGet, Path, nil), httptest.NewRecorder()
	request.Header.Set("Authorization", "bearer token")
	site.ServeHTTP(answer, request)
	return answer.Body.String()
}

func TestAScrapeOutlastsTheDatabase(t *testing.T) {
	figures := figuresOf(withoutDatabase())
	if !strings.Contains(figures, "essence_database_up 0") || !strings.Contains(figures, "go_goroutines") || strings.Contains(figures, "queue_depth") {
		t.Errorf("the figures are:\n%s", figures)
	}
}

func TestVisitorsCannotAddSeries(t *testing.T) {
	site := withoutDatabase()
	for _, method := range []string{http.MethodGet, http.MethodConnect, "INVENTED"} {
		for _, path := range []string{"/invented", "/story/invented", "/story/invented/", "//invented/../x"} {
			site.ServeHTTP(httptest.NewRecorder(), httptest.NewRequest(method, path, nil))
		}
	}
	if figures := figuresOf(site); strings.Contains(strings.ToLower(figures), "invented") || !strings.Contains(figures, `route="/story/{id}/"`) {
		t.Errorf("the figures are:\n%s", figures)
	}
}

func BenchmarkTimingARequest(b *testing.B) {
	site, request, answer := withoutDatabase(), httptest.NewRequest(http.MethodGet, "/story/1/", nil), httptest.NewRecorder()
	b.ReportAllocs()
	for b.Loop() {
		site.ServeHTTP(answer, request)
	}
}
