package summarizer

import (
	"math"
	"slices"

	"essence/internal/text"
)

// A bar is how much a sentence may share with what other articles have said in the brief.
type bar struct {
	said   float64 // of its weight, with the whole brief
	cosine float64 // with any one sentence
	words  int     // likewise, names apart
}

// When a crowd of outlets rewords the same few points, some rewording would slip past the usual bar.
var usualBar, crowdBar = bar{0.42, 0.33, 3}, bar{0.33, 0.25, 2}

const crowd = 5 // articles on the opener's day

// echoes objects to a sentence of which the brief, taken whole, has said too much.
// One writer is trusted further than two not to make a point twice.
func (b *brief) echoes(s *sentence) bool {
	const ofOwnArticle, leastNew = 0.45, 3
	most, fresh := ofOwnArticle, 0
	if slices.ContainsFunc(b.picks, func(pick *wording) bool { return pick.source != s.source }) {
		most = b.bar.said
	}
	for _, c := range s.vector {
		fresh += int(flag(b.mentions[c.word] == 0 && s.source.tells(c)))
	}
	return !s.isTally() && fresh < leastNew || b.shareSaid(s.source, s.vector) > most
}

// shareSaid returns how much of a passage the brief has. Names count for little, since any sentence may need them.
func (b *brief) shareSaid(src *source, passage vector) float64 {
	const nameWeight = 0.4
	var said, all float64
	for _, c := range passage {
		weight := float64(c.weight) * flag(src.tells(c))
		if c.name {
			weight *= nameWeight
		}
		all, said = all+weight, said+weight*flag(b.mentions[c.word] > 0)
	}
	return said / max(all, math.SmallestNonzeroFloat64)
}

// repeatsFigure objects to a figure that another article has given, whatever each calls the thing counted.
func (b *brief) repeatsFigure(s *sentence) bool {
	for i, t := range s.tokens {
		if s.isFigure(i) && slices.ContainsFunc(b.picks, func(pick *wording) bool { return pick.source != s.source && pick.vector.has(t.Term) }) {
			return true
		}
	}
	return false
}

// repeatsVerb objects to another article's sentence that has a pick's main verb, unless it brings a figure and is otherwise unlike it.
func (b *brief) repeatsVerb(s *sentence) bool {
	const alike = 0.15
	return slices.ContainsFunc(b.picks, func(pick *wording) bool {
		return pick.source != s.source && s.vector.has(pick.mainVerb()) && (!s.hasFigure() || s.vector.cosine(pick.vector) > alike)
	})
}

// paraphrasesOpener objects to the writer's own second go at the lead, unless it brings a figure.
func (b *brief) paraphrasesOpener(s *sentence) bool {
	const many = 4 // words
	shared := s.vector.sharedWords(b.opener.vector)
	return !s.hasFigure() && (shared >= many || shared > 1 && s.mainVerb() != 0 && b.opener.vector.has(s.mainVerb()))
}

// mainVerb returns the first verb that is more than "was" or "said", or else zero.
func (s *sentence) mainVerb() text.Term {
	for i, t := range s.tokens {
		if s.isVerb(i) && !t.Is(text.Stop) && !s.has(i, saying) {
			return t.Term
		}
	}
	return 0
}

// repeatsPhrase objects to a run of words that the brief has, if enough of them are more than names.
func (b *brief) repeatsPhrase(s *sentence) bool {
	const telling = 3 // a quoted word counts double
	run := 0
	for i, t := range s.tokens {
		if i > 0 && b.mentions[s.pairs()[i-1]] == 0 {
			run = 0
		}
		if !t.Is(text.Stop|text.Capital) && b.mentions[s.grams[i]] > 0 {
			run += 1 + int(flag(s.isQuoted(i)))
		}
		if run > telling {
			return true
		}
	}
	return false
}

// hasCounterpart objects to the sentence in which another article makes a point that the brief has made:
// of all that article's sentences it is the closest to a pick, though it may share few words.
func (b *brief) hasCounterpart(s *sentence) bool {
	const faint, glaring = 0.15, 0.45
	return slices.ContainsFunc(b.picks, func(pick *wording) bool {
		cosine, shared := s.vector.cosine(pick.vector), s.vector.sharedWords(pick.vector)
		if pick.source == s.source {
			return cosine > glaring || cosine > b.bar.cosine && shared > usualBar.words
		}
		closer := func(o *sentence) bool { return o.vector.cosine(pick.vector) > cosine }
		return cosine > b.bar.cosine || shared > b.bar.words ||
			shared == b.bar.words && cosine > faint && !slices.ContainsFunc(s.source.opening(excerptDepth), closer)
	})
}
