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
	spread, earliest := math.Sqrt(articles/n), float64(u.earliest)
	leads, typical := math.Sqrt(float64(u.leads)/n), math.Sqrt(float64(u.typical))
	few, length := 1/math.Sqrt(n), math.Sqrt(float64(min(v.words, 400))/DefaultWords)
	query, update, english := flag(v.hasQuery), flag(len(v.previous) > 0), flag(v.english)
	return append(x,
		1, few, length, v.size, query, update, english,
		articles/n, 1/articles, math.Sqrt(articles/count), math.Log(count),
		spread, spread*few, spread*length, spread*query, spread*update, spread*english,
		earliest, earliest*few, earliest*query, earliest*english,
		leads, leads*query,
		typical, typical*query,
		math.Sqrt(float64(u.early)/n),
		math.Sqrt(min(1, float64(u.titles)/n)),
		math.Sqrt(math.Sqrt(float64(u.central))),
		math.Sqrt(math.Sqrt(float64(u.queryCentral))),
		math.Sqrt(float64(u.queryPeak)),
		flag(u.inQuery),
		flag(u.previous > 0),
		math.Sqrt(float64(u.previous)/float64(max(1, len(v.previous)))),
		float64(u.length)/count,
	)
}

func (v *survey) wordFeatures(x []float64, g gramID) []float64 {
	word, u := &v.grams[g], &v.usage[g]
	stop, english := flag(word.is(text.Stop)), flag(v.english)
	rarity, share := float64(word.rarity)/7, float64(u.articles)/float64(len(v.sources))
	return append(v.usageFeatures(x, g),
		stop, stop*share, stop*flag(u.inQuery),
		english*rarity, english*math.Sqrt(rarity), english*rarity*share, (1-english)*rarity,
		float64(u.capital/u.count),
		flag(word.cues&month != 0),
		flag(word.is(text.Number)),
		flag(word.cues&weekday != 0),
		flag(word.cues&saying != 0),
		flag(word.cues&(speakerPronoun|honorific) != 0),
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
		float64(u.context/u.count),
		float64(u.contextPeak),
		flag(u.articles == 1), flag(u.articles == 1)*min(odds[first], odds[second]),
		sigmoid(odds[first])*sigmoid(odds[second]),
		(1-stopA)*odds[first]+(1-stopB)*odds[second],
		stopA*stopB*math.Log(float64(u.count)),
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
		flag(cues&weekday != 0)*flag(v.hasQuery),
		flag(cues&saying != 0)*flag(v.hasQuery),
		flag(v.hasQuery)*stopA*stopB, flag(v.english)*stopA*stopB, flag(v.english)*(stopA+stopB), flag(v.english)*float64(a.rarity+b.rarity)/14,
	)
}
