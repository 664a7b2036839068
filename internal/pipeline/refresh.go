package pipeline

import (
	"context"
	"errors"
	"slices"
	"time"

	"essence/cluster"
	"essence/internal/news"
	"essence/internal/store"
	"essence/internal/text"
	"essence/summarizer"
	"essence/summarizer/facts"
)

// CodeVersion is stored with what a refresh derives. It rises whenever one of the stages' versions does.
const CodeVersion = cluster.Version + summarizer.Version + facts.Version

// refreshBatch shares the cost of a transaction among stories, most of which are one article.
const refreshBatch = 32

// refreshStories takes one turn at the dirty stories.
func (s *shift) refreshStories(ctx context.Context) error {
	defer s.Nudge()
	for end := time.Now().Add(turn); time.Now().Before(end); {
		leases, err := s.Store.TakeDirtyStories(ctx, s.workerID(), refreshBatch)
		if err != nil || len(leases) == 0 {
			return err
		}
		if err := s.refresh(ctx, leases); err != nil {
			return err
		}
		s.refreshed.Store(true)
		if len(leases) < refreshBatch {
			break
		}
	}
	return s.Store.SettleSearch(ctx)
}

// refresh derives and stores the stories. One that cannot be done costs only itself.
func (p *Pipeline) refresh(ctx context.Context, leases []store.DirtyStory) error {
	err := contain(func() error { return p.refreshTogether(ctx, leases) })
	if err == nil {
		return nil
	}
	if isPoison(err) && len(leases) == 1 {
		p.Log.Error("a story could not be refreshed", "story", leases[0].ID, "error", err)
		return p.Store.PostponeRefresh(ctx, leases[0])
	}
	if !isPoison(err) {
		return errors.Join(err, p.Store.ReturnLeases(ctx, leases))
	}
	for _, lease := range leases {
		if err := p.refresh(ctx, []store.DirtyStory{lease}); err != nil {
			return err
		}
	}
	return nil
}

func (p *Pipeline) refreshTogether(ctx context.Context, leases []store.DirtyStory) error {
	ids := make([]news.StoryID, len(leases))
	for i, lease := range leases {
		ids[i] = lease.ID
	}
	texts, err := p.Store.StoryTexts(ctx, ids...)
	if err != nil {
		return err
	}
	last, err := p.Store.LatestSummaries(ctx, ids)
	if err != nil {
		return err
	}
	refreshes := make([]store.Refresh, len(leases))
	for i, lease := range leases {
		if !lease.Sealed {
			refreshes[i] = p.deriveAroundPoison(texts[lease.ID], standingOf(lease, last[lease.ID]))
		}
		refreshes[i].Lease = lease
	}
	if err := p.Store.SaveRefreshes(ctx, refreshes, CodeVersion); err != nil {
		return err
	}
	for _, r := range refreshes {
		if len(r.Summaries) > 0 && !standingOf(r.Lease, last[r.Lease.ID]).outdated {
			p.Observer.Shown(time.Since(r.Story.Updated))
		}
	}
	return nil
}

// deriveAroundPoison leaves out any text that panics a stage, so that the rest of its story still shows.
func (p *Pipeline) deriveAroundPoison(texts []news.Article, shown standing) (r store.Refresh) {
	if contain(func() error { r = p.derive(texts, shown); return nil }) == nil {
		return r
	}
	return p.derive(slices.DeleteFunc(texts, func(a news.Article) bool {
		err := contain(func() error { p.derive([]news.Article{a}, standing{}); return nil })
		if err != nil {
			p.Log.Error("an article could not be analysed, and is left out of its story's summary", "article", a.ID, "error", err)
		}
		return err != nil
	}), shown)
}

// derive works out all that a story shows from its texts, and the summary versions that follow the one shown.
func (p *Pipeline) derive(texts []news.Article, shown standing) store.Refresh {
	if len(texts) == 0 {
		return store.Refresh{}
	}
	docs, storedCopyOf := make([]*text.Document, len(texts)), make(map[news.ArticleID]news.ArticleID, len(texts))
	for i, a := range texts {
		storedCopyOf[a.ID], a.CopyOf = a.CopyOf, 0
		docs[i] = p.analyze(a)
	}
	text.MarkCopies(docs)
	current := text.Current(docs, time.Time{})
	story := summarizer.Read(docs).Under(cluster.Headline)
	r := store.Refresh{Story: describe(current), Summaries: shown.next(story), Facts: story.Facts(), Copies: map[news.ArticleID]news.ArticleID{}}
	r.Story.Headline = headline(story, current, time.Time{})
	for i := range r.Summaries {
		version := &r.Summaries[i]
		if version.Headline = r.Story.Headline; version.AsOf.Before(r.Story.Updated) {
			version.Headline = headline(story, text.Current(docs, version.AsOf), version.AsOf)
		}
	}
	for _, d := range current {
		if d.CopyOf != storedCopyOf[d.ID] {
			r.Copies[d.ID] = d.CopyOf
		}
	}
	return r
}

// headline passes over a title whose figure had been replaced by asOf, if a report has a better one.
func headline(story *summarizer.Story, current []*text.Document, asOf time.Time) news.Headline {
	best, outdated := cluster.Headline(current), story.Outdated(asOf)
	stale := func(ref news.Ref) bool {
		return slices.ContainsFunc(outdated, func(c news.Citation) bool { return c.Title && c.Ref == ref })
	}
	if !stale(best.Ref) {
		return best
	}
	others := slices.DeleteFunc(slices.Clone(current), func(d *text.Document) bool {
		return d.Title == "" || d.Kind.Commentary() || stale(d.CiteTitle().Ref)
	})
	if len(others) == 0 {
		return best
	}
	return cluster.Headline(others)
}

func describe(current []*text.Document) news.Story {
	s := news.Story{
		KeyPhrases: cluster.KeyPhrases(current), Language: current[0].Language, FirstSeen: current[0].Published, Articles: len(current),
	}
	coverage := make([]cluster.Coverage, len(current))
	for i, d := range current {
		coverage[i] = cluster.Coverage{Site: d.Outlet.Site, Priority: d.Outlet.Priority, At: d.At(), Copy: d.CopyOf != 0, Kind: d.Kind}
		if d.At().After(s.Updated) {
			s.Updated = d.At()
		}
	}
	s.Outlets = cluster.Voices(coverage)
	return s
}
