package admin

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/a-h/templ"

	"essence/crawler/opml"
	"essence/internal/store"
	"essence/web/access"
	"essence/web/views"
)

const (
	// patience is the longest that a request may take. It leaves time to answer before the HTTP server gives up.
	patience = 100 * time.Second
	// maxForm holds the largest list of feeds, in memory, since the disk may be read-only.
	maxForm = opml.MaxBytes + 1<<20

	noticeCookie  = "essence_notice"
	longestNotice = 300 // characters, which fit in a cookie in any script
)

// frame is what every page is drawn with. Pages are its methods.
type frame struct {
	views.Site

	notice  string     // what the last form did
	problem string     // why this one was refused
	typed   url.Values // the request's fields
}

// A page reads what it shows, and writes nothing itself.
type page func(*http.Request, frame) (templ.Component, error)

// An action does what a form asks, or returns a store.Refusal.
type action func(*http.Request) (done, error)

// done says where to go after a form, and what to say there.
type done struct{ link, notice string }

func refuse(format string, args ...any) error { return store.Refusal(fmt.Sprintf(format, args...)) }

func (s *server) show(p page) http.Handler {
	return s.serve(func(w http.ResponseWriter, r *http.Request) error {
		f := frame{Site: s.Site, typed: r.Form}
		if cookie, err := r.Cookie(noticeCookie); err == nil {
			f.notice, _ = url.QueryUnescape(cookie.Value) // a damaged one says nothing
			http.SetCookie(w, access.Cookie(s.Site, noticeCookie, "", -time.Second))
		}
		return render(w, r, http.StatusOK, p, f)
	})
}

// submit redirects after an action, so that reloading does not repeat it.
func (s *server) submit(a action, again page) http.Handler {
	return s.serve(func(w http.ResponseWriter, r *http.Request) error {
		result, err := a(r)
		if refusal, ok := errors.AsType[store.Refusal](err); ok {
			return render(w, r, http.StatusUnprocessableEntity, again, frame{Site: s.Site, problem: sentence(refusal), typed: r.Form})
		} else if err != nil {
			return err
		}
		s.Work.Nudge()
		s.Log.InfoContext(r.Context(), "the operator made a change", "form", r.URL.Path)
		notice := url.QueryEscape(fmt.Sprintf("%.*s", longestNotice, result.notice))
		http.SetCookie(w, access.Cookie(s.Site, noticeCookie, notice, time.Minute))
		http.Redirect(w, r, result.link, http.StatusSeeOther)
		return nil
	})
}

func render(w http.ResponseWriter, r *http.Request, status int, p page, f frame) error {
	component, err := p(r, f)
	if err == nil {
		templ.Handler(component, templ.WithStatus(status)).ServeHTTP(w, r)
	}
	return err
}

// serve reads a request's fields, and explains a handler's error.
func (s *server) serve(handle func(http.ResponseWriter, *http.Request) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), patience)
		defer cancel()
		timed := r.WithContext(ctx)
		err := readForm(w, timed)
		if err == nil {
			err = handle(w, timed)
		}
		if err == nil || r.Context().Err() != nil {
			return
		}
		status, message := http.StatusNotFound, "There is nothing at this address. It may have been removed."
		if refusal, ok := errors.AsType[store.Refusal](err); ok {
			status, message = http.StatusBadRequest, sentence(refusal)
		} else if !errors.Is(err, store.ErrNotFound) && !errors.Is(err, store.ErrNoTracking) {
			s.Log.ErrorContext(ctx, "an admin page failed", "path", r.URL.Path, "error", err)
			status, message = http.StatusInternalServerError, "That did not work, and the cause is in the server’s log."
		}
		templ.Handler(frame{Site: s.Site}.failure(status, message), templ.WithStatus(status)).ServeHTTP(w, r)
	})
}

// readForm fills r.Form, with nothing that Postgres would not take as text.
func readForm(w http.ResponseWriter, r *http.Request) error {
	r.Body = http.MaxBytesReader(w, r.Body, maxForm)
	err := r.ParseForm()
	if err == nil {
		err = r.ParseMultipartForm(maxForm)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refuse("that is larger than %d MB", opml.MaxBytes>>20)
	} else if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return refuse("the form is damaged: %v", err)
	}
	for _, values := range r.Form {
		if all := strings.Join(values, " "); !utf8.ValidString(all) || strings.ContainsRune(all, 0) {
			return refuse("the form is not valid text")
		}
	}
	return nil
}

func sentence(refusal store.Refusal) string {
	first, size := utf8.DecodeRuneInString(string(refusal))
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(string(refusal[size:]), ".") + "."
}

// parseID gives 0, which names no row, for what is not a number.
func parseID[ID ~int64](typed string) ID {
	id, _ := strconv.ParseInt(typed, 10, 64)
	return ID(id)
}

func digits[N ~int | ~int64](n N) string { return strconv.FormatInt(int64(n), 10) }

// perPage is how many feeds or outlets one page lists.
const perPage = 200

// pageNumber counts from 1.
func pageNumber(form url.Values) int {
	return int(min(max(1, parseID[int64](form.Get("page"))), 1e6))
}
