package mailer

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/cespare/xxhash/v2"

	"essence/internal/edition"
	"essence/internal/news"
	"essence/internal/store"
	"essence/internal/store/fulltext"
)

const (
	mostStories   = 12
	mostSentences = 3 // of each story, unless the mail is about only that one
	mostChanges   = 3

	// lateness is how long after its publication an article may reach us and still be found by a search's mail.
	lateness = 24 * time.Hour
	// recentReports is how far back a contested figure is looked for in each fact.
	recentReports = 20
)

// update is what a subscriber has not yet been told of one story.
type update struct {
	story      news.Story
	continuing bool // they have heard of it before
	changes    []edition.Change
	sentences  []news.Sentence
	marks      []store.Mark // what to remember once this is sent
}

// updates returns the news for one subscription, the most important first.
func (m *Mailer) updates(ctx context.Context, sub store.Subscription) ([]update, error) {
	stories, err := m.candidates(ctx, sub)
	if err != nil {
		return nil, err
	}
	var updates []update
	for _, story := range stories {
		u, err := m.updateOn(ctx, sub, story)
		if err != nil {
			return nil, err
		}
		if sub.Story == 0 {
			u.changes, u.sentences = u.changes[:min(len(u.changes), mostChanges)], u.sentences[:min(len(u.sentences), mostSentences)]
		}
		if len(u.changes)+len(u.sentences) > 0 {
			if updates = append(updates, u); len(updates) == mostStories {
				break
			}
		}
	}
	return updates, nil
}

// candidates returns the stories that a subscription follows now, the most important first.
func (m *Mailer) candidates(ctx context.Context, sub store.Subscription) (stories []news.Story, err error) {
	switch {
	case sub.Story != 0:
		return m.db.Stories(ctx, []news.StoryID{sub.Story})
	case sub.Search != "":
		return m.matching(ctx, sub)
	}
	_, newest, err := m.db.Extent(ctx)
	if err != nil || newest.IsZero() {
		return nil, err
	}
	top, err := edition.Build(ctx, m.db, edition.Request{Period: edition.Latest(newest, 1), Limit: mostStories})
	for _, item := range top.Items {
		stories = append(stories, item.Story)
	}
	return stories, err
}

func (m *Mailer) matching(ctx context.Context, sub store.Subscription) ([]news.Story, error) {
	query, err := fulltext.Parse(sub.Search)
	if err != nil {
		return nil, err
	}
	found, err := m.db.Search(ctx, store.Search{Query: query, From: sub.CaughtUp.Add(-lateness)})
	if err != nil {
		return nil, err
	}
	ranked := make([]news.StoryID, len(found.Hits))
	for i, hit := range found.Hits {
		ranked[i] = hit.Story
	}
	stories, err := m.db.Stories(ctx, ranked)
	slices.SortFunc(stories, func(a, b news.Story) int { return slices.Index(ranked, a.ID) - slices.Index(ranked, b.ID) })
	return stories, err
}

// updateOn goes by what was sent rather than by the clock, so a late article is not missed and a merge repeats nothing.
func (m *Mailer) updateOn(ctx context.Context, sub store.Subscription, story news.Story) (update, error) {
	only := []news.StoryID{story.ID}
	told, err := m.db.Told(ctx, sub.ID, only)
	if err != nil {
		return update{}, err
	}
	latest, err := m.db.SummariesAt(ctx, only, time.Time{})
	if err != nil || len(latest) == 0 {
		return update{}, err
	}
	summary := latest[story.ID]
	if summary.Members, err = m.db.SummaryMembers(ctx, summary.ID); err != nil {
		return update{}, err
	}
	changed, err := m.db.FactsChangedSince(ctx, only, time.Time{}, time.Time{}, recentReports)
	return untold(story, summary, changed, told[story.ID]), err
}

// untold picks the changes not told before, and the sentences that are new in both wording and
// source: an old report's sentence is no news, though the summary has only now found room for it.
func untold(story news.Story, summary news.Summary, changed []store.StoryFact, told []store.Mark) update {
	u := update{story: story, continuing: len(told) > 0}
	known := make(map[store.Mark]bool, len(told))
	for _, mark := range told {
		known[mark] = true
	}
	learn := func(mark store.Mark) (isNew bool) {
		if !known[mark] {
			u.marks = append(u.marks, mark)
		}
		return !known[mark]
	}
	for _, f := range changed {
		since := edition.Period{Live: true} // since the last value that they were told
		for _, r := range f.Reports {
			if r.Change == news.Revises && !learn(markOf("revision %s %d %d", f.Measure, r.Article, r.Revision)) {
				since.From = r.At.Add(time.Microsecond)
			}
		}
		c, moved := edition.ChangeIn(since, f.Position, f.Fact)
		if moved && learn(changeMark(f.Measure, c)) {
			u.changes = append(u.changes, c)
		}
	}
	for _, line := range summary.Sentences {
		if learn(markOf("sentence %s", line.Text)) && !known[textMark(line.Ref)] {
			u.sentences = append(u.sentences, line)
		}
	}
	for _, member := range summary.Members {
		learn(textMark(member))
	}
	return u
}

// changeMark leaves out who reported the change, so that another outlet's repeating it is no news.
func changeMark(measure string, c edition.Change) store.Mark {
	from, to := c.From, c.To.Value
	return markOf("change %s %g %q %g %q %t", measure, from.Number, from.Words, to.Number, to.Words, c.Disputed)
}

func textMark(ref news.Ref) store.Mark { return markOf("text %d %d", ref.Article, ref.Revision) }

func markOf(format string, args ...any) store.Mark {
	return store.Mark(xxhash.Sum64String(fmt.Sprintf(format, args...)))
}
