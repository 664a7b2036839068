package web

import (
	"context"
	"slices"
	"time"

	"essence/internal/edition"
	"essence/internal/news"
	"essence/internal/store"
)

const (
	// feedVersions is how far back a feed reads a story's summary.
	feedVersions = 100
	// settling is how long a story must have been known before new wording alone is news again.
	settling = 12 * time.Hour
)

// history is how one story developed.
type history struct {
	story    news.Story
	versions []news.Summary // oldest first; never empty
	changed  []store.StoryFact
	zone     *time.Location
}

// histories reads the stories' histories, and leaves out a story that has no summary.
func (s *server) histories(ctx context.Context, stories []news.Story) ([]history, error) {
	ids := each(stories, func(story news.Story) news.StoryID { return story.ID })
	changed, err := s.store.FactsChangedSince(ctx, ids, time.Time{}, time.Time{}, 0)
	if err != nil {
		return nil, err
	}
	var histories []history
	for _, story := range stories {
		versions, err := s.store.Summaries(ctx, story.ID, feedVersions)
		if err != nil {
			return nil, err
		}
		if len(versions) > 0 {
			own := slices.DeleteFunc(slices.Clone(changed), func(f store.StoryFact) bool { return f.Story != story.ID })
			histories = append(histories, history{story: story, versions: versions, changed: own, zone: s.site.Location})
		}
	}
	return histories, nil
}

// latestMilestone returns the last version that is real news to someone who has read the story
// once: it revised a fact, or opened a new day with a mostly new summary. Otherwise it is the first.
// The test looks only at what came before a version, so later ones never change its outcome.
func (h history) latestMilestone() int {
	for i := len(h.versions) - 1; i > 0; i-- {
		if len(h.revisionsIn(i)) > 0 || h.opensNewChapter(i) {
			return i
		}
	}
	return 0
}

// revisionsIn returns the facts whose value was replaced between a version and the one before.
func (h history) revisionsIn(version int) []edition.Change {
	if version == 0 {
		return nil
	}
	between := edition.Period{From: h.versions[version-1].AsOf.Add(time.Microsecond), To: h.versions[version].AsOf}
	var revisions []edition.Change
	for _, f := range h.changed {
		if change, moved := edition.ChangeIn(between, f.Position, f.Fact); moved && !change.Disputed {
			revisions = append(revisions, change)
		}
	}
	return revisions
}

// opensNewChapter reports whether a version is the first of its day that is mostly from that day's reports.
func (h history) opensNewChapter(version int) bool {
	midnight := edition.Midnight(h.versions[version].AsOf.In(h.zone), 0)
	renewed := func(v news.Summary) bool {
		old := slices.DeleteFunc(slices.Clone(v.Sentences), func(line news.Sentence) bool { return !line.At.Before(midnight) })
		return 2*len(old) < len(v.Sentences) && v.AsOf.Sub(h.versions[0].AsOf) > settling
	}
	return h.versions[0].AsOf.Before(midnight) && renewed(h.versions[version]) && !slices.ContainsFunc(h.versions[:version], renewed)
}

// unsaid returns the sentences of v that none of the earlier versions had.
func unsaid(v news.Summary, earlier []news.Summary) []news.Sentence {
	return slices.DeleteFunc(slices.Clone(v.Sentences), func(line news.Sentence) bool {
		return slices.ContainsFunc(earlier, func(e news.Summary) bool {
			return slices.ContainsFunc(e.Sentences, func(said news.Sentence) bool { return said.Text == line.Text })
		})
	})
}
