package summarizer

import (
	"slices"

	"essence/internal/text"
)

// addOrigin says what happened, where a young story's brief has only a follow-up, such as aid for "the crash".
// It takes the latest earlier lead that gives its headline's figure.
func (b *brief) addOrigin(openers []opener) {
	p, first := b.pool, b.opener.source
	if len(b.picks) > 1 || !first.sameDay(p.sources[0]) {
		return
	}
	origins := slices.DeleteFunc(slices.Clone(openers), func(o opener) bool {
		return o.position > 0 || first.At().Sub(o.source.At()) <= p.lull() || !first.followsUp(o.source) || o.cues&(pending|passing) != 0 ||
			!o.givesHeadlineFigure() || !b.opener.alludesTo(o.source) || b.repeatsFigure(o.sentence) || b.repeatsVerb(o.sentence) || !b.admits(o.wordings[0])
	})
	if len(origins) > 0 {
		b.add(slices.MaxFunc(origins, func(x, y opener) int { return x.source.At().Compare(y.source.At()) }).wordings[0])
	}
}

func (s *sentence) givesHeadlineFigure() bool {
	return slices.ContainsFunc(s.source.TitleTokens, func(t text.Token) bool { return t.Is(text.Number) && s.vector.has(t.Term) })
}

// alludesTo reports whether s takes as known something in an earlier report's headline, and does not retell most of it.
func (s *sentence) alludesTo(earlier *source) bool {
	const most = 0.5
	_, retold, _ := earlier.headline.compare(s.vector)
	for i, t := range s.tokens {
		if !t.Is(text.Stop|text.Capital) && s.isDefinite(i) && earlier.headline.has(t.Term) {
			return retold <= most
		}
	}
	return false
}
