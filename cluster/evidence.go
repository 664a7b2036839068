package cluster

import "math"

// A Signal is one kind of evidence that two articles report the same event.
type Signal int

// The signals. Those that compare words are square roots of cosines.
const (
	Bias        Signal = iota // always 1
	Words                     // all words, weighed by their rarity in news at large
	LocalWords                // the same, weighed by their rarity in the window
	Phrases                   // pairs of words in a row
	Numbers                   // numbers alone
	Names                     // capitalized words alone
	TitleFound                // how much of one's title is in the other, whichever is more
	Brevity                   // near 1 for two bare headlines, and 0 if either has a text
	DaysApart                 // log(1 + days); 0 if either is undated
	SameOutlet                // 1 or 0
	SignalCount               // how many signals there are
)

var signalNames = [SignalCount]string{
	"Bias", "Words", "LocalWords", "Phrases", "Numbers", "Names", "TitleFound", "Brevity", "DaysApart", "SameOutlet",
}

func (s Signal) String() string { return signalNames[s] }

// Evidence is the value of each signal for one pair of articles.
type Evidence [SignalCount]float64

// overlap holds the dot products of two vectors. They are whole numbers, so their order cannot change them.
type overlap struct {
	words, localWords, phrases, numbers, names int32
	ownTitle, otherTitle                       int32 // squared weights of the title words that both hold
}

// A profile is a vector with its lengths.
type profile struct {
	*vector

	self    overlap
	brevity float64 // near 1 for a bare headline, and near 0 for a full text
}

// headlineFeatures is about the most that a bare headline has.
const headlineFeatures = 35

// A comparer compares one article with many.
type comparer struct {
	table  featureTable
	loaded *vector
}

func (c *comparer) profile(v *vector) profile {
	return profile{v, c.overlap(v, v), math.Exp(-float64(len(v.features)) / headlineFeatures)}
}

// overlap is quickest when a is the same as in the last call.
func (c *comparer) overlap(a, b *vector) overlap {
	if c.loaded != a {
		c.loaded = a
		c.table.reset()
		for _, f := range a.features {
			c.table.add(f)
		}
	}
	var o overlap
	for j, f := range b.features {
		if i, _ := c.table.find(f); i >= 0 {
			o.add(a.features[i], f, a.weights[i], b.weights[j])
		}
	}
	return o
}

func (o *overlap) add(own, other feature, a, b weight) {
	general, local := int32(a.general)*int32(b.general), int32(a.local)*int32(b.local)
	both := own & other
	if both.is(isPhrase) {
		o.phrases += local
		return
	}
	o.words += general
	o.localWords += local
	if both.is(isNumber) {
		o.numbers += local
	}
	if both.is(isName) {
		o.names += general
	}
	if own.is(inTitle) {
		o.ownTitle += int32(a.general) * int32(a.general)
	}
	if other.is(inTitle) {
		o.otherTitle += int32(b.general) * int32(b.general)
	}
}

func cosine(product, a, b int32) float64 {
	if product == 0 {
		return 0
	}
	return float64(product) / math.Sqrt(float64(a)*float64(b))
}

// wordCosine is how alike two articles' words are, whenever and wherever they appeared.
func (c *comparer) wordCosine(a, b *profile) float64 {
	return cosine(c.overlap(a.vector, b.vector).words, a.self.words, b.self.words)
}

func (c *comparer) evidence(a, b *profile) Evidence {
	o := c.overlap(a.vector, b.vector)
	e := Evidence{
		Bias:       1,
		Words:      math.Sqrt(cosine(o.words, a.self.words, b.self.words)),
		LocalWords: math.Sqrt(cosine(o.localWords, a.self.localWords, b.self.localWords)),
		Phrases:    math.Sqrt(cosine(o.phrases, a.self.phrases, b.self.phrases)),
		Numbers:    math.Sqrt(cosine(o.numbers, a.self.numbers, b.self.numbers)),
		Names:      math.Sqrt(cosine(o.names, a.self.names, b.self.names)),
		TitleFound: math.Sqrt(max(float64(o.ownTitle)/float64(max(1, a.self.ownTitle)), float64(o.otherTitle)/float64(max(1, b.self.ownTitle)))),
		Brevity:    min(a.brevity, b.brevity),
		DaysApart:  math.Log(1 + daysApart(a.published, b.published)),
	}
	if a.site == b.site {
		e[SameOutlet] = 1
	}
	return e
}

func daysApart(a, b int64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	return math.Abs(float64(a-b)) / secondsPerDay
}
