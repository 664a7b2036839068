package access_test

import (
	"encoding/base64"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"essence/web/assets"
)

func basic(password string) []string {
	return []string{"Authorization", "Basic " + base64.StdEncoding.EncodeToString([]byte("anyone:"+password))}
}

func TestAReaderPasswordClosesTheSite(t *testing.T) {
	t.Parallel()
	open := newRig(t, "")
	r := startRig(t, open.db, readerPassword)
	reader := r.send("/sign-in", url.Values{"password": {readerPassword}}).cookie()
	ways := map[string][]string{
		"a reader's session": {"Cookie", reader}, "the operator's": {"Cookie", r.signIn(adminPassword).cookie()}, "Basic": basic(readerPassword),
	}
	for _, route := range []string{"/", "/story/1", "/search?q=ferry", "/picture/1", "/feed.atom", "/search.atom?q=ferry", "/api/v1/stories", "/healthz/x", "/administer"} {
		got := r.send(route, nil, "Cookie", "essence_reader=made-up")
		if got.status != http.StatusUnauthorized || !strings.HasPrefix(got.header.Get("WWW-Authenticate"), "Basic ") {
			t.Errorf("%s gave a stranger %d and %v", route, got.status, got.header)
		}
		for way, headers := range ways {
			got := r.send(route, nil, headers...)
			if r.want(route+" with "+way, got, open.send(route, nil).status); !slices.Contains(got.header.Values("Cache-Control"), "private") {
				t.Errorf("a shared cache may keep %s: %v", route, got.header)
			}
		}
	}
	for _, route := range []string{"/healthz", assets.Stylesheet.Path, "/unsubscribe/TOKEN"} {
		r.want(route, r.send(route, nil), open.send(route, nil).status)
	}
	r.want("a mail program's unsubscribing", r.send("/unsubscribe/TOKEN", url.Values{}, "Origin", "https://mail.example"), http.StatusNotFound)

	if got := r.send("/week", nil, "Accept", "text/html"); !strings.Contains(got.body, `value="/week"`) || got.header.Get("WWW-Authenticate") != "" {
		t.Errorf("a browser got %+v, want a form", got)
	}
	r.want("a feed reader that prefers HTML", r.send("/feed.atom", nil, "Accept", "text/html, */*"), http.StatusUnauthorized)
}

func TestAReaderIsNoOperator(t *testing.T) {
	t.Parallel()
	r := newRig(t, readerPassword)
	cookie := r.send("/sign-in", url.Values{"password": {readerPassword}}).cookie()
	if r.isAdmin(cookie) || r.isAdmin(strings.Replace(cookie, "reader", "admin", 1)) {
		t.Error("a reader's session opens the admin pages")
	}
	r.want("the reader password at /admin", r.signIn(readerPassword), http.StatusForbidden)
	r.want("Basic at /admin", r.send("/admin", nil, basic(adminPassword)...), http.StatusForbidden)
}

func TestANewReaderPasswordEndsReadersSessions(t *testing.T) {
	t.Parallel()
	r := newRig(t, readerPassword)
	cookie := r.send("/sign-in", url.Values{"password": {readerPassword}}).cookie()
	r.want("after a restart", startRig(t, r.db, readerPassword).send("/", nil, "Cookie", cookie), http.StatusOK)
	r.want("after a change", startRig(t, r.db, "a new password").send("/", nil, "Cookie", cookie), http.StatusUnauthorized)
	r.want("a server that has the old one", r.send("/sign-in", url.Values{"password": {readerPassword}}), http.StatusForbidden)
}

func TestOnlyWrongBasicPasswordsAreLimited(t *testing.T) {
	t.Parallel()
	r := newRig(t, readerPassword)
	for range 50 {
		r.want("a feed reader", r.send("/feed.atom", nil, basic(readerPassword)...), http.StatusOK)
	}
	for range 5 {
		r.want("a guess", r.send("/feed.atom", nil, basic("a guess")...), http.StatusUnauthorized)
	}
	r.want("the right guess, too soon", r.send("/feed.atom", nil, basic(readerPassword)...), http.StatusTooManyRequests)
	r.want("the operator meanwhile", r.signIn(adminPassword), http.StatusSeeOther)
}
