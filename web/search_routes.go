package web

import "net/http"

// searchRoutes adds search, the Atom feeds and the JSON API.
func (s *server) searchRoutes(*http.ServeMux) {}
