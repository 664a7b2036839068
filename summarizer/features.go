package summarizer

import (
	"math"

	"essence/internal/text"
)

// The features describe how a story uses a word or a pair, never which word it is.
// Changing them calls for `essence-lab train summaries`.

// usageFeatures appends what words and pairs have in common.
func (v *survey) usageFeatures(x []float64, g gramID) []float64 {
	u, n := &v.usage[g], float64(len(v.sources))
	count, articles := float64(u.count), float64(u.articles)
	share := articles / n
	return append(x,
		1,
		1/math.Sqrt(n),
		math.Sqrt(float64(min(v.words, 400))/DefaultWords),
		flag(v.hasQuery),
		flag(len(v.previous) > 0),
		share,
		math.Sqrt(share),
		1/articles,
		math.Sqrt(articles/count),
		float64(u.days)/articles,
		float64(u.late)/articles,
		math.Sqrt(float64(u.early)/n),
		float64(u.earliest),
		math.Sqrt(float64(u.leads)/n),
		math.Sqrt(min(1, float64(u.titles)/n)),
		math.Sqrt(math.Sqrt(float64(u.central))),
		float64(u.peak),
		math.Sqrt(math.Sqrt(float64(u.queryCentral))),
		math.Sqrt(float64(u.queryPeak)),
		flag(v.hasQuery)*math.Sqrt(share),
		flag(u.inQuery),
		math.Sqrt(float64(u.previous)/float64(max(1, len(v.previous)))),
		float64(u.front)/count,
		float64(u.quoted)/count,
	)
}

func (v *survey) wordFeatures(x []float64, g gramID) []float64 {
	word, u := &v.grams[g], &v.usage[g]
	stop, english := flag(word.is(text.Stop)), flag(v.sources[0].Language == "en")
	rarity, share := english*float64(word.rarity)/7, float64(u.articles)/float64(len(v.sources))
	return append(v.usageFeatures(x, g),
		english,
		stop,
		stop*share,
		rarity,
		math.Sqrt(rarity),
		rarity*share,
		float64(u.capital/u.count),
		flag(word.is(text.Number)),
		flag(word.cues&weekday != 0),
		flag(word.cues&saying != 0),
		flag(word.cues&(speakerPronoun|honorific) != 0),
		flag(u.inQuery)*stop,
	)
}

// pairFeatures builds on the log odds already given to the words.
func (v *survey) pairFeatures(x []float64, g gramID, odds []float64) []float64 {
	first, second := v.grams[g].first, v.grams[g].second
	a, b, u := &v.grams[first], &v.grams[second], &v.usage[g]
	ua, ub := &v.usage[first], &v.usage[second]
	stopA, stopB := flag(a.is(text.Stop)), flag(b.is(text.Stop))
	cues := a.cues | b.cues
	return append(v.usageFeatures(x, g),
		min(odds[first], odds[second]),
		max(odds[first], odds[second]),
		stopA,
		stopB,
		stopA*stopB,
		(stopA+stopB)*float64(u.articles)/float64(len(v.sources)),
		math.Sqrt(float64(u.count/min(ua.count, ub.count))),
		math.Sqrt(float64(u.count/max(ua.count, ub.count))),
		float64(u.broken/u.count),
		float64(ua.capital/ua.count*ub.capital/ub.count),
		flag(a.is(text.Number) || b.is(text.Number)),
		flag(cues&weekday != 0),
		flag(cues&saying != 0),
		flag(cues&(personalPronoun|otherPronoun|speakerPronoun) != 0),
		flag(ua.inQuery)*(1-stopA)+flag(ub.inQuery)*(1-stopB),
	)
}
