// Package access decides who may see what: the admin pages are the operator's,
// and a reader password may close all the rest. Where a request comes from grants nothing.
package access

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/maypok86/otter/v2"

	"essence/internal/store"
	"essence/web/views"
)

// Options configure a gate.
type Options struct {
	Store          *store.Store
	Site           views.Site
	ReaderPassword string         // empty leaves the site open
	TrustedProxies []netip.Prefix // whose X-Forwarded-For tells clients apart
	Log            *slog.Logger   // nil discards
}

// Gate stands before a site and its admin pages. Sessions are in the database, so any number may serve one site.
type Gate struct {
	Options

	admin, reader *door // reader is nil while the site is open
	origins       *http.CrossOriginProtection
	readers       *otter.Cache[visitor, bool] // whether they may read
}

// door is the way in for one role.
type door struct {
	role    store.Role
	route   string // where its form is sent
	home    string
	life    time.Duration // of a session
	guesses *guesses
	// key returns the stored hash, and a test of passwords against it.
	key func(context.Context) (hash string, fits func(password string) bool, err error)
}

// visitor is a browser's cookies.
type visitor struct{ admin, reader string }

const (
	day = 24 * time.Hour
	// readerMemory spares a closed site a query for each request. A session that has ended can read for this much longer.
	readerMemory = 3 * time.Second
)

// New returns a gate. It stores the reader password, and so ends readers' sessions if that has changed.
func New(ctx context.Context, opts Options) (*Gate, error) {
	opts.Log = cmp.Or(opts.Log, slog.New(slog.DiscardHandler))
	g := &Gate{Options: opts, origins: http.NewCrossOriginProtection()}
	// A proxy may change the Host header, which is all that a browser on plain HTTP can be checked against.
	if err := g.origins.AddTrustedOrigin(strings.ToLower(opts.Site.Absolute(""))); err != nil {
		return nil, err
	}
	g.admin = &door{role: store.Admin, route: "/admin/sign-in", home: "/admin", life: 30 * day, guesses: newGuesses()}
	g.admin.key = func(ctx context.Context) (string, func(string) bool, error) {
		hash, err := opts.Store.PasswordHash(ctx, store.Admin)
		return hash, func(password string) bool { return matches(password, hash) }, err
	}
	if opts.ReaderPassword == "" {
		return g, nil
	}

	hash, err := storePassword(ctx, opts.Store, store.Reader, opts.ReaderPassword, true)
	if err != nil {
		return nil, fmt.Errorf("store the reader password: %w", err)
	}
	// Feed readers send it with every request, so it is compared with the setting and not with the slow hash.
	wanted := sha256.Sum256([]byte(opts.ReaderPassword))
	fits := func(password string) bool {
		given := sha256.Sum256([]byte(password))
		return subtle.ConstantTimeCompare(given[:], wanted[:]) == 1
	}
	g.reader = &door{role: store.Reader, route: "/sign-in", home: "/", life: 365 * day, guesses: newGuesses()}
	g.reader.key = func(context.Context) (string, func(string) bool, error) { return hash, fits, nil }
	g.readers = otter.Must(&otter.Options[visitor, bool]{MaximumSize: 10_000, ExpiryCalculator: otter.ExpiryWriting[visitor, bool](readerMemory)})
	return g, nil
}

// Guard serves admin to the operator at /admin and below, and site to readers. Paths are without the base address's.
func (g *Gate) Guard(site, admin http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var err error
		switch path := r.URL.Path; {
		case path == "/admin" || strings.HasPrefix(path, "/admin/"):
			err = g.serveAdmin(w, r, admin)
		case g.reader == nil || isPublic(path):
			site.ServeHTTP(w, r)
		default:
			err = g.serveClosed(w, r, site)
		}
		if err != nil && r.Context().Err() == nil {
			g.Log.ErrorContext(r.Context(), "could not check a visitor's access", "error", err)
			g.refuse(w, r, http.StatusServiceUnavailable, "The database does not answer. Please try again in a moment.")
		}
	})
}

// isPublic is true of what a closed site must still serve: it holds no news.
func isPublic(path string) bool {
	return path == "/healthz" || strings.HasPrefix(path, "/static/") || strings.HasPrefix(path, views.UnsubscribeRoute)
}

func (g *Gate) serveAdmin(w http.ResponseWriter, r *http.Request, admin http.Handler) error {
	setHeaders(w.Header())
	if !g.isSameOrigin(w, r) {
		return nil
	}
	if r.URL.Path == g.admin.route {
		return g.signIn(w, r, g.admin)
	}
	token := g.admin.token(r)
	switch session, err := g.session(r.Context(), g.admin, token); {
	case err != nil:
		return err
	case !session.Live:
		g.askForPassword(w, r, g.admin)
	case r.URL.Path == SignOutRoute && r.Method == http.MethodPost:
		if err := g.Store.EndSession(r.Context(), token); err != nil {
			return err
		}
		http.Redirect(w, r, g.Site.Path(g.admin.route), http.StatusSeeOther)
	default:
		admin.ServeHTTP(w, r)
	}
	return nil
}

func (g *Gate) serveClosed(w http.ResponseWriter, r *http.Request, site http.Handler) error {
	if r.URL.Path == g.reader.route {
		if !g.isSameOrigin(w, r) {
			return nil
		}
		return g.signIn(w, r, g.reader)
	}
	admitted, err := g.mayRead(r)
	if err != nil {
		return err
	}
	var wait time.Duration
	if _, password, sent := r.BasicAuth(); sent && !admitted {
		if _, admitted, wait, err = g.try(r, g.reader, client{network: networkOf(r, g.TrustedProxies)}, password); err != nil {
			return err
		}
	}
	switch {
	case admitted:
		w.Header().Set("Cache-Control", "private") // no shared cache may pass it on
		site.ServeHTTP(w, r)
	case wantsPage(r):
		g.askForPassword(w, r, g.reader)
	case wait > 0:
		g.refuse(w, r, http.StatusTooManyRequests, retryAfter(w, wait))
	default:
		w.Header().Set("WWW-Authenticate", `Basic realm="Essence", charset="UTF-8"`)
		g.refuse(w, r, http.StatusUnauthorized, "This site needs its reader password, by Basic authentication with any user name.")
	}
	return nil
}

// mayRead reports whether the request has a live session of either role.
func (g *Gate) mayRead(r *http.Request) (bool, error) {
	who := visitor{admin: g.admin.token(r), reader: g.reader.token(r)}
	if who == (visitor{}) {
		return false, nil
	}
	if _, remembered := g.readers.GetIfPresent(who); remembered {
		return true, nil
	}
	session, err := g.session(r.Context(), g.reader, who.reader)
	if err == nil && !session.Live {
		session, err = g.session(r.Context(), g.admin, who.admin)
	}
	if session.Live {
		g.readers.Set(who, true)
	}
	return session.Live, err
}

func (g *Gate) session(ctx context.Context, d *door, token string) (store.Session, error) {
	if token == "" {
		return store.Session{}, nil
	}
	return g.Store.Session(ctx, d.role, token)
}

// isSameOrigin answers a form that another site's page has sent, and then returns false.
func (g *Gate) isSameOrigin(w http.ResponseWriter, r *http.Request) bool {
	if g.origins.Check(r) != nil {
		g.refuse(w, r, http.StatusForbidden, "That form came from another site, so nothing was done. If it was this site’s own, check ESSENCE_BASE_URL.")
		return false
	}
	return true
}
