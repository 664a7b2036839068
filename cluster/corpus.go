package cluster

import (
	"cmp"
	"math"
	"slices"

	"essence/internal/text"
)

const (
	// backgroundArticles is how many of the window's articles the shipped English frequencies count for.
	backgroundArticles = 3000
	// unseenArticles pads a small window, in which a story's own words would otherwise look common.
	unseenArticles = 50
	nameWeight     = 1.5
	// A word is commonplace in so many articles, as the home country is. The margin spares a young window's one big story.
	commonplaceShare, commonplaceMargin = 0.12, 100
	// boilerplateAt is how many of an outlet's articles must hold a paragraph for it to be dropped.
	boilerplateAt = 3
)

// A corpus counts what the window's articles hold, and weighs new articles by it.
type corpus struct {
	articles   map[uint32]int   // by language
	paragraphs map[uint32]int32 // how many articles hold each
	holders    []uint16         // how many articles hold a feature, by hash; the few collisions only blur rare counts
	reader     reader
}

// newCorpus makes a corpus that suits so many articles.
func newCorpus(articles int) *corpus {
	const countersPerArticle = 128
	return &corpus{articles: map[uint32]int{}, paragraphs: map[uint32]int32{}, holders: make([]uint16, max(1, articles)*countersPerArticle)}
}

func (c *corpus) holdersOf(f feature) *uint16 {
	return &c.holders[uint64(f.hash())*uint64(len(c.holders))>>(32-roleBits)]
}

// admit counts the documents and returns their vectors. All are counted before any is weighed.
func (c *corpus) admit(docs []*text.Document) []*vector {
	drafts := make([]*draft, len(docs))
	for i, d := range docs {
		drafts[i] = newDraft(d)
		c.countParagraphs(&drafts[i].vector, 1)
	}
	for i, d := range docs {
		c.reader.read(drafts[i], d, func(paragraph uint32) bool { return c.paragraphs[paragraph] >= boilerplateAt })
		c.countFeatures(&drafts[i].vector, 1)
	}
	vectors := make([]*vector, len(docs))
	for i, d := range docs {
		vectors[i] = c.weigh(drafts[i], d.Language == "en")
	}
	return vectors
}

// count adds a vector to the counts, or with a change of -1 takes it out.
func (c *corpus) count(v *vector, change int) {
	c.countParagraphs(v, change)
	c.countFeatures(v, change)
}

func (c *corpus) countParagraphs(v *vector, change int) {
	for _, p := range v.paragraphs {
		if n := c.paragraphs[p] + int32(change); n == 0 {
			delete(c.paragraphs, p)
		} else {
			c.paragraphs[p] = n
		}
	}
}

func (c *corpus) countFeatures(v *vector, change int) {
	c.articles[v.language] += change
	for _, f := range v.features {
		*c.holdersOf(f) += uint16(change)
	}
}

// mostRarity bounds a name's inverse document frequency at twice what the window itself shows. The shipped
// frequencies call the home country rare, and in a young window that would join all of its news.
func (c *corpus) mostRarity(language uint32, holders float64) float64 {
	const padding = 10 // articles
	return 2 * math.Log((max(float64(c.articles[language]), holders)+padding)/holders)
}

// weigh gives each feature log(1 + frequency) times its inverse document frequency.
func (c *corpus) weigh(d *draft, hasBackground bool) *vector {
	type weighed struct {
		feature        feature
		general, local float32
	}
	articles, background := float64(c.articles[d.language])+unseenArticles, 0.0
	if hasBackground {
		background = backgroundArticles
	}
	all := make([]weighed, len(d.features))
	var heaviest weighed
	for i, f := range d.features {
		u, holders := d.uses[i], min(float64(*c.holdersOf(f))+0.5, articles-1)
		frequency := math.Log(1 + u.frequency)
		if u.capitals > 0 {
			f |= isName
			frequency *= nameWeight
		}
		if holders > commonplaceShare*articles+commonplaceMargin {
			f |= isCommonplace
		}
		w := weighed{feature: f, local: float32(frequency * math.Log(articles/holders))}
		if !f.is(isPhrase) {
			w.general = float32(frequency * math.Log((articles+background)/(holders+background*u.share)))
		}
		if f.is(isName) && len(d.features) > headlineFeatures { // a bare headline has little but names to go by
			w.general = min(w.general, float32(frequency*c.mostRarity(d.language, holders)))
		}
		heaviest.general, heaviest.local = max(heaviest.general, w.general), max(heaviest.local, w.local)
		all[i] = w
	}
	slices.SortFunc(all, func(a, b weighed) int {
		if a.general != b.general {
			return cmp.Compare(b.general, a.general)
		}
		return cmp.Compare(a.feature, b.feature)
	})

	v := d.vector
	v.features, v.weights = make([]feature, len(all)), make([]weight, len(all))
	scale := func(w, heaviest float32) uint8 { return uint8(math.MaxUint8*(w/heaviest) + 0.5) }
	for i, w := range all {
		v.features[i], v.weights[i] = w.feature, weight{scale(w.general, heaviest.general), scale(w.local, heaviest.local)}
	}
	return &v
}
