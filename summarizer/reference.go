package summarizer

import (
	"slices"
	"strings"

	"essence/internal/text"
)

// pointsBack reports whether the sentence leans on the one before it: by a pronoun, "the move" or "instead".
func (s *sentence) pointsBack() bool {
	written := s.String()
	if s.isQuoted(0) || s.has(0, sequel) && !s.has(1, period|weekday) || slices.ContainsFunc(sequelPhrases, func(p string) bool { return strings.HasPrefix(written, p) }) {
		return true
	}
	someone, something := false, false
	for i, t := range s.tokens {
		switch {
		case s.has(i, personalPronoun) && (!someone || s.opensMainClause(i) && (s.opensWithSetting() || !slices.ContainsFunc(s.tokens[1:i], isNamePart))) && !s.namesSubjectAfter(i):
			return true
		case s.isQuoted(i):
		case s.has(i, otherPronoun) && t.Is(text.Stop) && (!something || s.opensMainClause(i) || s.has(i+1, saying) && s.gap(i) != " "):
			return true
		case s.continuesAt(i):
			return true
		case s.has(i, demonstrative) && s.demonstrates(i):
			return true
		case s.has(i, anaphor) && s.isBareDefinite(i) && (i <= 2 || s.opensMainClause(i-1) || s.has(i+1, saying)):
			return true
		case s.position > 1 && s.takesAsKnown(i) && s.has(i-1, definite) && !s.source.hasSaid(s.grams[i]):
			return true
		}
		someone = someone || s.mayBePerson(i)
		something = something || !t.Is(text.Stop) && !s.has(i, weekday|month|period|saying)
	}
	return false
}

// continuesAt recognizes "Days later", "Two others", "the other" and a closing "soon after".
func (s *sentence) continuesAt(i int) bool {
	switch s.word(i) {
	case "later", "earlier":
		return s.has(i-1, period) && (i <= 3 || i+1 == len(s.tokens))
	case "others":
		return i <= 2
	case "other":
		return i <= 3 && s.has(i-1, definite)
	case "after", "afterward", "afterwards", "instead", "too", "well":
		return i+1 == len(s.tokens)
	case "old": // "the 34-year-old"
		return s.has(i-3, definite) && s.gap(i) == "-" && (i+1 == len(s.tokens) || s.isVerb(i+1) || s.tokens[i+1].Is(text.Stop))
	case "him": // "Ames appointed him" speaks of someone else
		return !s.isQuoted(i) && !slices.ContainsFunc(s.tokens[:i], func(t text.Token) bool { return englishCues()[t.Term]&(personalPronoun|relative|saying) != 0 }) && i < 12
	case "that": // "Ames says that is too little"
		return s.has(i-1, saying) && i+1 < len(s.tokens) && (s.word(i+1) == "is" || s.word(i+1) == "was")
	case "question":
		return i > 0 && s.word(i-1) == "in"
	case "then", "accordingly", "subsequently", "similarly":
		return i > 0 && i+1 < len(s.tokens) && (finiteVerbs[s.word(i-1)] || s.isVerb(i+1)) && !s.hasVerbInClauseBefore(i-1)
	case "latter", "aforementioned", "aforesaid", "respective":
		return true
	case "said", "same", "relevant", "above", "following":
		return s.has(i-1, definite)
	}
	return false
}

// namesSubjectAfter recognizes the pronoun of "In his speech, Ames said".
func (s *sentence) namesSubjectAfter(pronoun int) bool {
	for i := pronoun + 1; i < len(s.tokens) && pronoun > 0; i++ {
		if strings.Contains(s.gap(i), ",") {
			return s.tokens[i].Is(text.Capital) && s.mayBePerson(i)
		}
	}
	return false
}

// opensMainClause reports whether the i-th token follows an opening phrase, as in "On Monday, they".
func (s *sentence) opensMainClause(i int) bool {
	if i < 1 || !strings.Contains(s.gap(i), ",") || !s.tokens[0].Is(text.Stop) && !strings.HasSuffix(s.word(0), "ing") || s.has(0, definite) {
		return false
	}
	return true
}

