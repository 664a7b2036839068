// Package rouge scores a summary by the word sequences that it shares with summaries written by people.
//
// It follows ROUGE-1.5.5 (Lin 2004) run with "-n 2 -2 4 -u -m -a -l WORDS -f A": every text is cut to the
// word limit, stop words are kept, English is stemmed, and matches are pooled over the references.
package rouge

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Score is one metric's result. Each figure lies between 0 and 1.
type Score struct{ Recall, Precision, F float64 }

// Scores holds the three metrics that the DUC and TAC evaluations report.
type Scores struct {
	One Score // ROUGE-1: words
	Two Score // ROUGE-2: adjacent pairs of words
	SU4 Score // ROUGE-SU4: words, and pairs with up to four words between them
}

// Compare scores the first limit words of summary against the first limit words of each reference.
// A limit of zero cuts nothing. The language is an ISO 639 code.
func Compare(summary string, references []string, limit int, language string) Scores {
	got := words(summary, limit, language)
	wanted := make([][]string, len(references))
	for i, reference := range references {
		wanted[i] = words(reference, limit, language)
	}
	return Scores{
		One: overlap(got, wanted, unigrams),
		Two: overlap(got, wanted, bigrams),
		SU4: overlap(got, wanted, skipBigrams),
	}
}

// A unit is what a metric counts: a pair of words, or one word and "".
type unit [2]string

func unigrams(words []string) []unit {
	units := make([]unit, len(words))
	for i, word := range words {
		units[i] = unit{word}
	}
	return units
}

func bigrams(words []string) []unit { return pairs(words, 0) }

// skipBigrams leaves out the last word's unigram, as ROUGE-1.5.5 does.
func skipBigrams(words []string) []unit {
	return append(pairs(words, 4), unigrams(words[:max(0, len(words)-1)])...)
}

func pairs(words []string, skip int) []unit {
	var units []unit
	for i, first := range words {
		for _, second := range words[i+1 : min(len(words), i+2+skip)] {
			units = append(units, unit{first, second})
		}
	}
	return units
}

func overlap(summary []string, references [][]string, unitsOf func([]string) []unit) Score {
	got := unitsOf(summary)
	hits, wanted := 0, 0
	for _, reference := range references {
		unmatched := map[unit]int{}
		for _, u := range unitsOf(reference) {
			unmatched[u]++
			wanted++
		}
		for _, u := range got {
			if unmatched[u] > 0 {
				unmatched[u]--
				hits++
			}
		}
	}
	if hits == 0 {
		return Score{}
	}
	recall, precision := float64(hits)/float64(wanted), float64(hits)/float64(len(got)*len(references))
	return Score{Recall: recall, Precision: precision, F: 2 * recall * precision / (recall + precision)}
}

func words(text string, limit int, language string) []string {
	if fields := strings.Fields(text); limit > 0 && len(fields) > limit {
		text = strings.Join(fields[:limit], " ")
	}
	if language != "en" {
		return strings.FieldsFunc(cases.Fold().String(norm.NFC.String(text)), func(r rune) bool {
			return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Number)
		})
	}
	found := strings.FieldsFunc(text, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.In(r, unicode.Letter, unicode.Digit)
	})
	for i, word := range found {
		found[i] = stem(strings.ToLower(word))
	}
	return found
}
