package cluster

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/cespare/xxhash/v2"

	"essence/internal/text"
)

// An article is read from the top until these are full: reports put what is new first.
// Reading 180 words and 100 pairs scored no better.
const (
	maxWords      = 140
	maxPhrases    = 70
	maxFeatures   = maxWords + maxPhrases
	maxParagraphs = 24
)

const (
	sprawlingWords = 60 // of a live blog, gallery or index; the rest is about other things
	titleWeight    = 2.0
	halfWeightAt   = 100 // a word so far into the text counts half
)

// A draft is an article's features before their rarity is known.
type draft struct {
	vector

	uses []use // one for each feature
}

// use is how an article uses a feature.
type use struct {
	frequency float64 // occurrences, the early ones counting for more
	share     float64 // of background articles that hold it
	capitals  int     // occurrences in mid-sentence with a capital, less those without
}

func hashString(s string) uint32 { return uint32(xxhash.Sum64String(s)) }

// newDraft notes what is known of an article without reading its words.
func newDraft(d *text.Document) *draft {
	v := vector{site: hashString(d.Outlet.Site), language: hashString(d.Language), section: sectionOf(d)}
	if !d.Published.IsZero() {
		v.published = d.Published.Unix()
	}
	for p := range paragraphs(d) {
		if len(v.paragraphs) == maxParagraphs {
			break
		}
		if hash := v.paragraphHash(p); !slices.Contains(v.paragraphs, hash) {
			v.paragraphs = append(v.paragraphs, hash)
		}
	}
	return &draft{vector: v}
}

type paragraph struct {
	text   string
	tokens []text.Token
}

func (v *vector) paragraphHash(p paragraph) uint32 { return hashString(p.text) ^ v.site }

func paragraphs(d *text.Document) iter.Seq[paragraph] {
	return func(yield func(paragraph) bool) {
		first, from, to := 0, 0, 0
		for i, s := range d.Sentences {
			to += len(s.Tokens)
			if i+1 < len(d.Sentences) && d.Sentences[i+1].Paragraph == s.Paragraph {
				continue
			}
			if !yield(paragraph{d.Text[d.Sentences[first].Start:s.End], d.Tokens[from:to]}) {
				return
			}
			first, from = i+1, to
		}
	}
}

// reader fills drafts. It is kept between articles for its memory.
type reader struct {
	table          featureTable
	draft          *draft
	english        bool
	words, phrases int // distinct ones so far
	position       int
}

// read finds the features of an article's title and text, less the paragraphs that are boilerplate.
func (r *reader) read(into *draft, d *text.Document, boilerplate func(paragraph uint32) bool) {
	r.table.reset()
	r.draft, r.english, r.words, r.phrases, r.position = into, d.Language == "en", 0, 0, 0
	size := min(maxFeatures, 2*(len(d.TitleTokens)+len(d.Tokens)))
	into.features, into.uses = make([]feature, 0, size), make([]use, 0, size)

	start, end := plainTitle(d)
	r.readTokens(tokensWithin(d.TitleTokens, start, end), inTitle)
	for p := range paragraphs(d) {
		if d.Kind.Sprawling() && r.position >= sprawlingWords {
			break
		}
		if !boilerplate(into.paragraphHash(p)) {
			r.readTokens(p.tokens, 0)
		}
	}
}

func (r *reader) readTokens(tokens []text.Token, roles feature) {
	var previous text.Term
	for _, t := range tokens {
		if t.Is(text.Opening) {
			previous = 0
		}
		if t.Is(text.Stop) {
			continue
		}
		frequency := titleWeight
		if !roles.is(inTitle) {
			frequency = halfWeightAt / (halfWeightAt + float64(r.position))
			r.position++
		}
		r.noteWord(t, roles, frequency)
		if previous != 0 && r.phrases < maxPhrases {
			r.notePhrase(previous, t.Term, frequency)
		}
		previous = t.Term
	}
}

func (r *reader) noteWord(t text.Token, roles feature, frequency float64) {
	f := r.draft.featureOf(t.Term) | roles
	if t.Is(text.Number) {
		f |= isNumber
	}
	place, _ := r.table.find(f)
	if place < 0 {
		if r.words == maxWords {
			return
		}
		r.words++
		place = r.add(f)
		if r.english {
			r.draft.uses[place].share = text.DocumentShare(t.Term)
		}
	}
	u := &r.draft.uses[place]
	u.frequency += frequency
	switch {
	case roles.is(inTitle) || t.Is(text.Opening): // a capital says nothing here
	case t.Is(text.Capital):
		u.capitals++
	default:
		u.capitals--
	}
}

func (r *reader) notePhrase(first, second text.Term, frequency float64) {
	f := r.draft.featureOf(text.Term(bits.RotateLeft64(uint64(first), 21))^second) | isPhrase
	place, _ := r.table.find(f)
	if place < 0 {
		r.phrases++
		place = r.add(f)
	}
	r.draft.uses[place].frequency += frequency
}

// featureOf mixes in the language, so that articles in different languages share nothing.
func (v *vector) featureOf(t text.Term) feature {
	return feature(uint32(t>>32)^v.language) << roleBits
}

func (r *reader) add(f feature) (place int) {
	r.table.add(f)
	r.draft.features = append(r.draft.features, f)
	r.draft.uses = append(r.draft.uses, use{})
	return len(r.draft.features) - 1
}
