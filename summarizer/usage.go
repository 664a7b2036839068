package summarizer

import (
	"math"
	"slices"

	"essence/internal/text"
)

// usage is how a pool's articles use one word or pair.
type usage struct {
	count    float32 // occurrences
	articles float32
	days     float32 // on which it appeared
	previous float32 // articles known to the reader
	leads    float32 // articles that have it in their first sentence
	titles   float32

	early    float32 // sum over articles of how near the top it first comes
	earliest float32
	late     float32 // sum over articles of their rank in time, from 0 to 1

	central, peak           float32 // sum and greatest LexRank of its sentences
	queryCentral, queryPeak float32

	front   float32 // sum over occurrences of how near the sentence's start it comes
	quoted  float32 // occurrences within quotation marks
	capital float32 // occurrences that are capitalized, other than at a sentence's start
	broken  float32 // occurrences of a pair with punctuation inside

	lastArticle, lastDay int32
	inQuery              bool
}

// survey is the usage of every word and pair in a pool, indexed by gramID.
type survey struct {
	*pool

	usage    []usage
	grams    []gram
	hasQuery bool
}

func (p *pool) survey() *survey {
	v := &survey{pool: p, grams: p.story.vocabulary.grams, usage: make([]usage, len(p.story.vocabulary.grams))}
	rank := p.continuousLexRank(nil)
	queryRank := make([]float64, len(rank))
	if relevance := p.relevance(); relevance != nil {
		queryRank, v.hasQuery = p.continuousLexRank(relevance), true
	}
	topRank, topQueryRank := float32(slices.Max(rank)), float32(max(slices.Max(queryRank), math.SmallestNonzeroFloat32))
	var article int32
	for i, s := range p.sentences {
		if s.position == 0 {
			article++
		}
		v.countArticles(s, article)
		v.countTokens(s)
		central, queryCentral := float32(rank[i]), float32(queryRank[i])
		for _, g := range s.grams {
			u := &v.usage[g]
			u.central, u.peak = u.central+central, max(u.peak, central/topRank)
			u.queryCentral, u.queryPeak = u.queryCentral+queryCentral, max(u.queryPeak, queryCentral/topQueryRank)
		}
	}
	for _, src := range p.sources {
		for _, g := range src.title {
			v.usage[g].titles++
		}
	}
	for _, known := range p.previous {
		article++
		for _, s := range known {
			for _, g := range s.grams {
				if u := &v.usage[g]; u.lastArticle != article {
					u.lastArticle = article
					u.previous++
				}
			}
		}
	}
	for _, g := range p.queryGrams {
		v.usage[g].inQuery = true
	}
	return v
}

// countArticles counts the grams that s is the first of its article to use. Articles are numbered from 1, in time order.
func (v *survey) countArticles(s *sentence, article int32) {
	const secondsADay = 24 * 60 * 60
	day := int32(s.source.At().Unix() / secondsADay)
	early := float32(1 / math.Sqrt(float64(1+s.position)))
	for _, g := range s.grams {
		u := &v.usage[g]
		if u.lastArticle == article {
			continue
		}
		if u.lastDay != day || u.articles == 0 {
			u.days++
		}
		u.lastArticle, u.lastDay = article, day
		u.articles++
		u.early, u.earliest = u.early+early, max(u.earliest, early)
		u.late += float32(article) / float32(len(v.sources))
		if s.position == 0 {
			u.leads++
		}
	}
}

func (v *survey) countTokens(s *sentence) {
	for i, t := range s.tokens {
		front, quoted := 10/float32(10+i), float32(flag(s.isQuoted(i)))
		u := &v.usage[s.grams[i]]
		u.count, u.front, u.quoted = u.count+1, u.front+front, u.quoted+quoted
		if i == 0 {
			continue
		}
		u.capital += float32(flag(t.Is(text.Capital)))
		u = &v.usage[s.pairs()[i-1]]
		u.count, u.front, u.quoted = u.count+1, u.front+front, u.quoted+quoted
		u.broken += float32(flag(t.Start-s.tokens[i-1].End > 1))
	}
}

func flag(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
