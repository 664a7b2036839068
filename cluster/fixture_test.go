package cluster

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"essence/internal/news"
	"essence/internal/text"
)

// All the news in these tests is fictional.

const day = 24 * time.Hour

var monday = time.Date(2026, 4, 13, 9, 0, 0, 0, time.UTC)

// word spells a number as a word that no stemmer shortens.
func word(n int) string {
	const consonants, vowels = "bdfgkmprtvz", "aou"
	var w []byte
	for n++; n > 0; n /= len(consonants) * len(vowels) {
		w = append(w, consonants[n%len(consonants)], vowels[n/len(consonants)%len(vowels)])
	}
	return string(w) + "k"
}

// A writer makes up articles, numbered from 1, and the same ones for the same seed.
type writer struct {
	rand *rand.Rand
	last news.ArticleID
}

func newWriter(seed uint64) *writer { return &writer{rand: rand.New(rand.NewPCG(seed, 0))} }

// prose is so many words: half from the events' own, and half from a vocabulary whose frequencies follow Zipf's law.
func (w *writer) prose(words int, events ...int) string {
	const vocabulary, wordsPerEvent, wordsPerSentence, wordsPerParagraph = 30_000, 30, 15, 45
	var s strings.Builder
	for i := 1; i <= words; i++ {
		n := int(math.Pow(vocabulary, w.rand.Float64()))
		if i%2 == 1 {
			n = vocabulary + events[w.rand.IntN(len(events))]*wordsPerEvent + w.rand.IntN(wordsPerEvent)
		}
		s.WriteString(word(n))
		switch {
		case i%wordsPerParagraph == 0:
			s.WriteString(".\n\n")
		case i%wordsPerSentence == 0:
			s.WriteString(". ")
		default:
			s.WriteString(" ")
		}
	}
	return strings.TrimSpace(s.String())
}

// article reports the events, in an outlet of its own.
func (w *writer) article(at time.Time, words int, events ...int) news.Article {
	w.last++
	site := fmt.Sprintf("outlet%d.example", w.last)
	return news.Article{
		ID: w.last, Revision: 1, Outlet: news.Outlet{Site: site, Name: site}, Language: "en", Published: at,
		Title: w.prose(8, events...), Text: w.prose(words, events...),
	}
}

func (w *writer) report(at time.Time, events ...int) *text.Document {
	return text.Analyze(w.article(at, 120, events...))
}

func (w *writer) reports(n int, at time.Time, events ...int) []*text.Document {
	docs := make([]*text.Document, n)
	for i := range docs {
		docs[i] = w.report(at, events...)
	}
	return docs
}

// otherNews is so many lone reports, among which an event's words are rare, as they are in life.
func (w *writer) otherNews(n int, at time.Time) []*text.Document {
	const firstEvent = 1000
	docs := make([]*text.Document, n)
	for i := range docs {
		docs[i] = w.report(at, firstEvent+int(w.last))
	}
	return docs
}

// edit returns the next text of an article, now about the given events.
func (w *writer) edit(d *text.Document, events ...int) *text.Document {
	a := d.Article
	a.Revision, a.Title, a.Text = a.Revision+1, w.prose(8, events...), w.prose(120, events...)
	return text.Analyze(a)
}

// piece is an article in plain English, published so many hours after Monday morning.
func piece(id news.ArticleID, hours float64, title, body string) *text.Document {
	return text.Analyze(news.Article{
		ID: id, Revision: 1, Outlet: news.Outlet{Site: fmt.Sprintf("outlet%d.example", id), Name: "Valley Post"},
		Published: monday.Add(time.Duration(hours * float64(time.Hour))), Title: title, Text: body,
	})
}

// A desk does with an engine's changes what the store does, so that tests see only what is reported.
type desk struct {
	t       testing.TB
	opts    Options
	engine  *Engine
	members map[news.ArticleID]Member
	merged  map[news.StoryID]news.StoryID
	highest news.StoryID
}

func newDesk(t testing.TB, opts Options) *desk {
	if opts.Window == 0 {
		opts.Window = 1000 // a full one's tables take a while to clear
	}
	return &desk{t: t, opts: opts, engine: NewEngine(opts, 1), members: map[news.ArticleID]Member{}, merged: map[news.StoryID]news.StoryID{}}
}

func (k *desk) add(docs ...*text.Document) Changes {
	k.t.Helper()
	for _, d := range docs {
		d.Story, d.Pinned = k.members[d.ID].Story, k.members[d.ID].Pinned
	}
	changes := k.engine.Add(docs)
	maps.Copy(k.merged, changes.Merged)
	for id, m := range k.members {
		if survivor, absorbed := changes.Merged[m.Story]; absorbed {
			m.Story = survivor
			k.members[id] = m
		}
	}
	for id, story := range changes.Moved {
		if k.merged[story] != 0 {
			k.t.Fatalf("article %d was moved to story %d, which redirects", id, story)
		}
		m := k.members[id]
		m.Article, m.Story = id, story
		k.members[id], k.highest = m, max(k.highest, story)
	}
	for id, vector := range changes.Vectors {
		m := k.members[id]
		m.Vector = vector
		k.members[id] = m
	}
	return changes
}

func (k *desk) addEach(docs []*text.Document) {
	k.t.Helper()
	for _, d := range docs {
		k.add(d)
	}
}

func (k *desk) restart() {
	k.t.Helper()
	k.engine = NewEngine(k.opts, k.highest+1)
	for _, id := range slices.Sorted(maps.Keys(k.members)) {
		if err := k.engine.Restore(k.members[id]); err != nil {
			k.t.Fatal(err)
		}
	}
}

// put does what an operator's correction does, or without the pin what an earlier run might have.
func (k *desk) put(story news.StoryID, pinned bool, docs ...*text.Document) {
	k.t.Helper()
	for _, d := range docs {
		m := k.members[d.ID]
		m.Story, m.Pinned = story, pinned
		k.members[d.ID], k.highest = m, max(k.highest, story)
	}
	k.restart()
}

func (k *desk) story(d *text.Document) news.StoryID { return k.members[d.ID].Story }

// sizes returns how many of the documents each of their stories has, the most first.
func (k *desk) sizes(docs ...[]*text.Document) []int {
	counts := map[news.StoryID]int{}
	for _, d := range slices.Concat(docs...) {
		counts[k.story(d)]++
	}
	return slices.SortedFunc(maps.Values(counts), func(a, b int) int { return b - a })
}

// expectStories checks that each list is one story, and no two the same one.
func (k *desk) expectStories(stories ...[]*text.Document) {
	k.t.Helper()
	for i, docs := range stories {
		if sizes := k.sizes(docs); len(sizes) != 1 {
			k.t.Errorf("list %d is split into %v", i, sizes)
		}
	}
	if sizes := k.sizes(stories...); len(sizes) != len(stories) {
		k.t.Errorf("got stories of %v articles, want %d stories", sizes, len(stories))
	}
}
