package web

import (
	"net/http"
	"slices"
	"time"

	"essence/internal/edition"
	"essence/internal/news"
	"essence/web/views"
)

func (s *server) changes(r *http.Request) (*reply, error) {
	const perPage, lastPage, recentReports = 30, 100, 50
	page, err := numberParam(r, "page", 1, 1, lastPage)
	if err != nil {
		return nil, err
	}
	changed, err := s.store.ChangedFacts(r.Context(), (page-1)*perPage, perPage+1, recentReports)
	if err != nil {
		return nil, err
	}
	hasAnother := len(changed) > perPage && page < lastPage
	changed = changed[:min(perPage, len(changed))]
	var ids []news.StoryID
	for _, f := range changed {
		ids = append(ids, f.Story)
	}
	stories, err := s.store.Stories(r.Context(), ids)
	if err != nil {
		return nil, err
	}
	var changes []views.ChangedFact
	for _, f := range changed {
		change, ok := edition.LastChange(f.Position, f.Fact)
		if i := slices.IndexFunc(stories, func(story news.Story) bool { return story.ID == f.Story }); ok && i >= 0 {
			changes = append(changes, views.ChangedFact{Change: change, Story: stories[i]})
		}
	}
	quotes := make([]quote, len(changes))
	for i := range changes {
		quotes[i] = quote{changes[i].To.Citation, &changes[i].To.Quote}
	}
	if err := s.keepToExcerpts(r.Context(), nil, quotes, nil); err != nil {
		return nil, err
	}
	return htmlReply(r, s.site.Changes(changes, page, hasAnother))
}

func (s *server) archive(r *http.Request) (*reply, error) {
	oldest, newest, err := s.store.Extent(r.Context())
	if err != nil {
		return nil, err
	}
	if newest.IsZero() {
		oldest, newest = s.site.Now(), s.site.Now()
	}
	page := views.Archive{First: oldest.In(s.site.Location).Year(), Last: newest.In(s.site.Location).Year()}
	if page.Year, err = numberParam(r, "year", page.Last, 1, 9999); err != nil {
		return nil, err
	}

	newYear := time.Date(page.Year, time.January, 1, 12, 0, 0, 0, s.site.Location)
	bounds := make([]time.Time, newYear.AddDate(1, 0, -1).YearDay()+1)
	for i := range bounds {
		bounds[i] = edition.Midnight(newYear, i)
	}
	hasNews, err := s.store.PublishedBetween(r.Context(), bounds)
	if err != nil {
		return nil, err
	}
	var months [12]views.Month
	for i, start := range bounds[:len(hasNews)] {
		m := &months[start.Month()-1]
		m.Days = append(m.Days, views.Day{Start: start, HasNews: hasNews[i]})
	}
	for _, m := range slices.Backward(months[:]) {
		if slices.ContainsFunc(m.Days, func(d views.Day) bool { return d.HasNews }) {
			page.Months = append(page.Months, m)
		}
	}
	return htmlReply(r, s.site.Archive(page))
}

func (s *server) sources(r *http.Request) (*reply, error) {
	const days, most = 30, 2000
	_, newest, err := s.store.Extent(r.Context())
	if err != nil {
		return nil, err
	}
	outlets, err := s.store.ActiveOutlets(r.Context(), edition.Latest(newest, days).From, most)
	if err != nil {
		return nil, err
	}
	return htmlReply(r, s.site.Sources(outlets, days))
}

func (s *server) following(r *http.Request) (*reply, error) {
	return htmlReply(r, s.site.Following())
}
