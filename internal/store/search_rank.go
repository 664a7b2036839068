package store

import (
	"cmp"
	"math"
	"slices"
	"time"

	"essence/internal/news"
)

// rankStories groups matches, which come newest first, by story. A story scores what its best
// article does, more for others that match, and up to half less as it ages beside the newest.
func rankStories(matches []match) []Hit {
	const fading = 14 * 24 * time.Hour
	type tally struct {
		Hit
		best, total float64
	}
	var tallies []tally
	place := make(map[news.StoryID]int, len(matches))
	for _, m := range matches {
		i, seen := place[m.story]
		if !seen {
			i, place[m.story] = len(tallies), len(tallies)
			tallies = append(tallies, tally{Hit: Hit{Story: m.story, Newest: m.published}})
		}
		t := &tallies[i]
		if !seen || m.relevance > t.best || m.relevance == t.best && m.article > t.Article {
			t.Article, t.best = m.article, m.relevance
		}
		t.Matches++
		t.total += m.relevance
	}
	hits := column(tallies, func(t *tally) Hit {
		age := matches[0].published.Sub(t.Newest)
		t.score = t.best * (1 + math.Log(t.total/t.best)/3) * (1 + math.Exp(-float64(age)/float64(fading))) / 2
		return t.Hit
	})
	slices.SortFunc(hits, func(a, b Hit) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.Story, a.Story)) })
	return hits
}
