package cluster

// A judge gives the similarity of two members. It remembers recent answers,
// since a busy story's pairs are asked for again with each new article.
type judge struct {
	comparer

	model   *Model
	window  int // articles
	serials uint32
	cache   []verdict
}

type verdict struct {
	earlier, later uint32 // serials
	similarity     float32
}

const verdictsPerArticle = 12

// enrol gives a member its vector.
func (j *judge) enrol(m *member, v *vector) {
	j.serials++
	if held := min(int(j.serials), j.window); len(j.cache) < held*verdictsPerArticle { // it grows with the window, starting empty each time
		j.cache = make([]verdict, min(2*held, j.window)*verdictsPerArticle)
	}
	m.profile, m.serial = j.profile(v), j.serials
}

// similarity is quickest when a is the same as in the last call.
func (j *judge) similarity(a, b *member) float32 {
	const spreadLater, spreadEarlier = 0x9E3779B1, 0x85EBCA6B
	earlier, later := min(a.serial, b.serial), max(a.serial, b.serial)
	v := &j.cache[uint64(later*spreadLater^earlier*spreadEarlier)*uint64(len(j.cache))>>32]
	if v.earlier != earlier || v.later != later {
		e := j.evidence(&a.profile, &b.profile)
		*v = verdict{earlier, later, j.model.similarity(&e)}
	}
	return v.similarity
}
