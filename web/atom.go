package web

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"essence/internal/edition"
	"essence/internal/news"
	"essence/internal/store"
)

const feedStories = 20

// frontFeed has the stories with a full slot on the front page, or a section's top stories.
func (s *server) frontFeed(r *http.Request) (*reply, error) {
	top, err := s.topStories(r, stretch{limit: feedStories})
	if err != nil {
		return nil, err
	}
	title, section := "Top stories", r.URL.Query().Get("section")
	if section == "" {
		top.Items = edition.Features(top.Items)
	} else {
		title += ": " + section
	}
	entries, err := s.storyEntries(r.Context(), each(top.Items, func(it edition.Item) news.Story { return it.Story }))
	if err != nil {
		return nil, err
	}
	return s.feedReply(r, title, s.site.Path("/", "section", section), entries)
}

// searchFeed has the stories that matched most recently, since a subscriber has seen the others.
func (s *server) searchFeed(r *http.Request) (*reply, error) {
	req, err := s.parseRequiredSearch(r)
	if err != nil {
		return nil, err
	}
	found, err := s.find(r.Context(), req)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(found.Hits, func(a, b store.Hit) int { return b.Newest.Compare(a.Newest) })
	latest := found.Hits[:min(len(found.Hits), feedStories)]
	stories, err := s.store.Stories(r.Context(), each(latest, func(h store.Hit) news.StoryID { return h.Story }))
	if err != nil {
		return nil, err
	}
	entries, err := s.storyEntries(r.Context(), stories)
	if err != nil {
		return nil, err
	}
	return s.feedReply(r, req.form.Query, s.site.Path("/search", req.form.Fields()...), entries)
}

// storyEntries gives each story one entry with its present summary. The entry takes its id from
// the story's latest milestone, so a feed reader shows it again only after the next.
func (s *server) storyEntries(ctx context.Context, stories []news.Story) ([]atomEntry, error) {
	histories, err := s.histories(ctx, stories)
	if err != nil {
		return nil, err
	}
	var entries []atomEntry
	for _, h := range histories {
		milestone := h.latestMilestone()
		entry, err := s.entry(ctx, h, milestone, h.versions[len(h.versions)-1].Sentences)
		if err != nil {
			return nil, err
		}
		entry.Title, entry.Link.Href = h.story.Headline.Text, s.site.Absolute(s.site.Story(h.story.ID))
		if milestone == 0 {
			entry.ID = entry.Link.Href // the oldest version that was read may not be the first
		}
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b atomEntry) int { return b.Updated.Compare(a.Updated) })
	return entries, nil
}

// storyFeed has an entry for each version of a story's summary that says something new.
func (s *server) storyFeed(r *http.Request) (*reply, error) {
	story, merged, err := s.storyAt(r)
	if err != nil {
		return nil, err
	}
	if merged {
		return movedTo(s.site.Story(story.ID) + "/feed.atom"), nil
	}
	histories, err := s.histories(r.Context(), []news.Story{story})
	if err != nil {
		return nil, err
	}
	var entries []atomEntry
	for _, h := range histories {
		for i := len(h.versions) - 1; i >= 0 && len(entries) < feedStories; i-- {
			added := unsaid(h.versions[i], h.versions[:i])
			if len(added) == 0 && len(h.revisionsIn(i)) == 0 {
				continue
			}
			entry, err := s.entry(r.Context(), h, i, added)
			if err != nil {
				return nil, err
			}
			entries = append(entries, entry)
		}
	}
	return s.feedReply(r, story.Headline.Text, s.site.Story(story.ID), entries)
}

// entry announces one version of a story with the facts that it revised and the given sentences.
func (s *server) entry(ctx context.Context, h history, version int, sentences []news.Sentence) (atomEntry, error) {
	var body strings.Builder
	if err := s.site.FeedEntry(h.revisionsIn(version), sentences, h.story.Language).Render(ctx, &body); err != nil {
		return atomEntry{}, fmt.Errorf("render a feed entry: %w", err)
	}
	v := h.versions[version]
	link := s.site.Absolute(s.site.Version(h.story.ID, v.ID))
	return atomEntry{
		ID: link, Link: atomLink{"alternate", link}, Language: h.story.Language,
		Title:   cmp.Or(v.Headline.Text, h.story.Headline.Text),
		Updated: v.Created.UTC().Truncate(time.Second),
		Content: atomContent{Type: "html", Body: body.String()},
	}, nil
}
