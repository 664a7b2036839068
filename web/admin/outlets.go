package admin

import (
	"net/http"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"essence/internal/news"
)

// activeDays is the period over which the list counts each outlet's articles.
const activeDays = 30

type priority struct {
	value        int
	name, effect string
}

var priorities = []priority{
	{1, "Preferred", "Its coverage counts double, and its headlines and sentences win close calls."},
	{0, "Normal", ""},
	{-1, "Low", "Its coverage counts half, and its headlines and sentences lose close calls."},
}

func (s *server) outlets(r *http.Request, f frame) (templ.Component, error) {
	_, newest, err := s.Store.Extent(r.Context())
	if err != nil {
		return nil, err
	}
	outlets, err := s.Store.Outlets(r.Context(), strings.TrimSpace(r.Form.Get("q")),
		newest.AddDate(0, 0, -activeDays), (pageNumber(r.Form)-1)*perPage, perPage+1)
	return f.outletsPage(outlets[:min(perPage, len(outlets))], len(outlets) > perPage), err
}

func (s *server) outlet(r *http.Request, f frame) (templ.Component, error) {
	o, err := s.Store.Outlet(r.Context(), r.Form.Get("site"))
	if !f.typed.Has("name") {
		f.typed.Set("name", o.Name)
		f.typed.Set("priority", digits(o.Priority))
		if o.Hidden {
			f.typed.Set("hidden", "on")
		}
	}
	return f.outletPage(o), err
}

func (s *server) outletLink(site string) string { return s.Site.Path("/admin/outlet", "site", site) }

func (s *server) saveOutlet(r *http.Request) (done, error) {
	name, err := typedName(r, "name")
	chosen := slices.IndexFunc(priorities, func(p priority) bool { return digits(p.value) == r.Form.Get("priority") })
	switch {
	case err != nil:
		return done{}, err
	case name == "":
		return done{}, refuse("an outlet needs a name")
	case chosen < 0:
		return done{}, refuse("choose a priority")
	}
	o := news.Outlet{Site: r.Form.Get("site"), Name: name, Priority: priorities[chosen].value}
	return done{s.outletLink(o.Site), "Saved. Its stories follow in a moment."}, s.Store.SaveOutlet(r.Context(), o, r.Form.Has("hidden"))
}

func (s *server) addAlias(r *http.Request) (done, error) {
	o, err := s.Store.Outlet(r.Context(), r.Form.Get("site"))
	if err != nil {
		return done{}, err
	}
	typed := strings.TrimSpace(r.Form.Get("alias"))
	if !strings.Contains(typed, "://") {
		typed = "https://" + typed
	}
	const longestHost = 253
	switch alias := news.SiteOf(typed); {
	case !strings.ContainsAny(alias, ".:") || len(alias) > longestHost:
		return done{}, refuse("that is not a site: write it as example.org")
	case alias == o.Site:
		return done{}, refuse("that is part of %s already", o.Site)
	default:
		return done{s.outletLink(o.Site), "Articles from " + alias + " are now credited to " + o.Name + "."}, s.Store.AddAlias(r.Context(), alias, o.Outlet)
	}
}

func (s *server) removeAlias(r *http.Request) (done, error) {
	alias := r.Form.Get("former")
	return done{s.outletLink(r.Form.Get("site")), alias + " is an outlet of its own again."}, s.Store.RemoveAlias(r.Context(), alias)
}
