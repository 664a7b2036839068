// Package web serves the reader's site: pages, search, Atom feeds and the JSON API.
package web

import (
	"cmp"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"runtime"
	"strings"
	"time"

	"essence/internal/store"
	"essence/web/views"
)

// Options configure the site.
type Options struct {
	Store     *store.Store
	BaseURL   *url.URL         // the public address; the site lives under its path
	Location  *time.Location   // where a day begins; UTC by default
	Log       *slog.Logger     // gets the errors that readers never see; none by default
	Indexable bool             // lets search engines index the site
	Demo      bool             // labels every page as fiction
	Admin     bool             // links to the admin pages, which Wrap must then serve
	Now       func() time.Time // time.Now by default

	// Wrap, if set, goes around the routes. It sees paths without the base address's.
	Wrap func(http.Handler) http.Handler
}

type server struct {
	store *store.Store
	site  views.Site
	log   *slog.Logger
	cache *cache

	making, analysing slots // for plain pages, and for those that analyse texts
}

// New returns the site. It answers under the base address's path and also without it,
// so a reverse proxy may pass that prefix on or strip it.
func New(opts Options) (http.Handler, error) {
	if opts.Store == nil || opts.BaseURL == nil {
		return nil, errors.New("the site needs a store and a base address")
	}
	site := Look(opts)
	s := &server{
		store: opts.Store,
		site:  site,
		log:   cmp.Or(opts.Log, slog.New(slog.DiscardHandler)),
		cache: newCache(site.Now),

		making:    make(slots, pagesAtOnce),
		analysing: make(slots, max(1, runtime.GOMAXPROCS(0)/2)),
	}
	pages := s.routes()
	if opts.Wrap != nil {
		pages = opts.Wrap(pages)
	}
	if site.Prefix() == "" {
		return pages, nil
	}
	mounted := http.NewServeMux()
	mounted.Handle(site.Prefix()+"/", http.StripPrefix(strings.TrimRight(opts.BaseURL.Path, "/"), pages))
	mounted.Handle("/", pages)
	return mounted, nil
}

// Look returns what other packages' pages need to look like the site's: its layout, links and stylesheet.
func Look(opts Options) views.Site {
	site := views.Site{
		Links:     views.NewLinks(opts.BaseURL),
		Location:  cmp.Or(opts.Location, time.UTC),
		Indexable: opts.Indexable,
		Demo:      opts.Demo,
		Admin:     opts.Admin,
		Now:       opts.Now,
	}
	if site.Now == nil {
		site.Now = time.Now
	}
	return site
}

// SetSecurityHeaders keeps a page from loading anything from, or telling anything to, another origin.
func SetSecurityHeaders(h http.Header, indexable bool) {
	h.Set("Content-Security-Policy", "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "+
		"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
	h.Set("Referrer-Policy", "no-referrer")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("X-Dns-Prefetch-Control", "off")
	if !indexable {
		h.Set("X-Robots-Tag", "noindex, nofollow")
	}
}
