package web

import (
	"fmt"
	"net/http"

	"essence/web/assets"
)

func (s *server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", s.cached(s.day))
	mux.Handle("GET /day/{date}", s.cached(s.day))
	mux.Handle("GET /week", s.cached(s.week))
	mux.Handle("GET /week/{date}", s.cached(s.week))
	mux.Handle("GET /archive", s.cached(s.archive))
	mux.Handle("GET /changes", s.cached(s.changes))
	mux.Handle("GET /sources", s.cached(s.sources))
	mux.Handle("GET /following", s.cached(s.following))
	mux.Handle("GET /story/{id}", s.cached(s.story))
	mux.Handle("GET /story/{id}/version/{version}", s.cached(s.story))
	mux.Handle("GET /picture/{article}", s.fresh(s.picture))
	mux.Handle("GET /robots.txt", s.fresh(s.robots))
	mux.Handle("GET /healthz", s.fresh(s.health))
	for _, file := range assets.Files() {
		mux.Handle("GET "+file.Path, s.static(file))
	}
	s.searchRoutes(mux)
	mux.Handle("/", s.fresh(unrouted))
	return mux
}

func unrouted(r *http.Request) (*reply, error) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		return nil, problem{http.StatusMethodNotAllowed, "This site only answers GET and HEAD requests."}
	}
	return nil, notFound("There is no page at this address.")
}

func (s *server) health(r *http.Request) (*reply, error) {
	if err := s.store.Ping(r.Context()); err != nil {
		s.log.WarnContext(r.Context(), "health check failed", "error", err)
		return newReply(plainText, []byte("the database does not answer\n")).withStatus(http.StatusServiceUnavailable), nil
	}
	return newReply(plainText, []byte("ok\n")), nil
}

// robots keeps crawlers from the pages that are computed on request. It bars no others, so that their noindex is seen.
func (s *server) robots(*http.Request) (*reply, error) {
	return newReply(plainText, fmt.Appendf(nil, "User-agent: *\nDisallow: %[1]s/search\nDisallow: %[1]s/story/*?\n", s.site.Prefix())), nil
}

// static serves a file whose address changes with its content.
func (s *server) static(file assets.File) http.Handler {
	rep := newReply(file.ContentType, file.Body)
	rep.cacheControl = "max-age=31536000, immutable"
	return s.fresh(func(*http.Request) (*reply, error) { return rep, nil })
}
