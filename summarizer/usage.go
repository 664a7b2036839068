package summarizer

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"essence/internal/text"
)

// usage is how a pool's articles use one word or pair.
type usage struct {
	count    float32 // occurrences
	articles float32
	typical  float32 // share of the articles, each weighted by how typical its opening is
	previous float32 // articles known to the reader
	leads    float32 // articles that have it in their first sentence
	titles   float32

	early, earliest         float32 // sum and greatest, over articles, of how near the top it first comes
	central                 float32 // sum of its sentences' LexRank
	queryCentral, queryPeak float32 // sum and greatest of their LexRank for the query
	context, contextPeak    float32 // sum and greatest of their words' mean worth
	length                  float32 // sum of their lengths

	capital float32 // occurrences that are capitalized, other than at a sentence's start
	broken  float32 // occurrences of a pair with punctuation inside

	lastArticle int32
	inQuery     bool
}

// survey is the usage of every word and pair in a pool, indexed by gramID.
type survey struct {
	*pool

	usage             []usage
	grams             []gram
	size              float64 // logarithm of the sentences
	hasQuery, english bool
}

func (p *pool) survey() *survey {
	grams := p.story.vocabulary.grams
	v := &survey{
		pool: p, grams: grams, usage: make([]usage, len(grams)),
		size: math.Log(float64(len(p.sentences))), english: p.sources[0].Language == "en",
	}
	rank, typical := p.continuousLexRank(nil), p.typicality()
	var article int32
	for i, s := range p.sentences {
		if s.position == 0 {
			article++
		}
		v.countSentence(s, article, float32(rank[i]), float32(typical[article-1]))
		v.countTokens(s)
	}
	for _, src := range p.sources {
		for _, g := range src.title {
			v.usage[g].titles++
		}
	}
	for _, known := range p.previous {
		article++
		v.countKnown(known, article)
	}
	v.countQuery()
	return v
}

// typicality returns, for each article with prose, how close its opening is to the story's centroid. The values sum to 1.
func (p *pool) typicality() []float64 {
	centroid := p.dense()
	for _, s := range p.sentences {
		s.vector.addTo(centroid, 1/float64(1+s.position))
	}
	var typical []float64
	for _, s := range p.sentences {
		if s.position == 0 {
			typical = append(typical, 0)
		}
		if mean := &typical[len(typical)-1]; s.position < leastDepth {
			*mean += (s.vector.dot(centroid) - *mean) / float64(1+s.position)
		}
	}
	floats.Scale(1/max(floats.Sum(typical), math.SmallestNonzeroFloat32), typical)
	return typical
}

// countSentence takes the sentences in order, with their articles numbered from 1.
func (v *survey) countSentence(s *sentence, article int32, rank, typical float32) {
	const long = 40 // tokens
	early, length := float32(1/math.Sqrt(float64(1+s.position))), float32(min(len(s.tokens), long))/long
	for _, g := range s.grams {
		u := &v.usage[g]
		u.count, u.central, u.length = u.count+1, u.central+rank, u.length+length
		if u.lastArticle != article {
			u.lastArticle, u.articles, u.typical = article, u.articles+1, u.typical+typical
			u.early, u.earliest = u.early+early, max(u.earliest, early)
			u.leads += float32(flag(s.position == 0))
		}
	}
}

func (v *survey) countTokens(s *sentence) {
	for i := 1; i < len(s.tokens); i++ {
		v.usage[s.grams[i]].capital += float32(flag(s.tokens[i].Is(text.Capital)))
		v.usage[s.pairs()[i-1]].broken += float32(flag(s.tokens[i].Start-s.tokens[i-1].End > 1))
	}
}

func (v *survey) countKnown(sentences []*sentence, article int32) {
	for _, s := range sentences {
		for _, g := range s.grams {
			if u := &v.usage[g]; u.lastArticle != article {
				u.lastArticle, u.previous = article, u.previous+1
			}
		}
	}
}

func (v *survey) countQuery() {
	for _, g := range v.queryGrams {
		v.usage[g].inQuery = true
	}
	relevance := v.relevance()
	if v.hasQuery = relevance != nil; !v.hasQuery {
		return
	}
	rank := v.continuousLexRank(relevance)
	top := slices.Max(rank)
	for i, s := range v.sentences {
		for _, g := range s.grams {
			u := &v.usage[g]
			u.queryCentral, u.queryPeak = u.queryCentral+float32(rank[i]), max(u.queryPeak, float32(rank[i]/top))
		}
	}
}

func flag(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
