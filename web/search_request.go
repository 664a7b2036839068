package web

import (
	"context"
	"net/http"
	"strings"
	"time"

	"essence/crawler"
	"essence/internal/edition"
	"essence/internal/store"
	"essence/internal/store/fulltext"
	"essence/web/views"
)

// searchRequest is a search as the reader wrote it, and as the store takes it.
type searchRequest struct {
	form       views.SearchForm
	search     store.Search
	addressKey string // set, in place of search.Query, when the reader pasted an article's address
}

func searchForm(r *http.Request) views.SearchForm {
	query := r.URL.Query()
	field := func(name string) string { return strings.TrimSpace(query.Get(name)) }
	return views.SearchForm{
		Query: field("q"), From: field("from"), To: field("to"), Before: field("before"),
		Outlet: field("outlet"), Section: field("section"),
	}
}

func (s *server) parseSearch(form views.SearchForm) (req searchRequest, err error) {
	req = searchRequest{form: form, search: store.Search{Outlet: form.Outlet, Section: form.Section}}
	if req.addressKey = pastedAddress(form.Query); req.addressKey != "" {
		return req, nil
	}
	if req.search.Query, err = fulltext.Parse(form.Query); err != nil {
		return req, badRequest("That is too long: %v.", err)
	}
	if form.From != "" {
		if req.search.From, err = s.parseDay(form.From); err != nil {
			return req, err
		}
	}
	if form.To != "" {
		last, err := s.parseDay(form.To)
		if err != nil {
			return req, err
		}
		if last.Before(req.search.From) {
			return req, badRequest("The last day, %s, comes before the first, %s.", form.To, form.From)
		}
		req.search.Before = edition.Midnight(last, 1)
	}
	if form.Before != "" {
		before, err := time.Parse(time.RFC3339, form.Before)
		if err != nil {
			return req, badRequest("“before” must be a time such as 2026-04-16T14:20:00Z.")
		}
		if form.To == "" || before.Before(req.search.Before) {
			req.search.Before = before
		}
	}
	return req, nil
}

// parseRequiredSearch is for the routes that have no form to show in place of a missing query.
func (s *server) parseRequiredSearch(r *http.Request) (searchRequest, error) {
	req, err := s.parseSearch(searchForm(r))
	if err == nil && req.blank() {
		err = badRequest("“q” must hold a word to search for.")
	}
	return req, err
}

func (req searchRequest) blank() bool { return req.addressKey == "" && req.search.Query.Empty() }

// pastedAddress returns the key of a query that is a web address, or "". Without its scheme an
// address needs a host and a path, so that "example.com" and "9/11" are still words.
func pastedAddress(query string) string {
	if strings.ContainsAny(query, " \t\n\"") {
		return ""
	}
	if host, path, _ := strings.Cut(query, "/"); strings.Contains(host, ".") && path != "" && host[len(host)-1] >= 'A' {
		query = "https://" + query
	}
	key, _ := crawler.Key(query) // empty for what is not an address
	return key
}

func (s *server) find(ctx context.Context, req searchRequest) (store.Found, error) {
	if req.addressKey != "" {
		return s.store.FindAddress(ctx, req.addressKey)
	}
	return s.store.Search(ctx, req.search)
}
