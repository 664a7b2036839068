package cluster

import (
	"slices"
	"testing"
	"time"

	"essence/internal/news"
)

// covered is a report by each site, so many hours before the edition closes.
func covered(hours time.Duration, sites ...string) []Coverage {
	coverage := make([]Coverage, len(sites))
	for i, site := range sites {
		coverage[i] = Coverage{Site: site, At: monday.Add(-hours * time.Hour)}
	}
	return coverage
}

func with(coverage []Coverage, change func(*Coverage)) []Coverage {
	for i := range coverage {
		change(&coverage[i])
	}
	return coverage
}

func copies(sites ...string) []Coverage {
	return with(covered(1, sites...), func(c *Coverage) { c.Copy = true })
}

func rankOf(coverage []Coverage) float64 { return Rank(coverage, monday.Add(-day), monday) }

func TestRank(t *testing.T) {
	for name, c := range map[string]struct{ higher, lower []Coverage }{
		"more outlets":            {covered(9, "a", "b", "c"), covered(1, "a", "b")},
		"outlets before articles": {covered(1, "a", "b"), covered(1, "a", "a", "a", "a", "a", "a")},
		"outlets before copies":   {covered(1, "a", "b"), append(covered(1, "a"), copies("b", "c", "d", "e", "f", "g")...)},
		"more recent":             {covered(1, "a", "b"), covered(20, "a", "b")},
		"more of it new":          {covered(1, "a", "b"), append(covered(1, "a", "b"), covered(40, "a", "b")...)},
		"wide coverage yesterday": {append(covered(1, "a"), covered(30, "b", "c", "d")...), covered(1, "a")},
		"today before yesterday":  {covered(1, "a", "b"), append(covered(1, "a"), covered(30, "b", "c", "d")...)},
		"reporting":               {covered(1, "a"), with(covered(1, "a", "b"), func(c *Coverage) { c.Kind = news.Opinion })},
		"a preferred outlet":      {with(covered(1, "a"), func(c *Coverage) { c.Priority = 1 }), covered(1, "a")},
		"any news of the day":     {copies("a"), covered(30, "a", "b", "c")},
	} {
		if higher, lower := rankOf(c.higher), rankOf(c.lower); !(higher > lower) {
			t.Errorf("%s: %.2f is not above %.2f", name, higher, lower)
		}
	}
}

func TestAPastEditionIgnoresLaterArticles(t *testing.T) {
	then := covered(3, "a", "b")
	if before, after := rankOf(then), rankOf(slices.Concat(then, covered(-1, "a", "c"))); before != after {
		t.Errorf("the rank went from %v to %v", before, after)
	}
}

func TestCopiesAreOneVoice(t *testing.T) {
	for want, coverage := range [][]Coverage{nil, copies("a", "b"), append(covered(1, "a", "a", "b"), copies("c")...)} {
		if got := Voices(coverage); got != want {
			t.Errorf("got %d voices, want %d", got, want)
		}
	}
}
