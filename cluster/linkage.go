package cluster

// Linkage says how the similarity of two groups follows from their articles'.
type Linkage string

// The linkages. The zero value means Average.
const (
	Average  Linkage = "average"  // the mean over all pairs
	Single   Linkage = "single"   // the closest pair
	Complete Linkage = "complete" // the farthest pair
)

// An agglomeration joins the two most similar groups that clear their bar, until no two do.
// It is the generic algorithm of Müllner (2011): each group remembers its partner, and looks
// again only when it has to, which takes about quadratic time.
type agglomeration struct {
	linkage   Linkage
	threshold float32

	groups     []group
	similarity []float32 // a square matrix, by group
}

// reset makes n groups of one item each. The caller then sets every pair's similarity.
func (a *agglomeration) reset(n int) {
	if cap(a.groups) < n {
		a.groups, a.similarity = make([]group, n), make([]float32, n*n)
	}
	a.groups, a.similarity = a.groups[:n], a.similarity[:n*n]
	for i := range a.groups {
		a.groups[i] = newGroup()
	}
}

func (a *agglomeration) row(i int) []float32 { return a.similarity[i*len(a.groups):][:len(a.groups)] }

func (a *agglomeration) set(i, j int, similarity float32) {
	a.similarity[i*len(a.groups)+j], a.similarity[j*len(a.groups)+i] = similarity, similarity
}

// run calls joined after each join of a group j to a group i.
func (a *agglomeration) run(joined func(i, j int, similarity float32)) {
	for {
		i, closest := -1, float32(-1)
		for k := range a.groups {
			if g := &a.groups[k]; g.size > 0 && g.closest > closest {
				i, closest = k, g.closest
			}
		}
		switch {
		case i < 0:
			return
		case a.groups[i].stale:
			a.findPartner(i)
		default:
			j := a.groups[i].partner
			a.join(i, j)
			joined(i, j, closest)
		}
	}
}

func (a *agglomeration) findPartner(i int) {
	g := &a.groups[i]
	g.partner, g.closest, g.stale = -1, -1, false
	for j, similarity := range a.row(i) {
		if similarity > g.closest && j != i && a.mayJoin(g, &a.groups[j], similarity) {
			g.partner, g.closest = j, similarity
		}
	}
}

func (a *agglomeration) mayJoin(g, h *group, similarity float32) bool {
	bar := a.threshold
	if a.linkage == Average {
		bar *= g.bar(h)
	}
	return h.size > 0 && similarity >= bar && !g.barredFrom(h)
}

// join moves group j into group i.
func (a *agglomeration) join(i, j int) {
	g, h := &a.groups[i], &a.groups[j]
	rowG, rowH := a.row(i), a.row(j)
	sizeG, sizeH := float32(g.size), float32(h.size)
	g.take(h, rowG[j])
	for k := range a.groups {
		other := &a.groups[k]
		if other.size == 0 || k == i {
			continue
		}
		switch a.linkage {
		case Single:
			a.set(i, k, max(rowG[k], rowH[k]))
		case Complete:
			a.set(i, k, min(rowG[k], rowH[k]))
		default:
			a.set(i, k, (sizeG*rowG[k]+sizeH*rowH[k])/(sizeG+sizeH))
		}
		other.stale = other.stale || other.partner == i || other.partner == j
	}
}
