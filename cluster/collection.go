package cluster

import (
	"maps"

	"essence/internal/news"
	"essence/internal/text"
)

// BatchSize is the most documents that are worth giving to Add at once: it shares the cost
// of storing the outcome without holding many texts in memory.
const BatchSize = 250

// A Collection clusters articles without a database: it feeds an Engine in batches and keeps the outcome.
type Collection struct {
	engine  *Engine
	waiting []*text.Document
	stories map[news.ArticleID]news.StoryID
	merged  map[news.StoryID]news.StoryID
}

// NewCollection returns an empty collection.
func NewCollection(opts Options) *Collection {
	return &Collection{engine: NewEngine(opts, 1), stories: map[news.ArticleID]news.StoryID{}, merged: map[news.StoryID]news.StoryID{}}
}

// Add takes one more article.
func (c *Collection) Add(d *text.Document) {
	if c.waiting = append(c.waiting, d); len(c.waiting) == BatchSize {
		c.Flush()
	}
}

// Flush clusters the articles that are waiting for their batch to fill.
func (c *Collection) Flush() {
	changes := c.engine.Add(c.waiting)
	c.waiting = nil
	maps.Copy(c.merged, changes.Merged)
	maps.Copy(c.stories, changes.Moved)
}

// Vector returns an article's vector, or "" once it has left the window.
func (c *Collection) Vector(id news.ArticleID) string {
	if m := c.engine.member(id); m != nil {
		return string(m.encode())
	}
	return ""
}

// Stories returns the story of each article so far.
func (c *Collection) Stories() map[news.ArticleID]news.StoryID {
	c.Flush()
	stories := make(map[news.ArticleID]news.StoryID, len(c.stories))
	for article, story := range c.stories {
		for c.merged[story] != 0 {
			story = c.merged[story]
		}
		stories[article] = story
	}
	return stories
}
