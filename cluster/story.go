package cluster

import (
	"cmp"
	"slices"

	"essence/internal/news"
)

// sampleSize is how many of a story's articles stand for it, which bounds the cost of a large one.
const sampleSize = 40

// A member is an article in the window.
type member struct {
	profile

	id     news.ArticleID
	story  *story
	pinned bool
	slot   int32  // in the index
	serial uint32 // unique to this text of the article, for the cache of similarities
}

// A story is those of a story's articles that are in the window.
type story struct {
	id      news.StoryID // 0 until the end of the Add that made it
	members []*member    // in shuffled order
	pins    int
}

// lot is a number drawn for the article as if at random, but the same on every run.
func (m *member) lot() uint64 {
	const goldenRatio = 0x9E3779B97F4A7C15
	return uint64(m.id) * goldenRatio
}

func shuffled(a, b *member) int { return cmp.Compare(a.lot(), b.lot()) }

// sample is an even draw from the story's articles, which changes little as the story grows.
func (s *story) sample(size int) []*member { return s.members[:min(len(s.members), size)] }

func (s *story) add(m *member) {
	place, _ := slices.BinarySearchFunc(s.members, m, shuffled)
	s.members = slices.Insert(s.members, place, m)
	m.story = s
	if m.pinned {
		s.pins++
	}
}

func (s *story) remove(m *member) {
	place, _ := slices.BinarySearchFunc(s.members, m, shuffled)
	s.members = deleteAt(s.members, place)
	if m.pinned {
		s.pins--
	}
}

// olderThan reports whether s has the better claim to survive a merge with t.
func (s *story) olderThan(t *story) bool {
	if s.id == 0 && t.id == 0 {
		return len(s.members) > len(t.members)
	}
	return t.id == 0 || s.id != 0 && s.id < t.id
}
