package admin

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/a-h/templ"

	"essence/crawler"
	"essence/internal/news"
	"essence/internal/store"
	"essence/web/views"
)

func erasureKey(r *http.Request) (url, key string, err error) {
	url = strings.TrimSpace(r.Form.Get("url"))
	if key, err = crawler.Key(url); err != nil {
		err = refuse("that is not an article’s whole address, which begins with http or https")
	}
	return url, key, err
}

func (s *server) confirmErasure(r *http.Request, f frame) (templ.Component, error) {
	url, key, err := erasureKey(r)
	if err != nil {
		return nil, err
	}
	found, err := s.Store.FindAddress(r.Context(), key)
	var shown []news.Article // none for a hidden outlet's, which can be erased all the same
	if len(found.Hits) > 0 {
		shown, err = s.Store.Listings(r.Context(), []news.ArticleID{found.Hits[0].Article})
	}
	return f.erasePage(url, shown), err
}

func (s *server) erase(r *http.Request) (done, error) {
	url, _, err := erasureKey(r)
	if err != nil {
		return done{}, err
	}
	erased, err := s.Work.Remove(r.Context(), url)
	notice := fmt.Sprintf("Erased “%.120s”, and took it out of %s.", erased.Title, views.Count(erased.Versions, "summary version", "summary versions"))
	switch {
	case errors.Is(err, store.ErrNotFound):
		err = refuse("no article is known at that address")
	case erased.Article == 0:
		notice = "No article is stored from that address, and none will be."
	case len(erased.Copies) > 0:
		notice += " " + views.Count(len(erased.Copies), "near-identical article remains", "near-identical articles remain") + " in the story below."
		return done{s.Site.Path("/admin/stories", "q", erased.Copies[0]), notice}, err
	}
	return done{s.Site.Path("/admin/stories"), notice}, err
}
