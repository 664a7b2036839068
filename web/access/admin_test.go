package access_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"essence/internal/store"
	"essence/internal/store/storetest"
	"essence/web/access"
)

func TestAdminPagesNeedASession(t *testing.T) {
	t.Parallel()
	r := newRig(t, "")
	for _, route := range []string{"/admin", "/admin/", "/admin/feeds.opml", "/%61dmin/feeds", "/admin/sign-in/x", "/admin/sign-out"} {
		for _, form := range []url.Values{nil, {}} {
			got := r.send(route, form, "Cookie", "essence_admin=made-up", "X-Forwarded-For", "127.0.0.1")
			if got.status != http.StatusForbidden || !strings.Contains(got.body, `type="password"`) {
				t.Errorf("%s gave %d and %.80q, want the password form", route, got.status, got.body)
			}
		}
	}
	r.want("the open site", r.send("/", nil), http.StatusOK)
	r.want("a wrong password", r.signIn(adminPassword+" "), http.StatusForbidden)
	r.want("an enormous password", r.signIn(strings.Repeat("x", 40<<10)), http.StatusBadRequest)

	in := r.signIn(adminPassword)
	for _, attribute := range []string{"Path=/news;", "HttpOnly", "Secure", "SameSite=Lax"} {
		if cookie := in.header.Get("Set-Cookie"); !strings.Contains(cookie, attribute) {
			t.Errorf("the cookie %q lacks %s", cookie, attribute)
		}
	}
	if got := r.send("/admin", nil, "Cookie", in.cookie()); got.body != adminPage || got.header.Get("Cache-Control") != "no-store" {
		t.Errorf("the operator got %+v", got)
	}
}

func TestThereIsNoDefaultPassword(t *testing.T) {
	t.Parallel()
	r := startRig(t, storetest.New(t), "")
	r.want("an empty password", r.signIn(""), http.StatusForbidden)
}

func TestSessionsAreSharedAndEnd(t *testing.T) {
	t.Parallel()
	first := newRig(t, "")
	second := startRig(t, first.db, "")
	for _, c := range []struct {
		event    string
		happen   func(cookie string)
		survives bool
	}{
		{"a restart with the same setting", func(string) { must(t, access.KeepPassword(t.Context(), first.db, store.Admin, adminPassword)) }, true},
		{"a link to the sign-out form", func(cookie string) { first.send(access.SignOutRoute, nil, "Cookie", cookie) }, true},
		{"signing out", func(cookie string) { first.send(access.SignOutRoute, url.Values{}, "Cookie", cookie) }, false},
		{"a reset", func(string) { must(t, access.ResetPassword(t.Context(), first.db, adminPassword)) }, false},
		{"a month", func(string) {
			_, err := first.db.Pool().Exec(t.Context(), `UPDATE sessions SET ends = ends - interval '31 days'`)
			must(t, err)
		}, false},
		{"a new setting", func(string) { must(t, access.KeepPassword(t.Context(), first.db, store.Admin, "another one")) }, false},
	} {
		cookie := first.signIn(adminPassword).cookie()
		if !second.isAdmin(cookie) {
			t.Fatal("the other server does not know the session")
		}
		if c.happen(cookie); second.isAdmin(cookie) != c.survives {
			t.Errorf("after %s the session is live: %v", c.event, !c.survives)
		}
	}
	first.want("the old password", first.signIn(adminPassword), http.StatusForbidden)
}

func TestTheFirstPasswordIsGivenOnceAndNoSecretIsStored(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	given := make([]string, 4)
	var starts sync.WaitGroup
	for i := range given {
		starts.Go(func() {
			var err error
			if given[i], err = access.FirstPassword(t.Context(), db); err != nil {
				t.Error(err)
			}
		})
	}
	starts.Wait()
	if given = slices.DeleteFunc(given, func(password string) bool { return password == "" }); len(given) != 1 {
		t.Fatalf("the passwords given were %q", given)
	}
	r := startRig(t, db, readerPassword)
	cookie := r.signIn(given[0]).cookie()
	if !r.isAdmin(cookie) {
		t.Fatal("the password that was given does not work")
	}
	var rows string
	must(t, db.Pool().QueryRow(t.Context(), `SELECT string_agg(p::text || encode(digest, 'escape'), '') FROM passwords p, sessions`).Scan(&rows))
	for _, secret := range []string{given[0], readerPassword, strings.TrimPrefix(cookie, "essence_admin=")} {
		if strings.Contains(rows, secret) || strings.Count(rows, "$argon2id$") != 2 {
			t.Errorf("the database holds %s", rows)
		}
	}
}