// demonstrates tells "this plan" from "this week", "such as" and "those who".
func (s *sentence) demonstrates(i int) bool {
	if i+1 == len(s.tokens) {
		return true
	}
	next := s.word(i + 1)
	if i > 0 && s.word(i) == "those" && (s.tokens[i+1].Is(text.Stop) || !strings.HasSuffix(next, "s")) { // "those killed", but not "those parts"
		return false
	}
	return !s.has(i+1, period|weekday|month) && next != "as" && next != "who"
}

// isDefinite reports whether "the" stands before the i-th token, with at most an adjective between.
func (s *sentence) isDefinite(i int) bool {
	return s.has(i-1, definite) || s.has(i-2, definite) && !s.tokens[i-1].Is(text.Stop|text.Capital)
}

// isBareDefinite reports whether the i-th token ends a phrase such as "the move" or "the surprise move",
// with nothing after it to say which.
func (s *sentence) isBareDefinite(i int) bool {
	if !s.isDefinite(i) {
		return false
	}
	return i+1 == len(s.tokens) || s.gap(i+1) != "-" && !s.has(i+1, preposition) && !s.tokens[i+1].Is(text.Capital) && s.word(i+1) != "that"
}

// mayBePerson reports whether "he" or "she" could refer to the i-th token.
func (s *sentence) mayBePerson(i int) bool {
	if s.has(i, person) {
		return true
	}
	t := s.tokens[i]
	return isNamePart(t) && (s.source.surnames[t.Term] || s.has(i+1, saying) && i > 0 && !s.has(i-1, definite))
}

// findNeeds lists what an earlier sentence must have named: the surnames that this one gives alone,
// and the noun of "The bill passed" or "the ministry said".
func (s *sentence) findNeeds() []gramID {
	var needs []gramID
	for i, t := range s.tokens {
		isSurname := t.Is(text.Capital) && s.source.surnames[t.Term] && s.standsAlone(i)
		if (isSurname || s.takesAsKnown(i) && s.source.hasSaid(s.grams[i])) && !slices.Contains(s.grams[:i], s.grams[i]) {
			needs = append(needs, s.grams[i])
		}
	}
	return needs
}

// takesAsKnown reports whether the i-th token is the noun of a subject such as "the bill".
func (s *sentence) takesAsKnown(i int) bool {
	t := s.tokens[i]
	if t.Is(text.Stop|text.Number) || i+1 == len(s.tokens) || !s.isBareDefinite(i) || s.isQuoted(i) || s.has(i, institution) ||
		t.Is(text.Capital) && (!s.has(i, person) || !s.has(i-1, definite)) || s.isVerb(i) {
		return false
	}
	article := i - 1
	if !s.has(article, definite) {
		article--
	}
	if article > 0 && !s.opensMainClause(article) {
		return s.has(i+1, saying) && s.isVerb(i+1) && s.gap(article) != " "
	}
	next := s.word(i + 1)
	return s.isVerb(i+1) || s.gap(i+1) != " " || s.tokens[i+1].Is(text.Stop) || strings.HasSuffix(next, "s") || strings.HasSuffix(next, "ly") ||
		strings.ContainsAny(s.word(i), "'’")
}

// hasSaid reports whether the prose read so far holds a word.
func (src *source) hasSaid(word gramID) bool {
	const lookBack = 20 // sentences
	return slices.ContainsFunc(src.sentences[max(0, len(src.sentences)-lookBack):], func(s *sentence) bool { return slices.Contains(s.words(), word) })
}

// refersToEarlier reports whether the sentence has "the" before a noun that its article has brought up, or that sums up an event.
func (s *sentence) refersToEarlier() bool {
	for i, t := range s.tokens {
		if s.takesAsKnown(i) {
			return true
		}
		if t.Is(text.Stop|text.Capital) || s.isQuoted(i) || s.has(i, institution) || !s.isDefinite(i) {
			continue
		}
		if s.source.hasSaid(s.grams[i]) || s.has(i, anaphor) && (s.isBareDefinite(i) || s.has(i-1, definite) && !s.has(i+1, preposition)) {
			return true
		}
	}
	return false
}
