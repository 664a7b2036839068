package access

import (
	"errors"
	"math"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"

	"essence/internal/store"
	"essence/web"
	"essence/web/views"
)

// SignOutRoute ends the operator's session on a POST.
const SignOutRoute = "/admin/sign-out"

const (
	maxSignInBytes = 32 << 10
	longestToken   = 64 // tokens are kept in memory
	// cookieLife is longer than any session, since an ended one still marks a familiar browser. Browsers allow no more.
	cookieLife = 400 * day
)

func (d *door) cookieName() string { return "essence_" + string(d.role) }

func (d *door) token(r *http.Request) string {
	cookie, err := r.Cookie(d.cookieName())
	if err != nil || len(cookie.Value) > longestToken {
		return ""
	}
	return cookie.Value
}

// Cookie returns one that scripts cannot read, other sites' forms do not send, and that stays within the site.
func Cookie(site views.Site, name, value string, life time.Duration) *http.Cookie {
	return &http.Cookie{
		Name: name, Value: value, Path: path.Join("/", site.Prefix()), MaxAge: int(life.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(site.Absolute(""), "https:"),
	}
}

// askForPassword shows the form in place of a page, to which it then leads. A form that was sent is not sent again.
func (g *Gate) askForPassword(w http.ResponseWriter, r *http.Request, d *door) {
	form := signInForm{door: d, next: r.URL.RequestURI()}
	if r.Method == http.MethodPost {
		form.next, form.problem = d.home, "You are not signed in, so nothing was done."
	}
	g.show(w, r, http.StatusForbidden, signInPage(g.Site, form))
}

func (g *Gate) signIn(w http.ResponseWriter, r *http.Request, d *door) error {
	if r.Method != http.MethodPost {
		g.show(w, r, http.StatusOK, signInPage(g.Site, signInForm{door: d, next: d.home}))
		return nil
	}
	if !g.readForm(w, r) {
		return nil
	}
	form := signInForm{door: d, next: within(r.PostForm.Get("next"), d.home)}
	who := client{network: networkOf(r, g.TrustedProxies)}
	if session, err := g.session(r.Context(), d, d.token(r)); err != nil {
		return err
	} else if session.Known {
		who = client{session: d.token(r)}
	}
	hash, right, wait, err := g.try(r, d, who, r.PostForm.Get("password"))
	if err != nil {
		return err
	}
	if right {
		token, err := g.Store.StartSession(r.Context(), d.role, hash, d.life)
		if err == nil {
			http.SetCookie(w, Cookie(g.Site, d.cookieName(), token, cookieLife))
			http.Redirect(w, r, g.Site.Path(form.next), http.StatusSeeOther)
		}
		if !errors.Is(err, store.ErrNotFound) { // which means that the password has just been changed
			return err
		}
	}
	status := http.StatusForbidden
	if form.problem = "That is not the password."; wait > 0 {
		status, form.problem = http.StatusTooManyRequests, retryAfter(w, wait)
	}
	g.show(w, r, status, signInPage(g.Site, form))
	return nil
}

// readForm answers a form that is damaged or too large, and then returns false.
func (g *Gate) readForm(w http.ResponseWriter, r *http.Request) bool {
	r.Body = http.MaxBytesReader(w, r.Body, maxSignInBytes)
	err := r.ParseForm()
	if err != nil {
		g.refuse(w, r, http.StatusBadRequest, "The form cannot be read: "+err.Error())
	}
	return err == nil
}

// try tests a password, unless its client must wait. It returns the hash that it was tested against.
func (g *Gate) try(r *http.Request, d *door, who client, password string) (hash string, right bool, wait time.Duration, err error) {
	hash, fits, err := d.key(r.Context())
	if err != nil {
		return "", false, 0, err
	}
	if right, wait = d.guesses.try(who, g.Site.Now(), func() bool { return fits(password) }); !right && wait == 0 {
		g.Log.WarnContext(r.Context(), "a wrong password was given", "role", d.role, "from", networkOf(r, g.TrustedProxies).Addr())
	}
	return hash, right, wait, nil
}

// within rebuilds a route from its path and query alone, so that it cannot lead off the site or out of its sub-path.
func within(route, fallback string) string {
	u, err := url.ParseRequestURI(route)
	if err != nil || !strings.HasPrefix(route, "/") {
		return fallback
	}
	return (&url.URL{Path: path.Clean(u.Path), RawQuery: u.Query().Encode()}).String()
}

// retryAfter sets the header, and returns the same in words.
func retryAfter(w http.ResponseWriter, wait time.Duration) string {
	seconds := int(math.Ceil(wait.Seconds()))
	w.Header().Set("Retry-After", strconv.Itoa(seconds))
	return "There have been too many wrong passwords. Try again in " + views.Count(seconds, "second", "seconds") + "."
}

// wantsPage tells a person's browser, which is shown a form, from a program, which needs a challenge.
func wantsPage(r *http.Request) bool {
	return strings.HasPrefix(r.Header.Get("Accept"), "text/html") && !strings.HasSuffix(r.URL.Path, ".atom") && !strings.HasPrefix(r.URL.Path, "/api/")
}

func setHeaders(h http.Header) {
	web.SetSecurityHeaders(h, false)
	h.Set("Cache-Control", "no-store")
	// Under no-referrer a browser sends its forms with "Origin: null", and on plain HTTP it has no other way to name their site.
	h.Set("Referrer-Policy", "same-origin")
}

func (g *Gate) show(w http.ResponseWriter, r *http.Request, status int, page templ.Component) {
	setHeaders(w.Header())
	templ.Handler(page, templ.WithStatus(status)).ServeHTTP(w, r)
}

func (g *Gate) refuse(w http.ResponseWriter, r *http.Request, status int, message string) {
	if wantsPage(r) {
		g.show(w, r, status, g.Site.Failure(status, message))
		return
	}
	setHeaders(w.Header())
	http.Error(w, message, status)
}
