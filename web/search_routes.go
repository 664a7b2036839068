package web

import (
	"net/http"

	"essence/web/views"
)

// searchRoutes adds search, the Atom feeds, the JSON API and unsubscribing. Searches seldom repeat,
// and would only push other pages out of the cache.
func (s *server) searchRoutes(mux *http.ServeMux) {
	mux.Handle("GET /search", s.fresh(s.searchPage))
	mux.Handle("GET /opensearch.xml", s.fresh(s.openSearch))

	mux.Handle("GET /feed.atom", s.cached(s.frontFeed))
	mux.Handle("GET /search.atom", s.cached(s.searchFeed))
	mux.Handle("GET /story/{id}/feed.atom", s.cached(s.storyFeed))

	mux.Handle("GET /api/v1/stories", s.cached(s.apiStories))
	mux.Handle("GET /api/v1/stories/{id}", s.cached(s.apiStory))
	mux.Handle("GET /api/v1/search", s.fresh(s.apiSearch))

	mux.Handle("GET "+views.UnsubscribeRoute+"{token}", s.fresh(s.unsubscribe))
	mux.Handle("POST "+views.UnsubscribeRoute+"{token}", s.fresh(s.unsubscribe))
}
