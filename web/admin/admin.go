// Package admin serves the operator's pages. It asks for no password: put it behind an access.Gate.
package admin

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"

	"essence/internal/mailer"
	"essence/internal/news"
	"essence/internal/store"
	"essence/web/views"
)

// Work is what the operator may ask of the pipeline, which no package under web may import.
type Work interface {
	Nudge()
	PollNow(ctx context.Context) error
	Remove(ctx context.Context, url string) (store.Erasure, error)
	StartTracking(ctx context.Context, address string, budget int) (store.TrackingID, error)
}

// Options configure the pages.
type Options struct {
	Store    *store.Store
	Site     views.Site
	Work     Work
	Discover func(ctx context.Context, address string) (news.Feed, error) // its errors are shown
	Mailer   *mailer.Mailer                                               // nil when there is no mail server
	Log      *slog.Logger                                                 // nil discards

	CodeVersion    int // of the analysis, to tell which stories older code made
	TrackingBudget int // the pages that the form suggests
}

type server struct{ Options }

// New returns the pages, for paths that begin with /admin. A form that is refused is shown again, as typed, on the page named beside it.
func New(opts Options) http.Handler {
	opts.Log = cmp.Or(opts.Log, slog.New(slog.DiscardHandler))
	s := &server{opts}
	mux := http.NewServeMux()
	mux.Handle("GET /admin", s.show(s.overview))
	mux.Handle("GET /admin/{$}", s.show(s.overview))
	mux.Handle("POST /admin/poll", s.submit(s.pollAll, s.overview))

	mux.Handle("GET /admin/feeds", s.show(s.feeds))
	mux.Handle("POST /admin/feeds", s.submit(s.addFeed, s.feeds))
	mux.Handle("GET /admin/feeds.opml", s.serve(s.exportFeeds))
	mux.Handle("POST /admin/feeds/import", s.submit(s.importFeeds, s.feeds))
	mux.Handle("POST /admin/feeds/poll", s.submit(s.pollFeeds, s.feeds))
	mux.Handle("POST /admin/feeds/pause", s.submit(s.pauseFeeds, s.feeds))
	mux.Handle("POST /admin/feeds/resume", s.submit(s.resumeFeeds, s.feeds))
	mux.Handle("GET /admin/feeds/edit", s.show(s.editFeeds))
	mux.Handle("POST /admin/feeds/move", s.submit(s.moveFeeds, s.editFeeds))
	mux.Handle("POST /admin/feeds/remove", s.submit(s.removeFeeds, s.feeds))

	mux.Handle("GET /admin/outlets", s.show(s.outlets))
	mux.Handle("GET /admin/outlet", s.show(s.outlet))
	mux.Handle("POST /admin/outlet", s.submit(s.saveOutlet, s.outlet))
	mux.Handle("POST /admin/outlet/alias", s.submit(s.addAlias, s.outlet))
	mux.Handle("POST /admin/outlet/unalias", s.submit(s.removeAlias, s.outlet))

	mux.Handle("GET /admin/stories", s.show(s.stories))
	mux.Handle("GET /admin/story/{id}", s.show(s.story))
	mux.Handle("POST /admin/story/{id}/move", s.submit(s.moveArticles, s.story))
	mux.Handle("GET /admin/story/{id}/merge", s.show(s.confirmMerge))
	mux.Handle("POST /admin/story/{id}/merge", s.submit(s.merge, s.story))
	mux.Handle("POST /admin/story/{id}/unpin", s.submit(s.unpin, s.story))
	mux.Handle("GET /admin/erase", s.show(s.confirmErasure))
	mux.Handle("POST /admin/erase", s.submit(s.erase, s.stories))

	mux.Handle("GET /admin/tracking", s.show(s.trackings))
	mux.Handle("POST /admin/tracking", s.submit(s.startTracking, s.trackings))
	mux.Handle("GET /admin/tracking/{id}", s.show(s.tracking))
	mux.Handle("POST /admin/tracking/{id}/stop", s.submit(s.stopTracking, s.trackings))

	mux.Handle("GET /admin/mail", s.show(s.subscriptions))
	mux.Handle("POST /admin/mail", s.submit(s.subscribe, s.subscriptions))
	mux.Handle("POST /admin/mail/{id}/remove", s.submit(s.unsubscribe, s.subscriptions))
	mux.Handle("POST /admin/mail/test", s.submit(s.testMail, s.subscriptions))

	mux.Handle("/", s.serve(func(http.ResponseWriter, *http.Request) error { return store.ErrNotFound }))
	return mux
}
