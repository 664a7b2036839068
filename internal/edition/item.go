package edition

import (
	"context"
	"slices"
	"time"

	"essence/internal/news"
	"essence/internal/store"
)

// recentReports is how far back a contested figure is looked for in each fact.
const recentReports = 20

// Item is one story as it stood at the end of an edition's period.
type Item struct {
	Story    news.Story
	Summary  news.Summary
	Coverage []store.Piece // in order of publication
	Changes  []Change      // the most important fact first

	Continuing bool            // the story had a summary before the period began
	Fresh      []news.Sentence // the summary's sentences, less those a continuing story already had
	Brief      bool            // a single report, or nothing new: worth a line rather than a slot

	rank float64
}

// fill reads the items' stories, summaries and facts. An item that cannot be shown is left without a headline.
func fill(ctx context.Context, db *store.Store, items []Item, p Period) error {
	var ids, older []news.StoryID
	for _, it := range items {
		ids = append(ids, it.Story.ID)
		if it.Story.FirstSeen.Before(p.From) {
			older = append(older, it.Story.ID)
		}
	}
	stories, err := db.Stories(ctx, ids)
	if err != nil {
		return err
	}
	standing, err := db.SummariesAt(ctx, ids, p.asOf())
	if err != nil {
		return err
	}
	earlier, err := db.SummariesAt(ctx, older, p.From.Add(-time.Microsecond))
	if err != nil {
		return err
	}
	changed, err := db.FactsChangedSince(ctx, ids, p.From, p.asOf(), recentReports)
	if err != nil {
		return err
	}

	byID := make(map[news.StoryID]*Item, len(items))
	for i := range items {
		byID[items[i].Story.ID] = &items[i]
	}
	for _, f := range changed {
		if c, ok := ChangeIn(p, f.Position, f.Fact); ok {
			it := byID[f.Story]
			it.Changes, it.Brief = append(it.Changes, c), false // even one article, if its outlet keeps it up to date
		}
	}
	for _, story := range stories {
		// A story that was merged a moment ago comes back under an ID that may not be ours.
		if it := byID[story.ID]; it != nil {
			it.describe(story, standing[story.ID], p)
			if before, ok := earlier[story.ID]; ok {
				it.continueFrom(before)
			}
		}
	}
	return nil
}

func (it *Item) describe(now news.Story, summary news.Summary, p Period) {
	s := &it.Story
	s.Headline, s.Language, s.Section, s.KeyPhrases, s.Related = now.Headline, now.Language, now.Section, now.KeyPhrases, now.Related
	if !p.Live && summary.Headline.Text != "" {
		s.Headline = summary.Headline
	}
	it.Summary, it.Fresh = summary, summary.Sentences
	it.Brief = it.Brief || summary.ID == 0
}

// continueFrom keeps only what was reported after an earlier version of the summary.
func (it *Item) continueFrom(before news.Summary) {
	it.Continuing = true
	it.Fresh = slices.DeleteFunc(Added(before, it.Summary), func(s news.Sentence) bool { return !s.At.After(before.AsOf) })
	if len(it.Fresh) == 0 && len(it.Changes) == 0 {
		it.Brief = true
	}
}

// Added returns the sentences of one version that an earlier version lacks.
// With the arguments swapped it returns those that were dropped.
func Added(before, after news.Summary) []news.Sentence {
	return slices.DeleteFunc(slices.Clone(after.Sentences), func(s news.Sentence) bool {
		return slices.ContainsFunc(before.Sentences, func(old news.Sentence) bool { return old.Text == s.Text })
	})
}
