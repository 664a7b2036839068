package admin

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"essence/crawler"
	"essence/internal/news"
	"essence/internal/store"
	"essence/internal/store/fulltext"
	"essence/web/views"
)

// mostStories is how many a list offers.
const mostStories = 20

// findStories takes words, an article's address, or a story's number or address.
func (s *server) findStories(ctx context.Context, typed string) ([]news.Story, error) {
	var found store.Found
	var err error
	if key, notAddress := crawler.Key(typed); notAddress == nil {
		found, err = s.Store.FindAddress(ctx, key)
	} else if query, tooLong := fulltext.Parse(typed); tooLong != nil {
		err = refuse("that is too long: %v", tooLong)
	} else {
		found, err = s.Store.Search(ctx, store.Search{Query: query})
	}
	if err != nil {
		return nil, err
	}
	var ids []news.StoryID
	// An outlet's address may have "/story/" in it too.
	if id, ok := news.ParseStoryID(typed); ok && (digits(id) == typed || len(found.Hits) == 0) {
		ids = append(ids, id)
	}
	for _, hit := range found.Hits[:min(mostStories, len(found.Hits))] {
		ids = append(ids, hit.Story)
	}
	stories, err := s.Store.Stories(ctx, ids)
	slices.SortStableFunc(stories, func(a, b news.Story) int { return slices.Index(ids, a.ID) - slices.Index(ids, b.ID) })
	return stories, err
}

func (s *server) stories(r *http.Request, f frame) (_ templ.Component, err error) {
	var stories []news.Story
	if typed := strings.TrimSpace(r.Form.Get("q")); typed != "" {
		stories, err = s.findStories(r.Context(), typed)
	} else {
		stories, err = s.Store.RecentStories(r.Context(), mostStories)
	}
	return f.storiesPage(stories), err
}

// correction is a story with its articles.
type correction struct {
	store.Correctable

	articles []news.Article
}

func (s *server) correction(ctx context.Context, id string) (c correction, err error) {
	if c.Correctable, err = s.Store.Correctable(ctx, parseID[news.StoryID](id)); err != nil {
		return c, err
	}
	if c.articles, err = s.Store.Sources(ctx, c.ID); len(c.articles) > 0 && c.Headline == "" {
		c.Headline = articleName(c.articles[0])
	}
	return c, err
}

func (s *server) story(r *http.Request, f frame) (templ.Component, error) {
	c, err := s.correction(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	var others []news.Story
	if typed := strings.TrimSpace(r.Form.Get("q")); typed != "" {
		others, err = s.findStories(r.Context(), typed)
	} else {
		others, err = s.Store.Stories(r.Context(), c.Related)
	}
	return f.storyPage(c, slices.DeleteFunc(others, func(other news.Story) bool { return other.ID == c.ID })), err
}

func storyRoute(id news.StoryID) string { return "/admin/story/" + digits(id) }

func (s *server) moveArticles(r *http.Request) (done, error) {
	var articles []news.ArticleID
	for _, id := range r.Form["article"] {
		articles = append(articles, parseID[news.ArticleID](id))
	}
	from := parseID[news.StoryID](r.PathValue("id"))
	to := parseID[news.StoryID](r.Form.Get("to"))
	if to == 0 && r.Form.Has("to") {
		return done{}, store.ErrNotFound
	}
	to, err := s.Store.MoveArticles(r.Context(), articles, from, to)
	notice := "Moved " + views.Count(len(articles), "article", "articles") + " to story " + digits(to) + ". The summaries follow in a moment."
	return done{s.Site.Path(storyRoute(from)), notice}, err
}

func (s *server) confirmMerge(r *http.Request, f frame) (templ.Component, error) {
	c, err := s.correction(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	other, err := s.correction(r.Context(), r.Form.Get("with"))
	return f.mergePage(c, other), err
}

func (s *server) merge(r *http.Request) (done, error) {
	survivor, err := s.Store.MergeStories(r.Context(), parseID[news.StoryID](r.PathValue("id")), parseID[news.StoryID](r.Form.Get("with")))
	return done{s.Site.Path(storyRoute(survivor)), "Merged. The summary follows in a moment."}, err
}

func (s *server) unpin(r *http.Request) (done, error) {
	id := parseID[news.StoryID](r.PathValue("id"))
	return done{s.Site.Path(storyRoute(id)), "Essence may split or merge this story again."}, s.Store.UnpinStory(r.Context(), id)
}
