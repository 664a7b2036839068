package summarizer

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"essence/internal/text"
)

// An objection is a reason to keep a sentence out of a brief.
type objection func(*brief, *sentence) bool

// objections are tried in turn, the cheapest first.
var objections = []objection{
	(*brief).isOfAnotherEvent,
	(*brief).isOutrun,
	(*brief).isAnotherLead,
	(*brief).isBackground,
	(*brief).isListItem,
	(*brief).takesAStance,
	(*brief).comesFromNowhere,
	(*brief).echoes,
	(*brief).repeatsFigure,
	(*brief).repeatsPhrase,
	(*brief).repeatsVerb,
	(*brief).paraphrasesOpener,
	(*brief).hasCounterpart,
	(*brief).isUnvouched,
	(*brief).isTangent,
	(*brief).isUncorroborated,
}

func (b *brief) objectsTo(s *sentence) bool {
	return slices.ContainsFunc(objections, func(objects objection) bool { return objects(b, s) })
}

// isOfAnotherEvent objects to other days' articles, however alike. What still matters in them, the latest reports retell.
// A lone later report may be on a new turn, so it comes in by its lead or not at all.
func (b *brief) isOfAnotherEvent(s *sentence) bool {
	first := b.opener.source
	isLater := s.source.At().Sub(first.At()) > b.pool.lull()
	return !b.quotes(s.source) && (isLater && b.bar != crowdBar || !s.source.sameDay(first) || !s.source.sharesEvent(first) && !s.source.leadsLike(first))
}

// isOutrun objects to an earlier report's word on how things stand or will go. Of the rest of such a report
// it trusts only what was done, figures, which are tracked, and what the later ones still say.
func (b *brief) isOutrun(s *sentence) bool {
	first := b.opener.source
	if first.At().Sub(s.source.At()) <= b.pool.lull() {
		return false
	}
	if s.cues&(pending|passing|hedge|negation) != 0 || s.isUnderWay() || s.hasPhrase(presentPhrases) || s.source.Outlet.Site == first.Outlet.Site {
		return true
	}
	isDeed := s.mainVerb() != 0 && s.cues&saying == 0 && !s.hasPhrase([]string{" is ", " are "})
	return !isDeed && !s.hasFigure() && !b.isSeconded(s, first.At().Add(-b.pool.lull()))
}

// isUnderWay recognizes "were searching".
func (s *sentence) isUnderWay() bool {
	for i := 1; i < len(s.tokens); i++ {
		if strings.HasSuffix(s.word(i), "ing") && slices.Contains([]string{"is", "are", "was", "were", "been"}, s.word(i-1)) {
			return true
		}
	}
	return false
}

// isSeconded reports whether another article, from the given time on, says the like.
func (b *brief) isSeconded(s *sentence, since time.Time) bool {
	const alike = 0.3
	return slices.ContainsFunc(b.pool.sentences, func(o *sentence) bool {
		return o.source != s.source && !o.source.At().Before(since) && o.vector.cosine(s.vector) > alike
	})
}

// isAnotherLead objects to a second telling of the main news, which may share no word with the first.
func (b *brief) isAnotherLead(s *sentence) bool {
	if s.source == b.opener.source {
		return s.position < b.opener.position
	}
	return s.isLead()
}

// isLead reports whether the sentence is its article's first, or the first to bear out much of the headline.
func (s *sentence) isLead() bool {
	const deepest, much = 3, 0.4
	_, borneOut, _ := s.source.headline.compare(s.vector)
	return s.position == 0 || s.position <= deepest && borneOut > much
}

// isBackground objects to a sentence set in another year or month, which a reader would take for part of the news.
func (*brief) isBackground(s *sentence) bool {
	const settingLength = 4 // tokens
	for i, t := range s.tokens {
		if t.Is(text.Number) && len(s.word(i)) == len("2006") {
			if year, err := strconv.Atoi(s.word(i)); err == nil && year > 1900 && year < s.source.At().Year() {
				return true
			}
		}
		if i < settingLength && s.has(i, month) && t.Is(text.Capital) && !strings.HasPrefix(s.source.At().Month().String(), s.word(i)) {
			return true
		}
	}
	return s.hasPhrase(pastPhrases)
}

