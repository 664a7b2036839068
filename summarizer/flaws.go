package summarizer

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"essence/internal/text"
)

const (
	fewestWords = 7  // shorter sentences seldom say anything on their own
	mostWords   = 60 // longer ones are mostly lists, or several run together

	closingMarks = "\"'”’“»)]」』 \u00a0"
	fullStops    = ".।॥۔։።。"
)

// lastMark returns the sentence's final character, within any closing quotation marks and brackets.
func (s *sentence) lastMark() rune {
	mark, _ := utf8.DecodeLastRuneInString(strings.TrimRight(s.String(), closingMarks))
	return mark
}

// looksLikeProse tells sentences from headings, bylines, credits and list items.
func (s *sentence) looksLikeProse() bool {
	if len(s.tokens) < 3 || !strings.ContainsRune(fullStops+"!?؟！？…", s.lastMark()) {
		return false
	}
	lower := slices.ContainsFunc(s.tokens, func(t text.Token) bool { return !t.Is(text.Capital | text.Number | text.Stop) })
	return lower
}

// isFurniture recognizes a picture's credit, an advertisement or a notice.
func (s *sentence) isFurniture() bool {
	const longestNotice = 16 // tokens; a longer sentence may well be news about a photo or a podcast
	written := s.String()
	if s.cues&furniture != 0 && (len(s.tokens) <= longestNotice || s.has(0, furniture) || s.has(len(s.tokens)-1, furniture)) {
		return true
	}
	return strings.HasPrefix(written, "About ") && s.nextGapWith(0, ":") > 0 ||
		slices.ContainsFunc(furniturePhrases, func(phrase string) bool { return strings.Contains(written, phrase) })
}

// isHeadline recognizes a headline or a standfirst at the top of the text by the small words that it does without.
func (s *sentence) isHeadline() bool {
	const longest = 20 // tokens
	if s.position > 0 || len(s.tokens) > longest || s.source.Language != "en" || s.cues&(definite|saying|weekday) != 0 || len(s.source.Sentences) == 1 {
		return false
	}
	for i := range s.tokens {
		if slices.Contains([]string{"a", "an", "is", "are", "was", "were", "has", "have", "had", "will"}, strings.ToLower(s.word(i))) {
			return false
		}
	}
	return !s.hasVerb() || s.source.headlineHolds(s)
}

// headlineHolds reports whether most of a sentence's words are in the headline.
func (src *source) headlineHolds(s *sentence) bool {
	held := 0
	for _, t := range s.tokens {
		held += int(flag(t.Is(text.Stop) || src.headline.has(t.Term)))
	}
	return 2*held > len(s.tokens)
}

// hasFlaw reports whether the sentence would read badly anywhere in a summary.
func (s *sentence) hasFlaw() bool {
	written, words := s.String(), s.wordings[0].words
	first, _ := utf8.DecodeRuneInString(written)
	beginsMidway := unicode.IsLower(first) && s.tokens[0].Is(text.Opening) && s.word(0) == strings.ToLower(s.word(0))
	cutShort := strings.HasSuffix(strings.TrimRight(written, closingMarks), "..")
	if words < fewestWords && !s.isTally() || words > mostWords || cutShort || !strings.ContainsRune(fullStops, s.lastMark()) ||
		first == '(' || first == '[' || beginsMidway || s.isFragment() {
		return true
	}
	unquoted := 0
	for i := range s.tokens {
		unquoted += int(flag(!s.isQuoted(i)))
	}
	return unquoted < 2 || s.opines() // the former is a quotation with no speaker
}

// isTally recognizes "Three people were killed", which is worth having after the sentence that it follows.
func (s *sentence) isTally() bool {
	return s.position > 0 && len(s.tokens) > 3 && len(s.tokens) < fewestWords && s.isFigure(0) && s.hasVerb()
}

// opensInTheMiddle reports whether an article's first sentence leans on something that we do not have.
func (s *sentence) opensInTheMiddle() bool {
	return s.position == 0 && (s.isQuoted(0) || s.has(0, demonstrative|personalPronoun) || s.has(0, definite) && s.has(1, anaphor) && !s.has(1, numeral)) && s.pointsBack()
}

// isFragment reports whether an English sentence has nothing that could be its verb.
func (s *sentence) isFragment() bool {
	for i, t := range s.tokens {
		// In the present tense, either the verb or its subject ends in -s.
		mayAgree := !t.Is(text.Stop) && i+1 < len(s.tokens) && s.gap(i+1) == " " && strings.HasSuffix(s.word(i), "s") &&
			(!s.tokens[i+1].Is(text.Stop|text.Capital) || i > 0 && !t.Is(text.Capital) && !s.tokens[i-1].Is(text.Stop))
		if mayAgree || s.isVerb(i) || s.has(i, negation|hedge|saying|advice) {
			return false
		}
	}
	return s.source.Language == "en"
}

// opines reports whether the writer, and not someone reported, speaks personally or says what should be done.
func (s *sentence) opines() bool {
	return s.isPersonal() || s.cues&advice != 0 && s.cues&saying == 0 && s.quoted == nil && s.position > 0 && !strings.Contains(s.String(), " that ")
}

// isPersonal reports whether the writer says "I", "we" or "you". "World War I" and "Our Lady" are names.
func (s *sentence) isPersonal() bool {
	if s.source.Language != "en" {
		return false
	}
	for i, t := range s.tokens {
		switch word := s.word(i); {
		case s.isQuoted(i):
		case word == "us", word == "Let's", word == "Let’s": // as cues, their stems would match "US" and "let"
			return true
		case s.has(i, speakerPronoun) && (i == 0 || !t.Is(text.Capital) || !s.tokens[i-1].Is(text.Capital) && word[0] == 'I'):
			return true
		}
	}
	return false
}

// argues recognizes a column that was not marked as one: its opening speaks in the first person, asks, or says what should be done.
func (src *source) argues(depth int) bool {
	const telling = 3
	signs := 0
	for _, s := range src.opening(depth) {
		if s.quoted == nil && s.cues&saying == 0 && !s.dependent && (s.opines() || s.lastMark() == '?') {
			signs++
		}
	}
	return signs >= telling
}

// isEssay recognizes a column or a feature: it is long, does not open with a day, and hardly reports anyone's words.
func (src *source) isEssay() bool {
	const long, depth, fewest = 600, 2, 2 // tokens, sentences, attributions
	if src.Language != "en" || len(src.Tokens) < long || src.Kind.Sprawling() || src.hasDay(depth) {
		return false
	}
	attributions := 0
	for _, t := range src.Tokens[:long] {
		attributions += int(flag(reportingVerbs[t.In(src.Text)]))
	}
	return attributions < fewest
}

// asks recognizes a column, an explainer or a guess by the question in its headline.
func (src *source) asks() bool { return strings.Contains(src.Title, "?") }

func (src *source) hasDay(depth int) bool {
	return slices.ContainsFunc(src.opening(depth), func(s *sentence) bool { return s.cues&weekday != 0 })
}
