// Package cluster groups articles into stories, and describes and ranks the stories.
//
// The Engine is an incremental agglomerative clusterer. Each article becomes a vector; an
// inverted index finds the stories near it; and those stories are clustered afresh with it,
// so that they can grow, merge or split. See docs/clustering.md.
package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"essence/internal/news"
	"essence/internal/text"
)

const (
	// Version rises when stored vectors, or what is derived from them, must be made again.
	Version = 3
	// Window is how many articles, those with the highest ids, a new one is compared with.
	Window = 50_000
)

// DefaultThreshold is the similarity at which two lone articles become a story.
const DefaultThreshold = 0.3

// Options change how an Engine clusters. The zero value gives the defaults.
type Options struct {
	Linkage   Linkage
	Threshold float64 // from 0 to 1; a higher one makes smaller stories
	Window    int     // at most Window
	Model     *Model  // in place of the shipped weights
}

// An Engine holds the latest articles and their stories. It is not safe for concurrent use.
//
// Its answers depend only on the members that it holds, so one filled by Restore
// goes on exactly as the one that made the vectors would have.
type Engine struct {
	window    int
	nextStory news.StoryID

	members []*member // in order of id
	stories map[news.StoryID]*story
	corpus  *corpus
	index   index
	judge   judge
	linker  agglomeration
}

// NewEngine returns an empty engine that numbers new stories from nextStory.
func NewEngine(opts Options, nextStory news.StoryID) *Engine {
	window := min(cmp.Or(opts.Window, Window), Window)
	return &Engine{
		window: window, nextStory: max(1, nextStory),
		stories: map[news.StoryID]*story{},
		corpus:  newCorpus(window),
		index:   index{postings: map[uint32][]posting{}},
		judge:   judge{model: cmp.Or(opts.Model, &trained), window: window},
		linker:  agglomeration{linkage: cmp.Or(opts.Linkage, Average), threshold: float32(cmp.Or(opts.Threshold, DefaultThreshold))},
	}
}

// Member is what must be stored of an article to restore it.
type Member struct {
	Article news.ArticleID
	Story   news.StoryID
	Pinned  bool // the operator chose its story: that keeps its id and its articles, and only new ones join it
	Vector  []byte
}

// Restore puts back an article that an earlier engine clustered. It is quickest in order of article id.
func (e *Engine) Restore(stored Member) error {
	v, err := decodeVector(stored.Vector)
	if err != nil {
		return fmt.Errorf("article %d: %w", stored.Article, err)
	}
	if stored.Story <= 0 {
		return fmt.Errorf("article %d has no story", stored.Article)
	}
	if e.member(stored.Article) != nil {
		return fmt.Errorf("article %d is restored twice", stored.Article)
	}
	e.corpus.count(v, 1)
	e.enter(&member{id: stored.Article, pinned: stored.Pinned}, v, e.storyWithID(stored.Story))
	e.trim()
	return nil
}

// Add clusters articles, published in any order. A document with a known id replaces that
// article's text. One that is not known but names its Story is put back there as it is.
func (e *Engine) Add(docs []*text.Document) Changes {
	docs = text.Current(docs, time.Time{})
	for _, d := range docs {
		if known := e.member(d.ID); known != nil {
			e.corpus.count(known.vector, -1)
		}
	}
	vectors := e.corpus.admit(docs)
	log := newJournal()
	for i, d := range docs {
		e.place(d, vectors[i], log)
	}
	changes := e.close(log)
	for i, d := range docs {
		changes.Vectors[d.ID] = vectors[i].encode()
	}
	e.trim()
	return changes
}

func (e *Engine) place(d *text.Document, v *vector, log *journal) {
	if m := e.member(d.ID); m != nil {
		log.note(m, m.story.id)
		v.routine = m.routine
		e.index.remove(m)
		e.setVector(m, v)
		e.regroup(m, e.index.search(m, candidates), nil, log)
		return
	}
	m, home := &member{id: d.ID}, &story{}
	if d.Story != 0 {
		m.pinned, home = d.Pinned, log.survivor(e.storyWithID(d.Story))
	}
	e.enter(m, v, home)
	log.note(m, d.Story)
	matches := e.index.search(m, candidates)
	if v.routine = e.isRoutine(m, matches); d.Story == 0 {
		e.regroup(m, matches, m, log)
	}
}

func (e *Engine) placeOf(id news.ArticleID) (int, bool) {
	return slices.BinarySearchFunc(e.members, id, func(m *member, id news.ArticleID) int { return cmp.Compare(m.id, id) })
}

func (e *Engine) member(id news.ArticleID) *member {
	if place, found := e.placeOf(id); found {
		return e.members[place]
	}
	return nil
}

func (e *Engine) storyWithID(id news.StoryID) *story {
	if e.stories[id] == nil {
		e.stories[id] = &story{id: id}
		e.nextStory = max(e.nextStory, id+1)
	}
	return e.stories[id]
}

func (e *Engine) enter(m *member, v *vector, s *story) {
	place, _ := e.placeOf(m.id)
	e.members = slices.Insert(e.members, place, m)
	s.add(m)
	e.setVector(m, v)
}

func (e *Engine) setVector(m *member, v *vector) {
	e.judge.enrol(m, v)
	e.index.add(m)
}

// trim forgets the articles that have left the window. They stay in their stories.
func (e *Engine) trim() {
	for len(e.members) > e.window {
		m := e.members[0]
		e.members = deleteAt(e.members, 0)
		e.corpus.count(m.vector, -1)
		e.index.remove(m)
		if m.story.remove(m); len(m.story.members) == 0 {
			delete(e.stories, m.story.id)
		}
	}
}
