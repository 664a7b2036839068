package crawler

import (
	"slices"
	"strings"

	"essence/crawler/extract"
	"essence/internal/news"
	"essence/internal/text"
)

const (
	// maxWallBytes is longer than consent notices and subscription offers are, and shorter than most articles.
	maxWallBytes = 2000
	// minTeaserTerms is how many words an entry needs before a page that shares none of them is surely something else.
	minTeaserTerms   = 10
	minHeadlineTerms = 4
)

// Related reports whether a body has at least a third of a headline's words, stop words aside.
func Related(headline, body string) bool {
	shared, all := sharedTerms(headline, body)
	return shared > 0 && 3*shared >= all
}

// isOffTopic recognizes a wall in any language: a short page with next to none of the entry's words.
func isOffTopic(entry news.Entry, page extract.Page) bool {
	if len(page.Text) > maxWallBytes || entry.Text != "" && strings.Contains(page.Text, entry.Text[:min(len(entry.Text), 40)]) {
		return false
	}
	if entry.Text == "" { // a headline says less, so the page's own must differ too
		shared, all := sharedTerms(entry.Title, page.Title+"\n\n"+page.Text)
		return all >= minHeadlineTerms && shared == 0
	}
	shared, all := sharedTerms(entry.Title+"\n\n"+entry.Text, page.Text)
	return all >= minTeaserTerms && shared*minTeaserTerms < all && !Related(entry.Title, page.Text)
}

// isStray reports whether a redirect ended on a page that is not the entry's: a home page, a section, or another article.
func isStray(entry news.Entry, page extract.Page, final string) bool {
	asked, _ := Key(unwrap(entry.URL))
	if reached, _ := Key(final); reached == asked {
		return false
	}
	return isHomePage(final) || page.Kind == news.Index && !Related(entry.Title, page.Title) ||
		entry.Title != "" && !Related(ownTitle(entry), page.Title+"\n\n"+page.Text)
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
