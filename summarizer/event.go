package summarizer

import "slices"

// How alike two articles' subjects must be for them to tell of one event.
const (
	sameDayLikeness = 0.3
	anyDayLikeness  = 0.45
)

// sharesEvent reports whether two articles tell of one event. On different days
// that takes a close likeness, or two shootings would pass for one.
func (src *source) sharesEvent(other *source) bool {
	return src == other || src.likeness(other) > anyDayLikeness || src.sameDay(other) && src.likeness(other) > sameDayLikeness
}

// followsUp is like sharesEvent, but allows for a reaction on the same day, which brings in other people and things.
func (src *source) followsUp(earlier *source) bool {
	return src.sharesEvent(earlier) || src.sameDay(earlier) && (src.likeness(earlier) >= strayLikeness || src.leadsLike(earlier))
}

func (src *source) leadsLike(other *source) bool {
	a, b := src.opening(1), other.opening(1)
	return len(a) > 0 && len(b) > 0 && a[0].vector.cosine(b[0].vector) > sameDayLikeness
}

func (src *source) sameDay(other *source) bool { return src.At().Sub(other.At()).Abs() < 2*newsCycle }

func (src *source) likeness(other *source) float64 {
	cosine, known := src.likenesses[other]
	if !known {
		if src.likenesses == nil {
			src.likenesses = map[*source]float64{}
		}
		cosine = src.subject().cosine(other.subject())
		src.likenesses[other] = cosine
	}
	return cosine
}

// subject returns the words of the headline and the first sentences.
func (src *source) subject() vector {
	if src.gist == nil {
		tokens, words := slices.Clone(src.TitleTokens), slices.Clone(src.title[:len(src.TitleTokens)])
		for _, s := range src.opening(leastDepth) {
			tokens, words = append(tokens, s.tokens...), append(words, s.words()...)
		}
		src.gist = src.vocabulary.vectorOf(tokens, words)
	}
	return src.gist
}
