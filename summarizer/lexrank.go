package summarizer

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	jumpChance      = 0.15 // Erkan and Radev (2004)
	queryJumpChance = 0.7  // Otterbacher, Erkan and Radev (2005) found that a query wants far more
	edgeThreshold   = 0.1  // Erkan and Radev (2004)

	// mostNodes bounds the thresholded graph, whose cost is quadratic.
	mostNodes = 1000
)

// graph is a symmetric matrix of edge weights, known by its product with a vector.
type graph interface {
	mulVec(dst, x *mat.VecDense)
}

// lexRank returns the stationary distribution of a walk on g that, with the given chance,
// jumps to a node drawn from prior. With W the weights and D their row sums, it iterates
//
//	p = chance·prior + (1-chance)·W·D⁻¹·p
//
// from the prior until a step moves less than tolerance in the 1-norm. Each step shrinks the error by 1-chance at least.
func lexRank(g graph, prior []float64, chance, tolerance float64) []float64 {
	n := len(prior)
	jump := mat.NewVecDense(n, slices.Clone(prior))
	jump.ScaleVec(1/floats.Sum(prior), jump)
	degree := degrees(g, n)
	for i, d := range degree.RawVector().Data {
		degree.SetVec(i, cmp.Or(d, 1)) // a node without edges passes nothing on
	}
	p, next, flow := mat.VecDenseCopyOf(jump), mat.NewVecDense(n, nil), mat.NewVecDense(n, nil)
	for {
		flow.DivElemVec(p, degree)
		g.mulVec(next, flow)
		next.ScaleVec(1-chance, next)
		next.AddScaledVec(next, chance, jump)
		p, next = next, p
		if floats.Distance(p.RawVector().Data, next.RawVector().Data, 1) < tolerance {
			return p.RawVector().Data
		}
	}
}

func degrees(g graph, n int) *mat.VecDense {
	degree := mat.NewVecDense(n, nil)
	g.mulVec(degree, mat.NewVecDense(n, uniform(n)))
	return degree
}

func uniform(n int) []float64 { return slices.Repeat([]float64{1}, n) }

// cosineGraph joins every two sentences by their cosine. With X their vectors, it multiplies by X·Xᵀ
// in two passes over X and never forms the matrix, so that its cost is linear in the text.
type cosineGraph struct {
	sentences []*sentence
	byWord    []float64
}

func (g cosineGraph) mulVec(dst, x *mat.VecDense) {
	clear(g.byWord)
	for i, s := range g.sentences {
		s.vector.addTo(g.byWord, x.AtVec(i))
	}
	for i, s := range g.sentences {
		dst.SetVec(i, s.vector.dot(g.byWord))
	}
}

// thresholdGraph has an edge of weight 1 wherever the cosine passes a threshold, loops included.
type thresholdGraph struct{ edges *mat.SymDense }

func newThresholdGraph(n int, cosine func(i, j int) float64, threshold float64) thresholdGraph {
	edges := mat.NewSymDense(n, nil)
	for i := range n {
		for j := i; j < n; j++ {
			if cosine(i, j) > threshold {
				edges.SetSym(i, j, 1)
			}
		}
	}
	return thresholdGraph{edges}
}

func (g thresholdGraph) mulVec(dst, x *mat.VecDense) { dst.MulVec(g.edges, x) }

// rankTolerance is coarse because only the ranking matters: 1e-6 gives the same ROUGE.
const rankTolerance = 0.01

// continuousLexRank scores the pool's sentences. With their relevance to a query, the walk jumps by it.
func (p *pool) continuousLexRank(relevance []float64) []float64 {
	g := cosineGraph{p.sentences, p.dense()}
	if relevance == nil {
		return lexRank(g, uniform(len(p.sentences)), jumpChance, rankTolerance)
	}
	return lexRank(g, relevance, queryJumpChance, rankTolerance)
}

func (p *pool) thresholdLexRank() []float64 {
	return p.onThresholdGraph(func(g graph, nodes []int) []float64 {
		prior, chance := uniform(len(nodes)), jumpChance
		if relevance := p.relevance(); relevance != nil {
			for i, node := range nodes {
				prior[i] = relevance[node]
			}
			chance = queryJumpChance
		}
		return lexRank(g, prior, chance, rankTolerance)
	})
}

func (p *pool) degree() []float64 {
	return p.onThresholdGraph(func(g graph, nodes []int) []float64 { return degrees(g, len(nodes)).RawVector().Data })
}

// onThresholdGraph scores the sentences nearest the top of their articles, and gives the rest zero.
func (p *pool) onThresholdGraph(score func(g graph, nodes []int) []float64) []float64 {
	nodes := make([]int, len(p.sentences))
	for i := range nodes {
		nodes[i] = i
	}
	slices.SortStableFunc(nodes, func(a, b int) int { return p.sentences[a].position - p.sentences[b].position })
	nodes = nodes[:min(len(nodes), mostNodes)]
	cosine := func(i, j int) float64 { return p.sentences[nodes[i]].vector.cosine(p.sentences[nodes[j]].vector) }
	scores := make([]float64, len(p.sentences))
	for i, value := range score(newThresholdGraph(len(nodes), cosine, edgeThreshold), nodes) {
		scores[nodes[i]] = value
	}
	return scores
}

// relevance returns each sentence's cosine with the query, or nil if none shares a word with it.
func (p *pool) relevance() []float64 {
	const floor = 1e-6 // keeps any subset of the sentences fit to be a prior
	query := p.story.vocabulary.vectorOf(p.query, p.queryGrams)
	if len(query) == 0 {
		return nil
	}
	relevance := make([]float64, len(p.sentences))
	for i, s := range p.sentences {
		relevance[i] = max(floor, s.vector.cosine(query))
	}
	if slices.Max(relevance) == floor {
		return nil
	}
	return relevance
}
