package cluster

import (
	"cmp"
	"iter"
	"slices"

	"essence/internal/news"
)

// These bound the work of a search, however full the window.
const (
	indexedWords    = 24  // an article is listed under its heaviest words
	searchedWords   = 40  // and looks under rather more
	scannedPostings = 200 // at the latest so many articles under each
	candidates      = 20  // and the best so many are compared in full
)

// An index finds the members that share an article's heaviest words.
type index struct {
	postings map[uint32][]posting // by feature hash, in order of article id
	slots    []slot
	free     []int32
	touched  []int32
}

// A slot keeps what a search needs of a member close together in memory.
type slot struct {
	id        news.ArticleID
	published int64
	score     float32 // zero between searches
	member    *member
}

type posting struct {
	slot   int32
	weight float32
}

// heaviest yields a member's heaviest words, with their weights in a vector of length 1.
func (m *member) heaviest(limit int) iter.Seq2[uint32, float32] {
	return func(yield func(uint32, float32) bool) {
		scale := float32(cosine(1, max(1, m.self.words), 1))
		for i, f := range m.features[:min(limit, len(m.features))] {
			if m.weights[i].general == 0 || !yield(f.hash(), scale*float32(m.weights[i].general)) {
				return
			}
		}
	}
}

func (x *index) add(m *member) {
	if n := len(x.free); n > 0 {
		m.slot, x.free = x.free[n-1], x.free[:n-1]
	} else {
		m.slot, x.slots = int32(len(x.slots)), append(x.slots, slot{})
	}
	x.slots[m.slot] = slot{id: m.id, published: m.published, member: m}
	for word, weight := range m.heaviest(indexedWords) {
		list := x.postings[word]
		x.postings[word] = slices.Insert(list, x.placeIn(list, m.id), posting{m.slot, weight})
	}
}

func (x *index) remove(m *member) {
	for word := range m.heaviest(indexedWords) {
		if list := x.postings[word]; len(list) == 1 {
			delete(x.postings, word)
		} else {
			x.postings[word] = deleteAt(list, x.placeIn(list, m.id))
		}
	}
	x.slots[m.slot] = slot{}
	x.free = append(x.free, m.slot)
}

func (x *index) placeIn(list []posting, id news.ArticleID) int {
	if len(list) == 0 || x.slots[list[len(list)-1].slot].id < id {
		return len(list)
	}
	place, _ := slices.BinarySearchFunc(list, id, func(p posting, id news.ArticleID) int { return cmp.Compare(x.slots[p.slot].id, id) })
	return place
}

// deleteAt takes constant time for the first element, which is the one that leaves a full window.
func deleteAt[T any](list []T, i int) []T {
	if i > 0 {
		return slices.Delete(list, i, i+1)
	}
	clear(list[:1])
	return list[1:]
}

// A match is a member and how well it matches something.
type match struct {
	*member

	score float32
}

func bestFirst(a, b match) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Compare(b.id, a.id)
}

// search returns the likeliest matches for m, best first, leaving out those in m's own story,
// and those in another language whose hashes collide with its own.
func (x *index) search(m *member, limit int) []match {
	x.touched = x.touched[:0]
	for word, weight := range m.heaviest(searchedWords) {
		list := x.postings[word]
		for _, p := range list[max(0, len(list)-scannedPostings):] {
			s := &x.slots[p.slot]
			if s.score == 0 {
				x.touched = append(x.touched, p.slot)
			}
			s.score += weight * p.weight
		}
	}
	best := make([]match, 0, limit+1)
	for _, i := range x.touched {
		s := &x.slots[i]
		// Age lowers a match, or months of an outlet's daily reports would crowd out today's from another.
		const halvedAfterDays = 3
		recency := halvedAfterDays / (halvedAfterDays + float32(daysApart(m.published, s.published)))
		found := match{s.member, s.score * (1 + recency)}
		s.score = 0
		if len(best) == limit && found.score < best[limit-1].score || found.story == m.story || found.language != m.language {
			continue
		}
		if found.routine {
			found.score *= (1 + 3*recency) / 4
		}
		place, _ := slices.BinarySearchFunc(best, found, bestFirst)
		best = slices.Insert(best, place, found)
		best = best[:min(len(best), limit)]
	}
	return best
}
