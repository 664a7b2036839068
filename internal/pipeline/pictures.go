package pipeline

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"essence/crawler"
	"essence/internal/edition"
	"essence/internal/news"
	"essence/internal/store"
)

const picturesAtOnce = 2 // a decoded photograph is tens of megabytes

// fetchPictures takes one turn at the pictures that the top stories lack.
func (p *Pipeline) fetchPictures(ctx context.Context) error {
	if !p.Pictures {
		return nil
	}
	stories, err := edition.Pictured(ctx, p.Store)
	if err != nil {
		return err
	}
	wanted, err := p.Store.WantedPictures(ctx, stories)
	if err != nil {
		return err
	}
	end := time.Now().Add(turn)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(picturesAtOnce)
	for _, w := range wanted {
		if time.Now().After(end) {
			break
		}
		group.Go(func() error { return p.fetchPicture(ctx, w) })
	}
	return group.Wait()
}

// fetchPicture stores an empty picture for one that cannot be had, so that it is asked for once.
func (p *Pipeline) fetchPicture(ctx context.Context, wanted store.WantedPicture) error {
	var picture news.Picture
	err := contain(func() (err error) {
		picture, err = p.Crawler.Picture(ctx, wanted.URL)
		return err
	})
	if crawler.IsPostponed(err) {
		return nil
	}
	if err != nil {
		p.Log.Debug("a picture could not be had", "url", crawler.Redact(wanted.URL), "error", err)
	}
	return p.Store.SavePicture(ctx, wanted.Article, picture)
}
