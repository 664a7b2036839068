package access_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"essence/internal/store"
	"essence/internal/store/storetest"
	"essence/web"
	"essence/web/access"
)

const (
	adminPassword  = "the operator’s own"
	readerPassword = "for the family"
	adminPage      = "the admin page"
)

// rig is the real site under /news, behind a gate that trusts a proxy on loopback, with a stand-in for the admin pages.
type rig struct {
	t      *testing.T
	db     *store.Store
	server *httptest.Server
	waited atomic.Int64 // moves the gate's clock
}

func newRig(t *testing.T, reader string) *rig {
	t.Helper()
	db := storetest.New(t)
	must(t, access.KeepPassword(t.Context(), db, store.Admin, adminPassword))
	return startRig(t, db, reader)
}

// startRig stands for one process that serves db.
func startRig(t *testing.T, db *store.Store, reader string) *rig {
	t.Helper()
	r := &rig{t: t, db: db}
	start := time.Now()
	opts := web.Options{
		Store: db, BaseURL: &url.URL{Scheme: "https", Host: "paper.example", Path: "/news"},
		Now: func() time.Time { return start.Add(time.Duration(r.waited.Load())) },
	}
	gate, err := access.New(t.Context(), access.Options{
		Store: db, Site: web.Look(opts), ReaderPassword: reader, TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")},
	})
	must(t, err)
	admin := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, adminPage) })
	opts.Wrap = func(site http.Handler) http.Handler { return gate.Guard(site, admin) }
	site, err := web.New(opts)
	must(t, err)
	r.server = httptest.NewServer(site)
	t.Cleanup(r.server.Close)
	return r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type answer struct {
	status int
	header http.Header
	body   string
}

// cookie is what the browser would send back.
func (a answer) cookie() string {
	pair, _, _ := strings.Cut(a.header.Get("Set-Cookie"), ";")
	return pair
}

// send follows no redirect. It posts the form, if there is one. Headers are names and values in turn.
func (r *rig) send(route string, form url.Values, headers ...string) answer {
	r.t.Helper()
	method := http.MethodGet
	if form != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(r.t.Context(), method, r.server.URL+"/news"+route, strings.NewReader(form.Encode()))
	must(r.t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := r.server.Client().Transport.RoundTrip(request)
	must(r.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(r.t, err)
	return answer{response.StatusCode, response.Header, string(body)}
}

func (r *rig) signIn(password string, headers ...string) answer {
	r.t.Helper()
	return r.send("/admin/sign-in", url.Values{"password": {password}}, headers...)
}

func (r *rig) isAdmin(cookie string) bool {
	r.t.Helper()
	return r.send("/admin", nil, "Cookie", cookie).body == adminPage
}

func (r *rig) want(what string, got answer, status int) {
	r.t.Helper()
	if got.status != status {
		r.t.Errorf("%s gave %d, want %d", what, got.status, status)
	}
}
