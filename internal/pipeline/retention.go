package pipeline

import (
	"context"
	"slices"
	"time"
)

// Retention is the chore that drops the full text of stories that have had no news for the given time.
func (p *Pipeline) Retention(keep time.Duration) Chore {
	return Chore{Name: "retention", Every: time.Hour, Do: func(ctx context.Context) error { return p.dropText(ctx, time.Now().Add(-keep)) }}
}

// dropText takes one turn at the stories that have had no news since a time, and leaves the rest for the next.
func (p *Pipeline) dropText(ctx context.Context, since time.Time) error {
	end := time.Now().Add(turn)
	expired, err := p.Store.ExpiredStories(ctx, since)
	if err != nil || len(expired) == 0 {
		return err
	}
	total := 0
	for batch := range slices.Chunk(expired, upkeepBatch) {
		sealed, err := p.Store.Seal(ctx, batch, since, p.analyzeAroundPoison)
		if err != nil {
			return err
		}
		if total += sealed; time.Now().After(end) {
			break
		}
	}
	p.Log.Info("dropped the full text of old stories", "stories", total, "left", len(expired)-total)
	return p.Store.SettleSearch(ctx)
}
