package web

import (
	"context"
	"net/http"
	"slices"
	"time"

	"essence/internal/edition"
	"essence/internal/news"
	"essence/web/views"
)

const (
	storiesPerPage = 50
	otherHeadlines = 4
)

func (s *server) day(r *http.Request) (*reply, error)  { return s.edition(r, 1) }
func (s *server) week(r *http.Request) (*reply, error) { return s.edition(r, 7) }

func (s *server) edition(r *http.Request, days int) (*reply, error) {
	ctx := r.Context()
	oldest, newest, err := s.store.Extent(ctx)
	if err != nil {
		return nil, err
	}
	period, err := s.period(r.PathValue("date"), days, newest)
	if err != nil {
		return nil, err
	}
	page := views.Edition{Route: r.URL.Path, Week: days > 1, Section: r.URL.Query().Get("section")}
	if page.Page, err = numberParam(r, "page", 1, 1, edition.MaxStories/storiesPerPage); err != nil {
		return nil, err
	}
	if page.Crawl, err = s.store.CrawlStatus(ctx); err != nil {
		return nil, err
	}
	if newest.IsZero() {
		stored, waiting, err := s.store.FirstCrawl(ctx)
		if err != nil {
			return nil, err
		}
		return htmlReply(r, s.site.FirstCrawl(page.Crawl, stored, waiting))
	}

	page.Edition, err = edition.Build(ctx, s.store, edition.Request{
		Period: period, Section: page.Section, Offset: (page.Page - 1) * storiesPerPage, Limit: storiesPerPage,
	})
	if err != nil {
		return nil, err
	}
	page.HasAnotherPage = page.Page*storiesPerPage < page.Total
	page.Earlier, page.Later = neighbours(period.To.In(s.site.Location), days, oldest, newest)
	featured := 0
	if page.Page == 1 {
		featured = len(edition.Features(page.Items))
	}
	page.Briefs = page.Items[featured:]
	if page.Features, err = s.features(ctx, page.Items[:featured], period); err != nil {
		return nil, err
	}
	return htmlReply(r, s.site.Edition(page))
}

// neighbours returns the last days of the editions before and after one that ends on last's day, if they may have news.
// From outside the archive, they lead to its nearest end.
func neighbours(last time.Time, days int, oldest, newest time.Time) (earlier, later time.Time) {
	if oldest.Before(edition.Midnight(last, 1-days)) {
		if earlier = edition.Midnight(last, -days); earlier.After(newest) {
			earlier = edition.Midnight(newest.In(last.Location()), 0)
		}
	}
	if !newest.Before(edition.Midnight(last, 1)) {
		if later = edition.Midnight(last, days); later.Before(oldest) {
			later = edition.Midnight(oldest.In(last.Location()), 0)
		}
	}
	return earlier, later
}

// features adds pictures and other outlets' headlines to the stories with a full slot.
func (s *server) features(ctx context.Context, items []edition.Item, period edition.Period) ([]views.Feature, error) {
	var illustrators, others []news.ArticleID
	for i, it := range items {
		others = append(others, otherVoices(it, period)...)
		if i < edition.PictureSlots {
			illustrators = append(illustrators, it.Story.Headline.Article)
			for _, piece := range slices.Backward(it.Coverage) {
				illustrators = append(illustrators, piece.ID)
			}
		}
	}
	pictures, err := s.store.Illustrations(ctx, illustrators)
	if err != nil {
		return nil, err
	}
	listed, err := s.store.Listings(ctx, others)
	if err != nil {
		return nil, err
	}
	features := make([]views.Feature, len(items))
	for i, it := range items {
		features[i] = views.Feature{Item: it, Picture: pictures[it.Story.ID]}
		for _, a := range slices.Backward(listed) {
			if a.Story == it.Story.ID && a.Title != "" {
				features[i].Others = append(features[i].Others, a)
			}
		}
	}
	return features, nil
}

// otherVoices picks a few outlets' latest reports of the period. One that was edited later may have another headline by now.
func otherVoices(it edition.Item, period edition.Period) (ids []news.ArticleID) {
	sites := []string{it.Story.Headline.Site}
	for _, piece := range slices.Backward(it.Coverage) {
		ofPeriod := period.Holds(piece.Published) && (piece.Edited.IsZero() || period.Holds(piece.Edited))
		if len(ids) < otherHeadlines && ofPeriod && !piece.Copy && !slices.Contains(sites, piece.Outlet.Site) {
			sites, ids = append(sites, piece.Outlet.Site), append(ids, piece.ID)
		}
	}
	return ids
}

func (s *server) picture(r *http.Request) (*reply, error) {
	id, err := pathID[news.ArticleID](r, "article")
	if err != nil {
		return nil, err
	}
	picture, err := s.store.PictureJPEG(r.Context(), id)
	if err != nil {
		return nil, err
	}
	rep := newReply(jpeg, picture)
	rep.cacheControl = "private, max-age=3600"
	return rep, nil
}
