package pipeline

import (
	"cmp"
	"context"
	"errors"
	"time"

	"essence/cluster"
	"essence/internal/news"
	"essence/internal/store"
	"essence/internal/text"
)

// clusterer is this process's turn at clustering. It is a goroutine rather than a job
// because its window is costly to read, so the work must stay with one process.
type clusterer struct {
	*Pipeline

	right  *store.Clusterer // nil while another process clusters
	engine *cluster.Engine  // nil whenever the database may differ from it
}

func (s *shift) clusterWhenWoken(ctx context.Context) {
	c := &clusterer{Pipeline: s.Pipeline}
	defer c.resign(ctx)
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.unclustered:
		}
		if err := c.drain(ctx); err != nil {
			c.resign(ctx)
			s.failed(ctx, "cluster", err)
			sleep(ctx, idleSweepGap)
		}
	}
}

func (c *clusterer) resign(ctx context.Context) {
	if c.right != nil {
		c.right.Close(ctx)
	}
	c.right, c.engine = nil, nil
}

// drain clusters the articles that are waiting, unless another process has the right to.
func (c *clusterer) drain(ctx context.Context) (err error) {
	if c.right == nil {
		if c.right, err = c.Store.TryClusterer(ctx); c.right == nil {
			return err
		}
	}
	for {
		articles, err := c.right.Unclustered(ctx, cluster.BatchSize)
		if err != nil || len(articles) == 0 {
			return err
		}
		if err := c.place(ctx, articles); errors.Is(err, store.ErrStaleWindow) {
			c.engine = nil
			continue
		} else if err != nil {
			return err
		}
		if c.Nudge(); len(articles) < cluster.BatchSize {
			return nil
		}
	}
}

// place gives articles their stories. It halves a batch that panics, to set the culprit apart.
func (c *clusterer) place(ctx context.Context, articles []news.Article) error {
	if err := c.load(ctx); err != nil {
		return err
	}
	var result store.Clustering
	err := contain(func() error {
		result = c.add(articles)
		return nil
	})
	if err == nil {
		return c.right.Save(ctx, result, cluster.Window)
	}
	c.engine = nil
	if half := len(articles) / 2; half > 0 {
		if err := c.place(ctx, articles[:half]); err != nil {
			return err
		}
		return c.place(ctx, articles[half:])
	}
	c.Log.Error("an article could not be clustered, and stays where it is or alone", "article", articles[0].ID, "error", err)
	return c.setApart(ctx, articles[0])
}

func (c *clusterer) add(articles []news.Article) store.Clustering {
	docs, refs := make([]*text.Document, len(articles)), make([]news.Ref, len(articles))
	for i, a := range articles {
		docs[i], refs[i] = c.analyze(a), a.Ref()
	}
	changes := c.engine.Add(docs)
	return store.Clustering{
		Texts: refs, Vectors: changes.Vectors, Moved: changes.Moved, Merged: changes.Merged,
		Related: changes.Related, Sections: changes.Sections,
	}
}

func (c *clusterer) setApart(ctx context.Context, a news.Article) error {
	next, err := c.right.NextStory(ctx)
	if err != nil {
		return err
	}
	result := store.Clustering{Texts: []news.Ref{a.Ref()}}
	if a.Story == 0 {
		result.Moved = map[news.ArticleID]news.StoryID{a.ID: next}
	}
	return c.right.Save(ctx, result, cluster.Window)
}

func (c *clusterer) load(ctx context.Context) error {
	if c.engine != nil {
		return nil
	}
	start := time.Now()
	next, err := c.right.NextStory(ctx)
	if err != nil {
		return err
	}
	engine := cluster.NewEngine(cluster.Options{}, next)
	var outdated []news.ArticleID
	err = c.right.ReadWindow(ctx, func(m store.Member) error {
		if engine.Restore(cluster.Member(m)) != nil {
			outdated = append(outdated, m.Article)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(outdated) > 0 {
		c.Log.Info("making again the vectors that this version cannot read", "articles", len(outdated))
		return cmp.Or(c.right.Requeue(ctx, outdated), store.ErrStaleWindow)
	}
	c.engine = engine
	c.Log.Debug("read the clusterer's window", "took", time.Since(start))
	return nil
}
