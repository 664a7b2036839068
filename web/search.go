package web

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"essence/internal/news"
	"essence/internal/store"
	"essence/internal/store/fulltext"
	"essence/summarizer"
	"essence/web/views"
)

const (
	resultsPerPage = 10
	mostResults    = 10_000 // more than any search gives

	// The summary above the results is drawn from this many stories, and has at most this many words.
	focusStories, focusWords = 3, 80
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
	page, err := s.results(r.Context(), req, (number-1)*resultsPerPage, resultsPerPage, focusStories)
	if err != nil {
		return nil, err
	}
	if page.Answer != nil { // which quotes its sentence just above the summary
		page.Summary = slices.DeleteFunc(page.Summary, func(line news.Sentence) bool { return line.Text == page.Answer.Report.Quote })
	}
	page.Page, page.HasAnotherPage = number, number*resultsPerPage < page.Total
	return htmlReply(r, s.site.SearchResults(page))
}

// results runs a search and reads one stretch of it. Only the first has the answer and the summary.
// The first stories of the stretch, as many as summarized, come with their own summaries.
func (s *server) results(ctx context.Context, req searchRequest, offset, limit, summarized int) (views.Results, error) {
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
	results, err := s.store.Results(ctx, found.Hits[min(offset, page.Total):min(offset+limit, page.Total)], summarized)
	if err != nil {
		return page, err
	}
	page.Stories = marked(req.search.Query, results)
	if offset > 0 || len(results) == 0 {
		return page, nil
	}
	page.Language, page.Summary = focus(req.search, results[:min(len(results), focusStories)])
	page.Answer, err = s.answer(ctx, req.search.Query.Words(), results)
	return page, err
}

// marked finds the query's words in the results' headlines and best articles.
func marked(query fulltext.Query, results []store.Result) []views.Result {
	markers := map[string]fulltext.Marker{}
	in := func(language string) fulltext.Marker {
		if _, made := markers[language]; !made {
			markers[language] = query.Marker(language)
		}
		return markers[language]
	}
	return each(results, func(r store.Result) views.Result {
		return views.Result{
			Result:   r,
			Headline: in(r.Story.Language).Mark(r.Story.Headline.Text),
			Snippet:  in(r.Article.Language).Snippet(r.Article.Text),
		}
	})
}

// focus summarizes the best results that share the first one's language. It draws on their
// stored sentences, which is far quicker than reading their articles.
func focus(search store.Search, best []store.Result) (language string, summary []news.Sentence) {
	language = best[0].Story.Language
	var candidates []news.Sentence
	for _, r := range best {
		for _, line := range r.Summary.Sentences {
			if r.Story.Language == language && passesFilters(search, line) {
				candidates = append(candidates, line)
			}
		}
	}
	return language, summarizer.Focus(search.Query.Words(), language, candidates, focusWords)
}

func passesFilters(search store.Search, line news.Sentence) bool {
	return !line.At.Before(search.From) && (search.Before.IsZero() || line.At.Before(search.Before)) &&
		(search.Outlet == "" || strings.EqualFold(search.Outlet, line.Source) || strings.EqualFold(search.Outlet, line.Site))
}

// each converts every item of a slice. The result is never nil, which JSON would write as null.
func each[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
