package fulltext

import (
	"slices"
	"strings"
)

// TSQueries are a query's forms for Postgres, as tsquery literals. They hold only lexemes and
// operators, never the reader's text.
type TSQueries struct {
	Match    string // the articles that the query finds
	AnyWord  string // for ts_rank, which weighs each word only when they are joined by "or"
	Together string // the articles in which all the words stand side by side
}

// In encodes a query that is not Empty for articles in any of the languages, each with its own stems.
func (q Query) In(languages []string) TSQueries {
	var match, anyWord, together []string
	for _, language := range languages {
		words := vocabularyOf(language)
		wanted, excluded := q.phrases(language)
		var all []string
		for _, p := range wanted {
			all = append(all, words.join(p, "<->"))
		}
		for _, p := range excluded {
			all = append(all, "!("+words.join(p, "<->")+")")
		}
		match = append(match, strings.Join(all, "&"))
		anyWord = append(anyWord, words.join(slices.Concat(wanted...), "|"))
		together = append(together, words.join(slices.Concat(wanted...), "<->"))
	}
	return TSQueries{
		Match: strings.Join(match, "|"), AnyWord: strings.Join(anyWord, "|"), Together: strings.Join(together, "|"),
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
