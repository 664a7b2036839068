package summarizer

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"essence/internal/text"
)

// A gramID numbers a word or a pair of adjacent words within one story, so that counts can live in slices.
// The numbers depend on what was read first, so no result may depend on their order.
type gramID int32

// gram is what is known of a word or a pair without looking at the story.
type gram struct {
	first, second gramID // a pair's words
	rarity        float32
	cues          cue
	flags         text.Flags // Stop and Number
	isPair        bool
}

func (g *gram) is(f text.Flags) bool { return g.flags&f != 0 }

type vocabulary struct {
	grams []gram
	words map[text.Term]gramID
	pairs map[uint64]gramID
}

func newVocabulary(texts int) *vocabulary {
	expected := 200 * min(texts, 20)
	return &vocabulary{
		grams: make([]gram, 0, 3*expected),
		words: make(map[text.Term]gramID, expected),
		pairs: make(map[uint64]gramID, 2*expected),
	}
}

func (v *vocabulary) word(t text.Token, written, language string) gramID {
	id, known := v.words[t.Term]
	if !known {
		id = gramID(len(v.grams))
		v.words[t.Term] = id
		v.grams = append(v.grams, gram{rarity: rarity(t, written, language), cues: englishCues()[t.Term], flags: t.Flags & (text.Stop | text.Number)})
	}
	return id
}

func (v *vocabulary) pair(first, second gramID) gramID {
	key := uint64(first)<<32 | uint64(second)
	id, known := v.pairs[key]
	if !known {
		id = gramID(len(v.grams))
		v.pairs[key] = id
		v.grams = append(v.grams, gram{first: first, second: second, isPair: true})
	}
	return id
}

// gramsOf returns the words of tokens followed by their pairs.
func (v *vocabulary) gramsOf(tokens []text.Token, written, language string) []gramID {
	grams := make([]gramID, len(tokens), 2*len(tokens))
	for i, t := range tokens {
		grams[i] = v.word(t, written, language)
	}
	for i := 1; i < len(tokens); i++ {
		grams = append(grams, v.pair(grams[i-1], grams[i]))
	}
	return grams
}

// rarity is a word's inverse document frequency in background news. We have that for English only;
// in other languages, length stands in for it.
func rarity(t text.Token, written, language string) float32 {
	const unseenShare, perLetter = 0.001, 0.7
	if language != "en" {
		return min(7, perLetter*float32(1+utf8.RuneCountInString(t.In(written))))
	}
	return float32(-math.Log(max(text.DocumentShare(t.Term), unseenShare) * 0.99))
}

// A vector holds a passage's content words, weighted by rarity, at unit length and in order of term.
type vector []component

type component struct {
	term   text.Term
	word   gramID
	weight float32
	name   bool // capitalized, other than to begin a sentence
}

// vectorOf takes tokens and their words.
func (v *vocabulary) vectorOf(tokens []text.Token, words []gramID) vector {
	vec := make(vector, 0, len(tokens)*2/3+1)
	for i, t := range tokens {
		if !t.Is(text.Stop) {
			vec = append(vec, component{t.Term, words[i], v.grams[words[i]].rarity, t.Is(text.Capital) && !t.Is(text.Opening)})
		}
	}
	slices.SortFunc(vec, func(a, b component) int { return cmp.Compare(a.term, b.term) })
	vec = slices.CompactFunc(vec, func(a, b component) bool { return a.term == b.term })
	var squares float32
	for _, c := range vec {
		squares += c.weight * c.weight
	}
	length := float32(math.Sqrt(float64(squares)))
	for i := range vec {
		vec[i].weight /= length
	}
	return vec
}

// compare returns the cosine of two vectors, and the share of each one's weight that is on words of the other.
func (a vector) compare(b vector) (cosine, ofA, ofB float64) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i].term < b[j].term:
			i++
		case a[i].term > b[j].term:
			j++
		default:
			x, y := float64(a[i].weight), float64(b[j].weight)
			cosine, ofA, ofB = cosine+x*y, ofA+x*x, ofB+y*y
			i, j = i+1, j+1
		}
	}
	return cosine, ofA, ofB
}

func (a vector) cosine(b vector) float64 {
	cosine, _, _ := a.compare(b)
	return cosine
}

// addTo adds a multiple of the vector to a dense one, which is indexed by word.
func (a vector) addTo(dense []float64, times float64) {
	for _, c := range a {
		dense[c.word] += times * float64(c.weight)
	}
}

func (a vector) dot(dense []float64) float64 {
	var sum float64
	for _, c := range a {
		sum += dense[c.word] * float64(c.weight)
	}
	return sum
}

func (a vector) has(term text.Term) bool {
	_, found := slices.BinarySearchFunc(a, term, func(c component, t text.Term) int { return cmp.Compare(c.term, t) })
	return found
}

// sharedWords counts the words in both vectors that are not names.
func (a vector) sharedWords(b vector) (count int) {
	for _, c := range a {
		count += int(flag(!c.name && b.has(c.term)))
	}
	return count
}
