package pipeline

import (
	"context"
	"slices"

	"essence/internal/news"
	"essence/internal/store"
	"essence/internal/text"
	"essence/summarizer"
)

// upkeepBatch is how many stories one transaction of reprocessing or retention covers.
const upkeepBatch = 200

// Reprocess derives again the stories that older code derived, or all of them, and returns how many.
// Their ids, articles and stored versions stay. It may be cut short, and run again for the rest.
func (p *Pipeline) Reprocess(ctx context.Context, all bool, progress Progress) (int, error) {
	if all {
		if err := p.Store.OutdateStories(ctx); err != nil {
			return 0, err
		}
	}
	stories, err := p.Store.OutdatedStories(ctx, CodeVersion)
	if err != nil {
		return 0, err
	}
	return len(stories), p.finishAfter(ctx, func(ctx context.Context) error {
		for batch := range slices.Chunk(stories, upkeepBatch) {
			if err := p.Store.RedoStories(ctx, batch, p.analyzeAroundPoison); err != nil {
				return err
			}
		}
		return nil
	}, progress)
}

// analyzeAroundPoison leaves out any text that panics.
func (p *Pipeline) analyzeAroundPoison(texts []news.Article) (docs []*text.Document) {
	for _, a := range texts {
		if err := contain(func() error { docs = append(docs, p.analyze(a)); return nil }); err != nil {
			p.Log.Error("an article could not be analysed, and keeps its entry in the search index", "article", a.ID, "error", err)
		}
	}
	return docs
}

// standing is the summary that a story shows.
type standing struct {
	last     *news.Summary // nil if it has none yet
	outdated bool          // older code wrote it, or an article has been erased from it
}

func standingOf(lease store.DirtyStory, last *news.Summary) standing {
	return standing{last: last, outdated: last != nil && lease.CodeVersion < CodeVersion}
}

// next returns the versions to append. An outdated summary gives way, even without
// news, to the one that the story would have if it were imported today.
func (s standing) next(story *summarizer.Story) []news.Summary {
	if !s.outdated {
		return story.History(s.last)
	}
	versions := story.History(nil)
	if len(versions) == 0 {
		return nil
	}
	latest := versions[len(versions)-1]
	if slices.EqualFunc(latest.Sentences, s.last.Sentences, func(a, b news.Sentence) bool { return a.Ref == b.Ref && a.Text == b.Text }) {
		return nil
	}
	if latest.AsOf.Before(s.last.AsOf) {
		latest.AsOf = s.last.AsOf
	}
	return []news.Summary{latest}
}
