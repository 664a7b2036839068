package web

import (
	"context"
	"net/http"
	"slices"
	"time"

	"essence/cluster"
	"essence/internal/news"
	"essence/summarizer/facts"
	"essence/web/views"
)

// What one story page shows at most, whatever the size of its story.
const (
	versionsPerPage = 10
	recentReports   = 40
	mostRelated     = 6
	mostAbsorbed    = 10
)

// story serves a story as it stands, as it stood at a chosen time, or as of one stored version.
func (s *server) story(r *http.Request) (*reply, error) {
	ctx := r.Context()
	story, merged, err := s.storyAt(r)
	if err != nil {
		return nil, err
	}
	page := views.Story{Story: story}
	if r.PathValue("version") != "" {
		if page.Version, err = pathID[news.SummaryID](r, "version"); err != nil {
			return nil, err
		}
	}
	if merged {
		return s.survivor(r, page), nil
	}
	if page.Choices, err = s.choices(r); err != nil {
		return nil, err
	}
	if err := s.readVersions(ctx, &page); err != nil {
		return nil, err
	}
	all, err := s.store.Sources(ctx, story.ID)
	if err != nil {
		return nil, err
	}
	sources := all
	if asOf := page.Choices.AsOf; !asOf.IsZero() {
		if sources = publishedBy(all, asOf); len(sources) == 0 && page.Version == 0 {
			return nil, notFound("This story had not begun by then. It was first seen on " + s.site.Stamp(story.FirstSeen) + ".")
		}
		windBack(&page, sources)
	}
	if err := s.readSources(ctx, &page, sources); err != nil {
		return nil, err
	}
	if err := s.readContext(ctx, &page); err != nil {
		return nil, err
	}
	if err := s.summarize(ctx, &page, sources); err != nil {
		return nil, err
	}
	if err := s.keepPageToExcerpts(ctx, &page); err != nil {
		return nil, err
	}
	return htmlReply(r, s.site.StoryPage(page))
}

// survivor sends the reader of a merged story to the same page of the story that absorbed it.
func (s *server) survivor(r *http.Request, page views.Story) *reply {
	link := s.site.Story(page.ID)
	if page.Version != 0 {
		link = s.site.Version(page.ID, page.Version)
	}
	if query := r.URL.Query().Encode(); query != "" {
		link += "?" + query
	}
	return movedTo(link)
}

// readVersions reads the versions up to the one that the page shows. A version's own page is set to its time.
func (s *server) readVersions(ctx context.Context, page *views.Story) (err error) {
	var versions []news.Summary
	switch {
	case page.Version != 0:
		if versions, err = s.store.SummariesUpTo(ctx, page.ID, page.Version, versionsPerPage+1); err != nil {
			return err
		}
		if len(versions) == 0 {
			return notFound("This story has no such version.")
		}
		page.Choices = views.Choices{AsOf: versions[len(versions)-1].AsOf, Page: 1}
	case !page.Choices.AsOf.IsZero():
		standing, err := s.store.SummariesAt(ctx, []news.StoryID{page.ID}, page.Choices.AsOf)
		if err != nil {
			return err
		}
		if versions, err = s.store.SummariesUpTo(ctx, page.ID, standing[page.ID].ID, versionsPerPage+1); err != nil {
			return err
		}
	default:
		if versions, err = s.store.Summaries(ctx, page.ID, versionsPerPage+1); err != nil {
			return err
		}
	}
	if len(versions) > versionsPerPage {
		page.Preceding, versions = &versions[0], versions[1:]
	}
	page.Versions, page.History = versions, views.Differences(page.Preceding, versions)
	return nil
}

func publishedBy(sources []news.Article, asOf time.Time) []news.Article {
	if later := slices.IndexFunc(sources, func(a news.Article) bool { return a.Published.After(asOf) }); later >= 0 {
		return sources[:later]
	}
	return sources
}

// windBack gives the page the headline, counts and times that its story had with the given sources.
func windBack(page *views.Story, sources []news.Article) {
	page.Updated = page.FirstSeen
	coverage := make([]cluster.Coverage, len(sources))
	for i, a := range sources {
		coverage[i] = cluster.Coverage{Site: a.Outlet.Site, Copy: a.CopyOf != 0}
		page.Updated = a.Published
	}
	page.Articles, page.Outlets = len(sources), cluster.Voices(coverage)
	if n := len(page.Versions); n > 0 && page.Versions[n-1].Headline.Text != "" {
		page.Headline = page.Versions[n-1].Headline
	}
}

// readContext reads the story's facts, and the stories that it is related to or has absorbed.
func (s *server) readContext(ctx context.Context, page *views.Story) error {
	stored, err := s.store.FactsUpTo(ctx, page.ID, page.Choices.AsOf, recentReports)
	if err != nil {
		return err
	}
	for _, placed := range stored {
		f, stood := placed.Fact, true
		if placed.Later {
			f, stood = facts.AsOf(f, page.Choices.AsOf)
		}
		if stood {
			page.Facts = append(page.Facts, views.Fact{Fact: f, Position: placed.Position, Abridged: len(f.Reports) > recentReports})
		}
	}
	if len(page.Related) > 0 {
		related, err := s.store.Stories(ctx, page.Related)
		if err != nil {
			return err
		}
		related = slices.DeleteFunc(related, func(other news.Story) bool { return other.ID == page.ID })
		page.RelatedStories = related[:min(mostRelated, len(related))]
	}
	absorbed, err := s.store.AbsorbedSummaries(ctx, page.ID, mostAbsorbed)
	page.Absorbed = slices.DeleteFunc(absorbed, func(v news.Summary) bool { return v.Headline.Text == "" })
	return err
}
