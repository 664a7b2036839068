package pipeline

import (
	"context"
	"iter"
	"strings"
	"time"

	"essence/internal/news"
)

// An import is stored in chunks, so that one that is cut short keeps what it has done.
const (
	importChunk      = 250
	importChunkBytes = 512 << 10 // storing takes about 15 times as much memory as the text
)

// Import stores articles, each given as its texts from the oldest on, then clusters and summarizes
// them. They should come in order of publication. A missing or future time counts as now.
func (p *Pipeline) Import(ctx context.Context, articles iter.Seq2[[]news.Article, error], progress Progress) (Tally, error) {
	var tally Tally
	now := time.Now()
	err := p.finishAfter(ctx, func(ctx context.Context) error {
		var chunk []arrival
		size := 0
		flush := func() error {
			stored, err := p.admit(ctx, chunk)
			tally.add(stored)
			chunk, size = nil, 0
			return err
		}
		for texts, err := range articles {
			if err != nil {
				return err
			}
			a := imported(texts, now)
			if chunk, size = append(chunk, a), size+len(a.latest().Text); len(chunk) == importChunk || size > importChunkBytes {
				if err := flush(); err != nil {
					return err
				}
			}
		}
		return flush()
	}, progress)
	return tally, err
}

// imported puts an article's times in order: none in the future, and no edit before the text that it edits.
func imported(texts []news.Article, now time.Time) arrival {
	for i := range texts {
		a := &texts[i]
		if strings.HasSuffix(a.Outlet.Name, "."+a.Outlet.Site) { // one of the site's hosts is no name for all of it
			a.Outlet.Name = a.Outlet.Site
		}
		if a.Published.IsZero() || a.Published.After(now) {
			a.Published = now
		}
		if a.Edited.After(now) {
			a.Edited = now
		}
		if i > 0 && a.At().Before(texts[i-1].At()) {
			a.Edited = texts[i-1].Edited
		}
	}
	return arrival{texts: texts, addresses: addressesOf([]string{texts[len(texts)-1].URL}, "")}
}
