package summarizer

import (
	"slices"
	"strings"

	"essence/internal/text"
)

// pointsBack reports whether the sentence leans on the one before it: by a pronoun, "the move" or "instead".
func (s *sentence) pointsBack() bool {
	written := s.String()
	if s.isQuoted(0) || s.has(0, sequel) || slices.ContainsFunc(sequelPhrases, func(p string) bool { return strings.HasPrefix(written, p) }) {
		return true
	}
	someone, something := false, false
	for i, t := range s.tokens {
		switch {
		case s.has(i, personalPronoun) && !someone && !s.namesSubjectAfter(i):
			return true
		case s.isQuoted(i):
		case s.has(i, otherPronoun) && t.Is(text.Stop) && (!something || s.opensMainClause(i)):
			return true
		case s.has(i, demonstrative) && s.demonstrates(i):
			return true
		case s.has(i, anaphor) && s.isBareDefinite(i) && (i <= 2 || s.opensMainClause(i-1) || s.has(i+1, saying)):
			return true
		}
		someone = someone || s.mayBePerson(i)
		something = something || !t.Is(text.Stop) && !s.has(i, weekday|month|period|saying)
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
	return !s.has(i+1, period|weekday|month) && next != "as" && (i == 0 || !strings.EqualFold(s.word(i), "those")) && next != "who"
}

// isBareDefinite reports whether the i-th token ends a phrase such as "the move" or "the surprise move",
// with nothing after it to say which.
func (s *sentence) isBareDefinite(i int) bool {
	if !s.has(i-1, definite) && (!s.has(i-2, definite) || s.tokens[i-1].Is(text.Stop|text.Capital)) {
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
	return t.Is(text.Capital) && s.source.surnames[t.Term] || t.Is(text.Capital) && s.has(i+1, saying) && i > 0 && !s.has(i-1, definite)
}

// findNeeds lists the surnames that the sentence gives without a first name or title,
// and the noun of an opening "the bill" or a closing "the report said" that its article brought in earlier.
func (s *sentence) findNeeds() []gramID {
	var needs []gramID
	for i, t := range s.tokens {
		word := s.grams[i]
		if t.Is(text.Stop|text.Number) || slices.Contains(s.grams[:i], word) {
			continue
		}
		if t.Is(text.Capital) && s.source.surnames[t.Term] && s.standsAlone(i) ||
			s.position > 0 && (i == 1 || s.has(i+1, saying)) && s.has(i-1, definite) && s.isBareDefinite(i) && (!t.Is(text.Capital) || s.has(i, person)) {
			needs = append(needs, word)
		}
	}
	return needs
}

// standsAlone reports whether the i-th token is a name by itself, or with no more than "Mr."
func (s *sentence) standsAlone(i int) bool {
	if i > 0 && !s.has(i-1, honorific|weekday) && s.tokens[i-1].Is(text.Capital) && !s.tokens[i-1].Is(text.Stop) && !strings.Contains(s.gap(i), ",") {
		return false
	}
	if i > 0 && (s.gap(i) == "-" || particles[s.word(i-1)]) {
		return i > 1 && !s.tokens[i-2].Is(text.Capital)
	}
	return i+1 == len(s.tokens) || !s.tokens[i+1].Is(text.Capital) || s.gap(i+1) != " " || s.has(i+1, weekday)
}

// particles join the parts of a name.
var particles = map[string]bool{"al": true, "el": true, "bin": true, "de": true, "da": true, "del": true, "van": true, "von": true, "der": true}

// findSurnames returns the words that end a name of several words, such as "Mayor Ines Moreau".
// It leaves out names after "the" or "in", which are mostly bodies and places.
func findSurnames(d *text.Document) map[text.Term]bool {
	if d.Language != "en" {
		return nil
	}
	surnames, cues := map[text.Term]bool{}, englishCues()
	inName := func(t text.Token) bool { return t.Is(text.Capital) && !t.Is(text.Stop) }
	for start := 0; start < len(d.Tokens); start++ {
		if !inName(d.Tokens[start]) {
			continue
		}
		end := start + 1
		for ; end < len(d.Tokens) && !d.Tokens[end].Is(text.Opening); end++ {
			gap := d.Text[min(d.Tokens[end-1].End, d.Tokens[end].Start):d.Tokens[end].Start]
			if gap != " " && gap != ". " && gap != "-" || !inName(d.Tokens[end]) && !particles[d.Tokens[end].In(d.Text)] {
				break
			}
		}
		last, before := d.Tokens[end-1], ""
		if start > 0 {
			before = d.Tokens[start-1].In(d.Text)
		}
		if end-start > 1 && inName(last) && before != "in" && !strings.EqualFold(before, "the") &&
			cues[last.Term]&(weekday|month|person) == 0 && !isAcronym(last.In(d.Text)) {
			surnames[last.Term] = true
		}
		start = end - 1
	}
	return surnames
}
