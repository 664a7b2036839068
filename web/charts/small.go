package charts

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"essence/cluster"
	"essence/internal/news"
)

const (
	sparkBars   = 24
	sparkHeight = 14
)

// sparkPath draws a bar for each twenty-fourth of a period that has any of the times.
func sparkPath(times []time.Time, from, to time.Time) string {
	var counts [sparkBars]int
	width := max(to.Sub(from)/sparkBars, 1)
	for _, t := range times {
		if !t.Before(from) {
			counts[min(t.Sub(from)/width, sparkBars-1)]++
		}
	}
	tallest := max(slices.Max(counts[:]), 2) // so that one article is never a full bar
	var path strings.Builder
	for i, n := range counts {
		if n > 0 {
			fmt.Fprintf(&path, "M%d %dv-%d", 3*i+1, sparkHeight, max(2, n*sparkHeight/tallest))
		}
	}
	return path.String()
}

const (
	treeWidth = 110.0
	// treeRow is also the height of the labels beside the tree, in the stylesheet.
	treeRow = 44.0
)

// Tree is a dendrogram laid out with its leaves on the right, one to a row.
type Tree struct {
	Leaves []news.ArticleID // from top to bottom
	path   string
}

// NewTree lays out a dendrogram. The more alike two branches are, the nearer the leaves they join.
func NewTree(root *cluster.Node) Tree {
	var (
		tree  Tree
		path  strings.Builder
		place func(*cluster.Node) (x, y float64)
	)
	if root == nil {
		return tree
	}
	// One story's articles are all much alike, so the scale covers only the similarities that occur.
	spread := max(closest(root)-root.Similarity, 0.05)
	place = func(n *cluster.Node) (x, y float64) {
		if n.Left == nil {
			tree.Leaves = append(tree.Leaves, n.Article)
			return treeWidth, (float64(len(tree.Leaves)) - 0.5) * treeRow
		}
		x1, y1 := place(n.Left)
		x2, y2 := place(n.Right)
		x = min(1+(n.Similarity-root.Similarity)/spread*(treeWidth-10), x1, x2)
		fmt.Fprintf(&path, "M%s %sH%sV%sH%s", pixels(x1), pixels(y1), pixels(x), pixels(y2), pixels(x2))
		return x, (y1 + y2) / 2
	}
	place(root)
	tree.path = path.String()
	return tree
}

func closest(n *cluster.Node) float64 {
	if n.Left == nil {
		return 0
	}
	return max(n.Similarity, closest(n.Left), closest(n.Right))
}
