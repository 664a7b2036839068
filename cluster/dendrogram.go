package cluster

import (
	"essence/internal/news"
	"essence/internal/text"
)

// MaxLeaves is how many articles a dendrogram holds at most, since its cost is quadratic.
const MaxLeaves = 200

// Node is an article, or the joining of two nodes.
type Node struct {
	Article     news.ArticleID // 0 unless it is a leaf
	Left, Right *Node          // the earlier in the input is on the left
	Similarity  float64        // mean cosine of the words on the two sides, from 0 to 1; 1 for a leaf
}

// Dendrogram shows how a story's articles relate, by group-average linkage on their words.
// Of more than MaxLeaves it takes that many, evenly spaced. It returns nil for none.
func Dendrogram(current []*text.Document) *Node {
	docs := evenlySpaced(current, MaxLeaves)
	if len(docs) == 0 {
		return nil
	}
	var c comparer
	linker := agglomeration{linkage: Average}
	linker.reset(len(docs))
	profiles, nodes, first := make([]profile, len(docs)), make([]*Node, len(docs)), make([]int, len(docs))
	for i, v := range newCorpus(max(len(docs), MaxLeaves)).admit(docs) {
		profiles[i], nodes[i], first[i] = c.profile(v), &Node{Article: docs[i].ID, Similarity: 1}, i
		for j := range i {
			linker.set(i, j, float32(c.wordCosine(&profiles[i], &profiles[j])))
		}
	}
	root := nodes[0]
	linker.run(func(i, j int, similarity float32) {
		root = &Node{Left: nodes[i], Right: nodes[j], Similarity: min(1, float64(similarity))}
		if first[j] < first[i] {
			root.Left, root.Right, first[i] = nodes[j], nodes[i], first[j]
		}
		nodes[i] = root
	})
	return root
}

// evenlySpaced returns at most limit of the documents.
func evenlySpaced(docs []*text.Document, limit int) []*text.Document {
	chosen := make([]*text.Document, min(len(docs), limit))
	for i := range chosen {
		chosen[i] = docs[i*len(docs)/len(chosen)]
	}
	return chosen
}