func TestFormsFromOtherOriginsAreRefused(t *testing.T) {
	t.Parallel()
	r := newRig(t, readerPassword)
	cookie := r.signIn(adminPassword).cookie()
	for _, c := range []struct {
		headers []string
		taken   bool
	}{
		{[]string{"Sec-Fetch-Site", "same-origin"}, true},
		{[]string{"Origin", r.server.URL}, true},            // plain HTTP, where browsers send no Sec-Fetch-Site
		{[]string{"Origin", "https://paper.example"}, true}, // a proxy that changes Host
		{[]string{"Sec-Fetch-Site", "cross-site"}, false},
		{[]string{"Sec-Fetch-Site", "same-site", "Origin", "https://blog.paper.example"}, false},
		{[]string{"Origin", "http://other.example"}, false},
		{[]string{"Origin", "null"}, false},
	} {
		taken := []bool{
			r.send("/admin/poll", url.Values{}, append(c.headers, "Cookie", cookie)...).body == adminPage,
			r.signIn(adminPassword, c.headers...).cookie() != "",
			r.send("/sign-in", url.Values{"password": {readerPassword}}, c.headers...).cookie() != "",
		}
		if slices.Contains(taken, !c.taken) {
			t.Errorf("with %v an admin form and the two sign-ins were taken: %v", c.headers, taken)
		}
	}
	for _, page := range []answer{r.send("/admin", nil), r.send("/admin", nil, "Cookie", cookie), r.send("/", nil, "Accept", "text/html")} {
		if policy := page.header.Get("Referrer-Policy"); policy != "same-origin" {
			t.Errorf("a page with forms has the policy %q, under which they name no origin", policy)
		}
	}
}

func TestSigningInLeadsOnlyWithinTheSite(t *testing.T) {
	t.Parallel()
	r := newRig(t, "")
	if form := r.send("/admin/story/7?q=ferry", nil).body; !strings.Contains(form, `name="next" value="/admin/story/7?q=ferry"`) {
		t.Errorf("the form forgets the page: %s", form)
	}
	for next, want := range map[string]string{
		"/admin/story/7?q=a+b":  "/news/admin/story/7?q=a+b",
		"":                      "/news/admin",
		"https://other.example": "/news/admin",
		"javascript:alert(1)":   "/news/admin",
		"/\t/other.example":     "/news/admin",
		"//other.example/x":     "/news/other.example/x",
		`/\other.example`:       "/news/%5Cother.example",
		"/../other":             "/news/other",
		"/%2e%2e/other":         "/news/other",
		"/%2f/other.example":    "/news/other.example",
	} {
		got := r.send("/admin/sign-in", url.Values{"password": {adminPassword}, "next": {next}})
		if link := got.header.Get("Location"); link != want {
			t.Errorf("%q led to %q, want %q", next, link, want)
		}
	}
}

func from(address string) []string { return []string{"X-Forwarded-For", address} }

func TestWrongPasswordsMustWait(t *testing.T) {
	t.Parallel()
	r := newRig(t, "")
	statuses := make([]int, 12)
	var burst sync.WaitGroup
	for i := range statuses {
		burst.Go(func() { statuses[i] = r.signIn("a guess", from("192.0.2.1")...).status })
	}
	burst.Wait()
	if slices.Sort(statuses); slices.Index(statuses, http.StatusTooManyRequests) != 5 {
		t.Errorf("a burst gave %v, want five tries", statuses)
	}
	if got := r.signIn(adminPassword, from("192.0.2.1")...); got.status != http.StatusTooManyRequests || got.header.Get("Retry-After") != "60" {
		t.Errorf("the right password, too soon, gave %d and %v", got.status, got.header)
	}
	r.want("a made-up cookie", r.signIn(adminPassword, append(from("192.0.2.1"), "Cookie", "essence_admin=x")...), http.StatusTooManyRequests)
	r.want("another address", r.signIn(adminPassword, from("192.0.2.2")...), http.StatusSeeOther)
	r.waited.Add(int64(time.Minute))
	r.want("a minute later", r.signIn(adminPassword, from("192.0.2.1")...), http.StatusSeeOther)
}

func TestStrangersCannotLockOutAFamiliarBrowser(t *testing.T) {
	t.Parallel()
	r := newRig(t, "")
	cookie := r.signIn(adminPassword).cookie()
	must(t, access.ResetPassword(t.Context(), r.db, adminPassword))
	tried := 0
	for i := range 40 {
		if r.signIn("a guess", from(fmt.Sprint("192.0.2.", i/5))...).status == http.StatusForbidden {
			tried++
		}
	}
	if tried != 30 {
		t.Errorf("eight addresses had %d guesses, want 30", tried)
	}
	r.want("a new browser", r.signIn(adminPassword, from("198.51.100.1")...), http.StatusTooManyRequests)
	r.want("the operator's browser, at a guesser's address", r.signIn(adminPassword, append(from("192.0.2.1"), "Cookie", cookie)...), http.StatusSeeOther)
	r.waited.Add(int64(5 * time.Second))
	r.want("a new browser, once they stop", r.signIn(adminPassword, from("198.51.100.1")...), http.StatusSeeOther)
}
