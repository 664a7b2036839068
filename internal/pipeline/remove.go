package pipeline

import (
	"context"

	"essence/crawler"
	"essence/internal/store"
)

// Remove erases the article at an address and every quote of it, for good. When it returns they are gone;
// a running pipeline, or Finish, then writes its story's summary and facts afresh.
// It returns store.ErrNotFound for an address that is not known.
func (p *Pipeline) Remove(ctx context.Context, url string) (store.Erasure, error) {
	key, err := crawler.TypedKey(url)
	if err != nil {
		return store.Erasure{}, err
	}
	defer p.Nudge()
	return p.Store.Erase(ctx, key)
}