// isListItem objects to "Capacity Charge: paid monthly."
func (*brief) isListItem(s *sentence) bool {
	const longestLabel = 6 // tokens
	colon := s.nextGapWith(0, ": ")
	return colon > 0 && colon <= longestLabel && !s.isQuoted(colon)
}

// takesAStance objects to the writer's own "clearly" or "sadly".
func (*brief) takesAStance(s *sentence) bool {
	return s.cues&saying == 0 && s.hasPhrase(stancePhrases)
}

// comesFromNowhere objects to a sentence that does not run on from its predecessor, and
// names nothing that the brief has, or takes as known what only its own article has told.
func (b *brief) comesFromNowhere(s *sentence) bool {
	if b.holds(s.predecessor()) {
		return false
	}
	for i, t := range s.tokens {
		if s.has(i-1, definite) && slices.Contains([]string{"second", "third", "other"}, s.word(i)) || s.word(i) == "that" && (s.has(i+1, anaphor) || s.has(i-1, preposition|circumstance)) {
			return true
		}
		if s.has(i, personalPronoun) && s.gap(i) == ", " && !slices.ContainsFunc(s.tokens[:i], func(t text.Token) bool { return finiteVerbs[t.In(s.source.Text)] }) {
			return true // "A keen sailor, he"
		}
		if word := s.grams[i]; !t.Is(text.Stop|text.Capital) && s.isDefinite(i) && b.mentions[word] == 0 && !s.has(i, institution) &&
			(s.has(i, anaphor) || s.has(i-1, definite) && s.takesAsKnown(i) && !strings.ContainsAny(s.word(i)+s.gap(i+1), "'’") || s.recalls(word) && !s.isSpecified(i)) {
			return true
		}
	}
	return !slices.ContainsFunc(s.vector, func(c component) bool { return b.mentions[c.word] > 0 && s.source.tells(c) }) && !b.isSeconded(s, time.Time{})
}

// isSpecified reports whether what follows the i-th token says which one is meant, as in "the city of Arden".
func (s *sentence) isSpecified(i int) bool {
	return i+1 < len(s.tokens) && s.gap(i+1) == " " && (s.word(i+1) == "of" || s.tokens[i+1].Is(text.Capital))
}

// recalls reports whether an earlier sentence of the article has the word.
func (s *sentence) recalls(word gramID) bool {
	return slices.ContainsFunc(s.source.sentences[:s.position], func(earlier *sentence) bool { return slices.Contains(earlier.words(), word) })
}

// tells reports whether a word says more than when, or that someone spoke.
func (src *source) tells(c component) bool {
	return src.vocabulary.grams[c.word].cues&(weekday|month|saying) == 0
}

// isUnvouched objects to what may be one writer's view: it has no source and no figure, no other article says the like,
// and it is not from the top of the opener's article.
func (b *brief) isUnvouched(s *sentence) bool {
	const top = 3
	return s.cues&saying == 0 && !s.hasFigure() && (s.source != b.opener.source || s.position > b.opener.position+top) && !b.isSeconded(s, time.Time{})
}

// isTangent objects to a jump far into another article. The part jumped to must be close to the opener or seconded.
// Among many articles it must be both, and its headline must be on the opener's subject.
func (b *brief) isTangent(s *sentence) bool {
	const deepest, near, onSubject, many = 6, 0.05, 0.25, 2 * crowd
	if s.source == b.opener.source || b.holds(s.predecessor()) {
		return false
	}
	isNear, isSeconded := s.vector.cosine(b.opener.vector) >= near, b.isSeconded(s, time.Time{})
	if len(b.pool.sources) < many {
		return s.position > deepest || !isNear && !isSeconded
	}
	headline := s.source.headline
	return s.position > deepest || !isNear || !isSeconded || max(headline.cosine(b.opener.vector), headline.cosine(b.opener.source.headline)) < onSubject
}

func (s *sentence) hasPhrase(phrases []string) bool {
	written := strings.ToLower(s.String())
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(written, phrase) })
}
