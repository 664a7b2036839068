package fulltext

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"essence/internal/text"
)

// Limits on a query, which bound the work that one request can cause.
const (
	MaxQueryLength = 300 // characters
	MaxQueryWords  = 32
)

// Query is what a reader typed: words and phrases that must all occur, and some that must not.
type Query struct {
	clauses []clause
}

// clause is a word or a phrase. A word such as "covid-19", or a run of Japanese, is a phrase too.
type clause struct {
	text     string
	quoted   bool
	excluded bool
}

// quotationMarks are those that keyboards and word processors put around a phrase.
const quotationMarks = `"“”„«»「」＂`

func isQuotationMark(r rune) bool { return strings.ContainsRune(quotationMarks, r) }

// Parse reads words, "quoted phrases" and -exclusions. Any text is a query, unless it is too
// long: an unclosed quotation runs to the end, and other punctuation only separates words.
func Parse(input string) (Query, error) {
	if utf8.RuneCountInString(input) > MaxQueryLength {
		return Query{}, fmt.Errorf("a search may have at most %d characters", MaxQueryLength)
	}
	var q Query
	words := 0
	for rest := text.CleanLine(input); rest != ""; rest = strings.TrimSpace(rest) {
		var c clause
		c, rest = cutClause(rest)
		if n := len(text.Tokenize(c.text, "")); n > 0 {
			q.clauses, words = append(q.clauses, c), words+n
		}
	}
	if words > MaxQueryWords {
		return Query{}, fmt.Errorf("a search may have at most %d words", MaxQueryWords)
	}
	return q, nil
}

func cutClause(s string) (c clause, rest string) {
	s, c.excluded = strings.CutPrefix(s, "-")
	ends := unicode.IsSpace // a mark inside a word belongs to it, as in Hebrew abbreviations
	if first, size := utf8.DecodeRuneInString(s); isQuotationMark(first) {
		s, c.quoted, ends = s[size:], true, isQuotationMark
	}
	end := strings.IndexFunc(s, ends)
	if end < 0 {
		c.text = s
		return c, ""
	}
	_, size := utf8.DecodeRuneInString(s[end:])
	c.text = s[:end]
	return c, s[end+size:]
}

// Empty reports whether the query asks for nothing. Exclusions alone ask for nothing.
func (q Query) Empty() bool {
	return !slices.ContainsFunc(q.clauses, func(c clause) bool { return !c.excluded })
}

// String writes the query so that Parse reads it back.
func (q Query) String() string {
	parts := make([]string, len(q.clauses))
	for i, c := range q.clauses {
		parts[i] = c.text
		if c.quoted {
			parts[i] = `"` + parts[i] + `"`
		}
		if c.excluded {
			parts[i] = "-" + parts[i]
		}
	}
	return strings.Join(parts, " ")
}

// Words returns what the query asks for as plain text, without its exclusions.
func (q Query) Words() string {
	var words []string
	for _, c := range q.clauses {
		if !c.excluded {
			words = append(words, c.text)
		}
	}
	return strings.Join(words, " ")
}

// Looser returns queries that ask for less: with the phrases unquoted, then without each clause in turn.
func (q Query) Looser() []Query {
	var looser []Query
	var unquoted Query
	for _, c := range q.clauses {
		if c.excluded || !c.quoted {
			unquoted.clauses = append(unquoted.clauses, c)
		} else if words, err := Parse(c.text); err == nil {
			unquoted.clauses = append(unquoted.clauses, words.clauses...)
		}
	}
	if len(unquoted.clauses) > len(q.clauses) {
		looser = append(looser, unquoted)
	}
	// Which words are incidental is judged in English, the site's own language.
	var topical []int
	for i, c := range q.clauses {
		if !c.excluded && !q.incidental(i, text.Tokenize(c.text, "en")) {
			topical = append(topical, i)
		}
	}
	for i, c := range slices.Backward(q.clauses) {
		if c.excluded || len(topical) > 1 && slices.Contains(topical, i) {
			looser = append(looser, Query{clauses: slices.Delete(slices.Clone(q.clauses), i, i+1)})
		}
	}
	return looser
}

// measureWords only frame a question when they follow "how".
var measureWords = []string{"many", "long", "big", "large", "high", "far"}

// incidental reports whether a clause, which has these tokens, is grammar rather than a topic.
func (q Query) incidental(i int, tokens []text.Token) bool {
	c := q.clauses[i]
	if c.quoted || len(tokens) != 1 {
		return false
	}
	return tokens[0].Is(text.Stop) ||
		i > 0 && strings.EqualFold(q.clauses[i-1].text, "how") && slices.Contains(measureWords, strings.ToLower(c.text))
}

// phrase is the terms of one clause, which must occur side by side.
type phrase []text.Term

// reading is a clause in one language.
type reading struct {
	text   string
	tokens []text.Token
}

// split reads the query in one language. Incidental words count only when there are no others.
func (q Query) split(language string) (wanted, excluded []reading) {
	var incidental []reading
	for i, c := range q.clauses {
		r := reading{c.text, text.Tokenize(c.text, language)}
		switch {
		case c.excluded:
			excluded = append(excluded, r)
		case q.incidental(i, r.tokens):
			incidental = append(incidental, r)
		default:
			wanted = append(wanted, r)
		}
	}
	if len(wanted) == 0 {
		return incidental, excluded
	}
	return wanted, excluded
}

func phrasesOf(readings []reading) []phrase {
	phrases := make([]phrase, len(readings))
	for i, r := range readings {
		for _, t := range r.tokens {
			phrases[i] = append(phrases[i], t.Term)
		}
	}
	return phrases
}
