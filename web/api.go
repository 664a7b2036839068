package web

import (
	"math"
	"net/http"
	"strconv"

	"essence/internal/edition"
	"essence/internal/news"
	"essence/summarizer/facts"
	"essence/web/views"
)

const (
	defaultLimit, mostLimit = 20, 100
	everything              = math.MaxInt32
)

// stretch is the part of a list that a request asks for.
type stretch struct{ offset, limit int }

func stretchParams(r *http.Request) (s stretch, err error) {
	if s.limit, err = numberParam(r, "limit", defaultLimit, 1, mostLimit); err != nil {
		return s, err
	}
	s.offset, err = numberParam(r, "offset", 0, 0, mostResults)
	return s, err
}

// nextPage is the address of the stretch after this one, or "" at the end of the list.
func (s *server) nextPage(r *http.Request, part stretch, total int) string {
	if part.offset+part.limit >= total {
		return ""
	}
	query := r.URL.Query()
	query.Set("offset", strconv.Itoa(part.offset+part.limit))
	return s.site.Absolute(s.site.Path(r.URL.Path)) + "?" + query.Encode()
}

// topStories reads a stretch of the edition that the query's date and section name.
func (s *server) topStories(r *http.Request, part stretch) (edition.Edition, error) {
	_, newest, err := s.store.Extent(r.Context())
	if err != nil {
		return edition.Edition{}, err
	}
	period, err := s.period(r.URL.Query().Get("date"), 1, newest)
	if err != nil || newest.IsZero() {
		return edition.Edition{}, err
	}
	return edition.Build(r.Context(), s.store, edition.Request{
		Period: period, Section: r.URL.Query().Get("section"), Offset: part.offset, Limit: part.limit,
	})
}

func (s *server) apiStories(r *http.Request) (*reply, error) {
	part, err := stretchParams(r)
	if err != nil {
		return nil, err
	}
	top, err := s.topStories(r, part)
	if err != nil {
		return nil, err
	}
	return jsonReply(storyListJSON{
		Stories: each(top.Items, func(it edition.Item) storyJSON { return s.storyJSON(it.Story, it.Summary) }),
		Total:   top.Total,
		Next:    s.nextPage(r, part, top.Total),
	})
}

func (s *server) apiStory(r *http.Request) (*reply, error) {
	story, merged, err := s.storyAt(r)
	if err != nil {
		return nil, err
	}
	if merged {
		return movedTo(s.site.Path("/api/v1/stories/" + strconv.FormatInt(int64(story.ID), 10))), nil
	}
	sources, err := s.store.Sources(r.Context(), story.ID)
	if err != nil {
		return nil, err
	}
	versions, err := s.store.Summaries(r.Context(), story.ID, everything)
	if err != nil {
		return nil, err
	}
	tracked, err := s.store.Facts(r.Context(), story.ID, everything)
	if err != nil {
		return nil, err
	}
	said := sentenceQuotes(each(versions, func(v news.Summary) []news.Sentence { return v.Sentences })...)
	if err := s.keepToExcerpts(r.Context(), said, reportQuotes(tracked...), nil); err != nil {
		return nil, err
	}
	var latest news.Summary
	if len(versions) > 0 {
		latest = versions[len(versions)-1]
	}
	return jsonReply(storyDetailJSON{
		storyJSON: s.storyJSON(story, latest),
		Sources:   each(sources, newSourceJSON),
		Summaries: each(versions, newSummaryJSON),
		Facts:     facts.JSON(tracked, articleName),
	})
}

func (s *server) apiSearch(r *http.Request) (*reply, error) {
	req, err := s.parseRequiredSearch(r)
	if err != nil {
		return nil, err
	}
	part, err := stretchParams(r)
	if err != nil {
		return nil, err
	}
	results, err := s.results(r.Context(), req, part.offset, part.limit, part.limit)
	if err != nil {
		return nil, err
	}
	answer := searchJSON{Summary: focusedSummaryJSON(results.Summary), Answer: newAnswerJSON(results.Answer)}
	answer.Total, answer.Next = results.Total, s.nextPage(r, part, results.Total)
	answer.Stories = each(results.Stories, func(found views.Result) storyJSON {
		story := s.storyJSON(found.Story, found.Summary)
		story.Match = newMatchJSON(found)
		return story
	})
	if !results.Stopped.IsZero() {
		answer.Older = s.site.Absolute(s.site.Path(r.URL.Path, append(results.Older.Fields(), "limit", r.URL.Query().Get("limit"))...))
	}
	return jsonReply(answer)
}
