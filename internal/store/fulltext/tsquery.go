package fulltext

import (
	"slices"
	"strings"
)

// TSQueries are a query's forms for Postgres, as tsquery literals. They hold only lexemes and
// operators, never the reader's text.
type TSQueries struct {
	Candidates string // the articles that may match, as the index alone can tell
	Exact      string // those that do, which takes their words' positions; empty for a query with no phrase
	AnyWord    string // for ts_rank, which weighs each word only when they are joined by "or"
	Together   string // the articles in which all the words stand side by side
}

// In encodes a query that is not Empty for articles in any of the languages, each with its own stems.
func (q Query) In(languages []string) TSQueries {
	var candidates, exact, anyWord, together []string
	for _, language := range languages {
		words := vocabularyOf(language)
		with, without := q.split(language)
		wanted, excluded := phrasesOf(with), phrasesOf(without)
		var loose, strict []string
		for _, p := range wanted {
			loose, strict = append(loose, words.join(p, "&")), append(strict, words.join(p, "<->"))
		}
		for _, p := range excluded {
			absent := "!(" + words.join(p, "<->") + ")"
			if strict = append(strict, absent); len(p) == 1 {
				loose = append(loose, absent)
			}
		}
		candidates, exact = append(candidates, strings.Join(loose, "&")), append(exact, strings.Join(strict, "&"))
		anyWord = append(anyWord, words.join(slices.Concat(wanted...), "|"))
		together = append(together, words.join(slices.Concat(wanted...), "<->"))
	}
	if slices.Equal(exact, candidates) {
		exact = nil
	}
	return TSQueries{
		Candidates: strings.Join(candidates, "|"), Exact: strings.Join(exact, "|"),
		AnyWord: strings.Join(anyWord, "|"), Together: strings.Join(together, "|"),
	}
}

func (v vocabulary) join(p phrase, operator string) string {
	var joined []byte
	for i, term := range p {
		if i > 0 {
			joined = append(joined, operator...)
		}
		joined = v.lexeme(term).appendTo(joined)
	}
	return string(joined)
}
