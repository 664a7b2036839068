package admin

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"essence/internal/store"
)

func trackingRoute(id store.TrackingID) string { return "/admin/tracking/" + digits(id) }

func (s *server) trackings(r *http.Request, f frame) (templ.Component, error) {
	if !f.typed.Has("pages") {
		f.typed.Set("pages", digits(s.TrackingBudget))
	}
	trackings, err := s.Store.Trackings(r.Context())
	return f.trackingsPage(trackings), err
}

func (s *server) startTracking(r *http.Request) (done, error) {
	budget, err := strconv.Atoi(cmp.Or(strings.TrimSpace(r.Form.Get("pages")), digits(s.TrackingBudget)))
	if err != nil {
		return done{}, refuse("the most pages to ask for must be a whole number")
	}
	id, err := s.Work.StartTracking(r.Context(), r.Form.Get("address"), budget)
	return done{link: s.Site.Path(trackingRoute(id))}, err
}

func (s *server) tracking(r *http.Request, f frame) (templ.Component, error) {
	t, err := s.Store.Tracking(r.Context(), parseID[store.TrackingID](r.PathValue("id")))
	if err != nil {
		return nil, err
	}
	visits, err := s.Store.Visits(r.Context(), t.ID, perPage)
	return f.trackingPage(t, visits), err
}

func (s *server) stopTracking(r *http.Request) (done, error) {
	return done{s.Site.Path("/admin/tracking"), "Stopped. The articles stay."}, s.Store.StopTracking(r.Context(), parseID[store.TrackingID](r.PathValue("id")))
}
