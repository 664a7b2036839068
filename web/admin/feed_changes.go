package admin

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"essence/internal/news"
	"essence/internal/store"
	"essence/web/views"
)

// choice is the feed that the field "feed" names, or all of those in "section".
type choice struct {
	feeds []news.Feed
	ids   []news.FeedID
	name  string
}

func (s *server) chosenFeeds(r *http.Request) (c choice, err error) {
	if c.feeds, err = s.Store.Feeds(r.Context()); err != nil {
		return c, err
	}
	wholeSection, id := r.Form.Has("section"), parseID[news.FeedID](r.Form.Get("feed"))
	c.feeds = slices.DeleteFunc(c.feeds, func(f news.Feed) bool { return f.ID != id && (!wholeSection || f.Section != r.Form.Get("section")) })
	if len(c.feeds) == 0 {
		return c, store.ErrNotFound
	}
	for _, f := range c.feeds {
		c.ids = append(c.ids, f.ID)
	}
	if c.name = feedName(c.feeds[0]); len(c.feeds) > 1 {
		c.name = views.Count(len(c.feeds), "feed", "feeds")
	}
	return c, nil
}

// changeFeeds applies a change to the chosen feeds, and leads back to their place in the list. The notice has a %s for their name.
func (s *server) changeFeeds(r *http.Request, notice string, change func(context.Context, []news.FeedID) error) (done, error) {
	chosen, err := s.chosenFeeds(r)
	if err != nil {
		return done{}, err
	}
	back := s.Site.Path("/admin/feeds", "show", r.Form.Get("show"), "page", r.Form.Get("page")) + "#feed-" + digits(chosen.ids[0])
	return done{back, fmt.Sprintf(notice, chosen.name)}, change(r.Context(), chosen.ids)
}

func (s *server) pollFeeds(r *http.Request) (done, error) {
	return s.changeFeeds(r, "Asked for a poll of %s.", s.Store.RetryFeeds)
}

func (s *server) pauseFeeds(r *http.Request) (done, error) {
	return s.changeFeeds(r, "Paused %s.", func(ctx context.Context, ids []news.FeedID) error { return s.Store.PauseFeeds(ctx, ids, true) })
}

func (s *server) resumeFeeds(r *http.Request) (done, error) {
	return s.changeFeeds(r, "Resumed %s.", func(ctx context.Context, ids []news.FeedID) error { return s.Store.PauseFeeds(ctx, ids, false) })
}

func (s *server) removeFeeds(r *http.Request) (done, error) {
	return s.changeFeeds(r, "Removed %s. The articles stay.", func(ctx context.Context, ids []news.FeedID) error { return s.Store.RemoveFeeds(ctx, ids...) })
}

func (s *server) moveFeeds(r *http.Request) (done, error) {
	section, err := typedName(r, "into")
	if err != nil {
		return done{}, err
	}
	return s.changeFeeds(r, "Moved %s.", func(ctx context.Context, ids []news.FeedID) error { return s.Store.MoveFeeds(ctx, ids, section) })
}

func (s *server) editFeeds(r *http.Request, f frame) (templ.Component, error) {
	chosen, err := s.chosenFeeds(r)
	if err != nil {
		return nil, err
	}
	if !f.typed.Has("into") {
		f.typed.Set("into", chosen.feeds[0].Section)
	}
	return f.editFeedsPage(chosen), nil
}
