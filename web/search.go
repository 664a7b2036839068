package web

import (
	"context"
	"net/http"
	"slices"
	"time"

	"essence/internal/news"
	"essence/internal/store"
	"essence/summarizer"
	"essence/web/views"
)

const (
	resultsPerPage = 10
	mostResults    = 10_000 // more than any search gives

	// The summary above the results is drawn from this many stories, and has at most this many words.
	focusStories, focusWords = 5, 80
)

func (s *server) searchPage(r *http.Request) (*reply, error) {
	req, err := s.parseSearch(searchForm(r))
	if err != nil {
		return nil, err
	}
	if req.blank() {
		return htmlReply(r, s.site.SearchHelp(req.form))
	}
	number, err := numberParam(r, "page", 1, 1, mostResults/resultsPerPage)
	if err != nil {
		return nil, err
	}
	page, err := s.results(r.Context(), req, (number-1)*resultsPerPage, resultsPerPage)
	if err != nil {
		return nil, err
	}
	page.Page, page.HasAnotherPage = number, number*resultsPerPage < page.Total
	return htmlReply(r, s.site.SearchResults(page))
}

// results runs a search and reads one stretch of it. Only the first has the answer and the summary.
func (s *server) results(ctx context.Context, req searchRequest, offset, limit int) (views.Results, error) {
	page := views.Results{Form: req.form, Pasted: req.addressKey != ""}
	found, err := s.find(ctx, req)
	if err != nil {
		return page, err
	}
	page.Total, page.Published = len(found.Hits), found.Published
	if !found.Stopped.IsZero() {
		page.Stopped, page.Older = found.Stopped, req.form
		page.Older.Before = found.Stopped.UTC().Format(time.RFC3339Nano)
	}
	if page.Total == 0 {
		return page, s.suggest(ctx, req, &page)
	}
	if page.Stories, err = s.describe(ctx, req, found.Hits[min(offset, page.Total):min(offset+limit, page.Total)]); err != nil {
		return page, err
	}
	if offset > 0 || len(page.Stories) == 0 {
		return page, nil
	}
	if page.Answer, err = s.answer(ctx, req.search.Query.Words(), found.Hits); err != nil {
		return page, err
	}
	page.Language = page.Stories[0].Story.Language
	page.Summary, err = s.focus(ctx, req.search.Query.Words(), page.Language, page.Stories)
	if page.Answer != nil {
		page.Summary = slices.DeleteFunc(page.Summary, func(line news.Sentence) bool { return line.Text == page.Answer.Report.Quote })
	}
	return page, err
}

// describe reads the hits' stories, and marks the query's words in their headlines and best articles.
func (s *server) describe(ctx context.Context, req searchRequest, hits []store.Hit) ([]views.Result, error) {
	stories, err := s.storiesOf(ctx, hits)
	if err != nil {
		return nil, err
	}
	texts, err := s.store.MatchedTexts(ctx, hits)
	if err != nil {
		return nil, err
	}
	results := make([]views.Result, 0, len(hits))
	for _, hit := range hits {
		i := slices.IndexFunc(stories, func(story news.Story) bool { return story.ID == hit.Story })
		article, stored := texts[hit.Article]
		if i < 0 || !stored {
			continue
		}
		results = append(results, views.Result{
			Story: stories[i], Matches: hit.Matches, Article: article,
			Headline: req.search.Query.Marker(stories[i].Language).Mark(stories[i].Headline.Text),
			Snippet:  req.search.Query.Marker(article.Language).Snippet(article.Text),
		})
	}
	return results, nil
}

// storiesOf returns the hits' stories that readers may see, in no special order.
func (s *server) storiesOf(ctx context.Context, hits []store.Hit) ([]news.Story, error) {
	return s.store.Stories(ctx, each(hits, func(h store.Hit) news.StoryID { return h.Story }))
}

// focus summarizes the best results in one language from their stored sentences, which is far
// quicker than reading their articles.
func (s *server) focus(ctx context.Context, query, language string, results []views.Result) ([]news.Sentence, error) {
	var ids []news.StoryID
	for _, r := range results {
		if r.Story.Language == language && len(ids) < focusStories {
			ids = append(ids, r.Story.ID)
		}
	}
	summaries, err := s.store.SummariesAt(ctx, ids, time.Time{})
	if err != nil {
		return nil, err
	}
	var candidates []news.Sentence
	for _, id := range ids {
		candidates = append(candidates, summaries[id].Sentences...)
	}
	return summarizer.Focus(query, language, candidates, focusWords), nil
}

// each converts every item of a slice. The result is never nil, which JSON would write as null.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
