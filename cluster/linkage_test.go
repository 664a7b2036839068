package cluster

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"essence/internal/news"
)

// byDefinition agglomerates in the textbook's way, and returns the similarity at each join.
func byDefinition(similarity [][]float32, linkage Linkage, threshold float32) (heights []float32) {
	var groups [][]int
	for i := range similarity {
		groups = append(groups, []int{i})
	}
	between := func(g, h []int) float32 {
		var pairs []float32
		var sum float32
		for _, i := range g {
			for _, j := range h {
				pairs, sum = append(pairs, similarity[i][j]), sum+similarity[i][j]
			}
		}
		return map[Linkage]float32{Single: slices.Max(pairs), Complete: slices.Min(pairs), Average: sum / float32(len(pairs))}[linkage]
	}
	for {
		into, from, best := -1, -1, threshold
		for i := range groups {
			for j := range i {
				if s := between(groups[i], groups[j]); s >= best {
					into, from, best = j, i, s
				}
			}
		}
		if into < 0 {
			return heights
		}
		groups[into] = append(groups[into], groups[from]...)
		groups, heights = slices.Delete(groups, from, from+1), append(heights, best)
	}
}

func TestAgglomerationAgreesWithTheDefinition(t *testing.T) {
	// Average linkage scales its threshold by group, so it is compared with none.
	for linkage, threshold := range map[Linkage]float32{Single: 0.8, Complete: 0.3, Average: 0} {
		a := agglomeration{linkage: linkage, threshold: threshold}
		for seed := range uint64(40) {
			r := rand.New(rand.NewPCG(seed, 0))
			similarity := make([][]float32, 1+r.IntN(16))
			a.reset(len(similarity))
			for i := range similarity {
				similarity[i] = make([]float32, len(similarity))
				for j := range i {
					s := r.Float32()
					similarity[i][j], similarity[j][i] = s, s
					a.set(i, j, s)
				}
			}
			var got []float32
			a.run(func(_, _ int, s float32) { got = append(got, s) })
			want := byDefinition(similarity, linkage, threshold)
			if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 }) {
				t.Fatalf("%s, seed %d: joined at %v, want %v", linkage, seed, got, want)
			}
		}
	}
}

func leaves(n *Node) []news.ArticleID {
	if n.Left == nil {
		return []news.ArticleID{n.Article}
	}
	return slices.Sorted(slices.Values(append(leaves(n.Left), leaves(n.Right)...)))
}

func TestDendrogram(t *testing.T) {
	w := newWriter(1)
	root := Dendrogram(slices.Concat(w.reports(1, monday, 1), w.reports(2, monday, 2), w.reports(2, monday, 1)))
	if left, right := leaves(root.Left), leaves(root.Right); !slices.Equal(left, []news.ArticleID{1, 4, 5}) || !slices.Equal(right, []news.ArticleID{2, 3}) {
		t.Errorf("the root parts %v from %v", left, right)
	}
	if root.Similarity >= root.Left.Similarity {
		t.Errorf("the root joins at %v, and its branch at %v", root.Similarity, root.Left.Similarity)
	}
	if n := len(leaves(Dendrogram(w.reports(MaxLeaves+9, monday, 1)))); n != MaxLeaves {
		t.Errorf("a large story has %d leaves, want %d", n, MaxLeaves)
	}
	if Dendrogram(nil) != nil {
		t.Error("no articles should give no tree")
	}
}
