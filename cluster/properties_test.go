package cluster

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"essence/internal/news"
	"essence/internal/text"
)

// muddle returns a batch in which events overlap and articles are edited, so that stories merge and split.
func (w *writer) muddle(earlier []*text.Document) []*text.Document {
	const events = 12
	batch := make([]*text.Document, 1+w.rand.IntN(6))
	for i := range batch {
		about := []int{w.rand.IntN(events), w.rand.IntN(events)}
		if len(earlier) > 0 && w.rand.IntN(5) == 0 {
			batch[i] = w.edit(earlier[w.rand.IntN(len(earlier))], about...)
			continue
		}
		a := w.article(monday.Add(time.Duration(w.rand.IntN(100))*time.Hour), 60, about...)
		a.Outlet.Site = word(w.rand.IntN(5))
		batch[i] = text.Analyze(a)
	}
	return batch
}

// eachMuddle runs a property under every linkage, with a window that overflows and one that does not.
func eachMuddle(t *testing.T, property func(t *testing.T, w *writer, opts Options)) {
	for seed := range uint64(6) {
		opts := Options{Linkage: []Linkage{Average, Single, Complete}[seed%3], Window: []int{40, 400}[seed%2]}
		t.Run(string(opts.Linkage), func(t *testing.T) { property(t, newWriter(seed), opts) })
	}
}

func TestARestartChangesNothing(t *testing.T) {
	eachMuddle(t, func(t *testing.T, w *writer, opts Options) {
		steady, restarted := newDesk(t, opts), newDesk(t, opts)
		var all []*text.Document
		for round := range 40 {
			batch := w.muddle(all)
			all = append(all, batch...)
			if want, got := steady.add(batch...), restarted.add(batch...); !reflect.DeepEqual(got, want) {
				t.Fatalf("round %d: moved %v and merged %v, want %v and %v", round, got.Moved, got.Merged, want.Moved, want.Merged)
			}
			restarted.restart()
		}
	})
}

func TestChangesTellTheWholeTruth(t *testing.T) {
	merges := 0
	eachMuddle(t, func(t *testing.T, w *writer, opts Options) {
		k := newDesk(t, opts)
		var all []*text.Document
		pinned := map[news.ArticleID]news.StoryID{}
		for round := range 50 {
			batch := w.muddle(all)
			all = append(all, batch...)
			changes := k.add(batch...)
			merges += len(changes.Merged)
			for absorbed, survivor := range changes.Merged {
				if survivor >= absorbed || k.merged[survivor] != 0 {
					t.Fatalf("story %d was merged into %d, which is younger or redirects", absorbed, survivor)
				}
			}
			for _, m := range k.engine.members {
				if m.story.id != k.members[m.id].Story {
					t.Fatalf("article %d is in story %d, and was reported in %d", m.id, m.story.id, k.members[m.id].Story)
				}
			}
			for id, story := range pinned {
				if k.members[id].Story != story {
					t.Fatalf("pinned article %d left story %d for %d", id, story, k.members[id].Story)
				}
			}
			if round%10 == 9 && opts.Window > len(all)*5 {
				k.put(k.story(batch[0]), true, batch[0])
				pinned[batch[0].ID] = k.story(batch[0])
			}
		}
	})
	if merges == 0 {
		t.Error("no story merged, so little was tested")
	}
}

func TestWhatLeavesTheWindowLeavesNoTrace(t *testing.T) {
	eachMuddle(t, func(t *testing.T, w *writer, opts Options) {
		k := newDesk(t, opts)
		var all []*text.Document
		for range 30 {
			batch := w.muddle(all)
			all = append(all, batch...)
			k.add(batch...)
		}
		e := k.engine
		e.window = 0
		e.trim()
		counted := slices.Max(e.corpus.holders)
		if len(e.stories)+len(e.index.postings)+len(e.corpus.paragraphs) > 0 || counted > 0 {
			t.Errorf("left %d stories, %d indexed words, %d paragraphs and a count of %d",
				len(e.stories), len(e.index.postings), len(e.corpus.paragraphs), counted)
		}
	})
}

func TestSimilarityIsSymmetricAndFallsWithTime(t *testing.T) {
	w, k := newWriter(1), newDesk(t, Options{})
	for range 8 {
		k.add(w.muddle(nil)...)
	}
	j := &k.engine.judge
	for _, a := range k.engine.members {
		for _, b := range k.engine.members {
			forth, back := j.evidence(&a.profile, &b.profile), j.evidence(&b.profile, &a.profile)
			later := forth
			later[DaysApart]++
			if s := trained.similarity(&forth); forth != back || s <= trained.similarity(&later) || s >= 1 {
				t.Fatalf("articles %d and %d: %v one way and %v the other, giving %v", a.id, b.id, forth, back, s)
			}
		}
	}
}
