package crawler

import (
	"slices"
	"strings"

	"essence/internal/news"
	"essence/internal/text"
)

const (
	// maxWallBytes is longer than consent notices and subscription offers are, and shorter than most articles.
	maxWallBytes = 2000
	// minTeaserTerms is how many words an entry needs before a page that shares none of them is surely something else.
	minTeaserTerms = 10
)

// Related reports whether a body has at least a third of a headline's words, stop words aside.
func Related(headline, body string) bool {
	shared, all := sharedTerms(headline, body)
	return shared > 0 && 3*shared >= all
}

// isOffTopic recognizes a wall in any language: a short page with next to none of the entry's words.
func isOffTopic(entry news.Entry, body string) bool {
	if len(body) > maxWallBytes || entry.Text == "" || strings.Contains(body, entry.Text[:min(len(entry.Text), 40)]) {
		return false
	}
	shared, all := sharedTerms(entry.Title+"\n\n"+entry.Text, body)
	return all >= minTeaserTerms && shared*minTeaserTerms < all && !Related(entry.Title, body)
}

// sharedTerms counts the distinct content words of a, and those of them that b has too.
func sharedTerms(a, b string) (shared, all int) {
	language := text.DetectLanguage(a + "\n\n" + b)
	own := contentTerms(text.Tokenize(a, language))
	return inBoth(own, contentTerms(text.Tokenize(b, language))), len(own)
}

// contentTerms returns the set of the tokens' terms, stop words aside.
func contentTerms(tokens []text.Token) []text.Term {
	var found []text.Term
	for _, token := range tokens {
		if !token.Is(text.Stop) {
			found = append(found, token.Term)
		}
	}
	return asSet(found)
}

// MostlySame reports whether two texts are versions of one: most pairs of neighbouring words in the
// shorter are in the longer, which is at most four times its length, as a report may grow.
func MostlySame(a, b string) bool {
	if a == b {
		return a != ""
	}
	language := text.DetectLanguage(a)
	pairs := func(s string) []text.Term {
		tokens := text.Tokenize(s, language)
		var found []text.Term
		for i := 1; i < len(tokens); i++ {
			found = append(found, tokens[i-1].Term*31+tokens[i].Term)
		}
		return asSet(found)
	}
	first, second := pairs(a), pairs(b)
	shorter, longer := min(len(first), len(second)), max(len(first), len(second))
	return shorter > 0 && longer <= 4*shorter && 10*inBoth(first, second) >= 6*shorter
}

func asSet(terms []text.Term) []text.Term {
	slices.Sort(terms)
	return slices.Compact(terms)
}

func inBoth(a, b []text.Term) int {
	n := 0
	for _, term := range a {
		if _, found := slices.BinarySearch(b, term); found {
			n++
		}
	}
	return n
}
