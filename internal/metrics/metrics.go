// Package metrics gives Prometheus figures for one process and for the database that it works on.
package metrics

import (
	"crypto/sha256"
	"crypto/subtle"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Path is where the figures are served.
const Path = "/metrics"

// Metrics is a pipeline's Observer and the handler of Path.
type Metrics struct {
	token    string
	page     http.Handler
	polls    *prometheus.CounterVec
	fetches  *prometheus.CounterVec
	lag      prometheus.Histogram
	requests *prometheus.HistogramVec
}

// New returns figures that are shown only to the bearer of token, and to nobody if that is empty.
func New(token string, status StatusReader, log *slog.Logger) *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		statusCollector{read: status, log: log})
	with := promauto.With(registry)
	outcomes := func(name, help string) *prometheus.CounterVec {
		counters := with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{"result"})
		// A series that is absent until its first event hides that event from rate().
		counters.WithLabelValues(result(true))
		counters.WithLabelValues(result(false))
		return counters
	}
	return &Metrics{
		token:   token,
		page:    promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}),
		polls:   outcomes("essence_feed_polls_total", "Polls of feeds by this process."),
		fetches: outcomes("essence_page_fetches_total", "Fetches of articles' pages by this process."),
		lag: with.NewHistogram(prometheus.HistogramOpts{
			Name: "essence_publication_lag_seconds", Help: "Time from the publication of a story's newest text to a new version of its summary.",
			Buckets: []float64{10, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200, 21600, 86400},
		}),
		requests: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "essence_http_request_duration_seconds", Help: "Time taken to answer requests.",
			Buckets: []float64{0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5},
		}, []string{"route", "code"}),
	}
}

// Polled counts a poll of a feed.
func (m *Metrics) Polled(ok bool) { m.polls.WithLabelValues(result(ok)).Inc() }

// Fetched counts a fetch of a page.
func (m *Metrics) Fetched(ok bool) { m.fetches.WithLabelValues(result(ok)).Inc() }

// Shown notes how long news took to reach its page.
func (m *Metrics) Shown(lag time.Duration) { m.lag.Observe(lag.Seconds()) }

func result(ok bool) string {
	if ok {
		return "ok"
	}
	return "failed"
}

// ServeHTTP answers a scrape. Where a request comes from grants nothing, as a proxy makes every visitor local.
func (m *Metrics) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	if !m.admits(r) {
		w.Header().Set("WWW-Authenticate", `Bearer realm="metrics"`)
		http.Error(w, "These figures need the bearer token that is set in ESSENCE_METRICS_TOKEN.", http.StatusUnauthorized)
		return
	}
	m.page.ServeHTTP(w, r)
}

// admits compares digests, so that its time tells nothing of the token, not even its length.
func (m *Metrics) admits(r *http.Request) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	given, wanted := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(m.token))
	return m.token != "" && strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare(given[:], wanted[:]) == 1
}
