package metrics

import (
	"cmp"
	"net/http"
	"strconv"
	"time"
)

// Wrap serves Path, and times every other request under the pattern that next's ServeMux gave it.
// Patterns are few whatever visitors ask for, which paths are not.
func (m *Metrics) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == Path {
			m.ServeHTTP(w, r)
			return
		}
		start, answer := time.Now(), &statusWriter{ResponseWriter: w, status: http.StatusOK}
		next.ServeHTTP(answer, r)
		route := r.Pattern
		if r.Method == http.MethodConnect {
			route = "" // ServeMux may give such a request its own path as a pattern
		}
		m.requests.WithLabelValues(cmp.Or(route, "/"), strconv.Itoa(answer.status)).Observe(time.Since(start).Seconds())
	})
}

// statusWriter remembers the status of an answer.
type statusWriter struct {
	http.ResponseWriter

	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

// Unwrap is for http.ResponseController.
func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
