package crawler

import (
	"slices"

	"essence/internal/news"
	"essence/internal/text"
)

// SameReport reports whether two texts from one outlet, at different addresses, are versions of one
// report. Sharing a template is not enough: the forecasts for two towns differ in little but their names.
func SameReport(a, b news.Article) bool {
	if a.Text == "" || b.Text == "" || !headlinesAgree(a, b) {
		return false
	}
	first, second := text.Analyze(a), text.Analyze(b)
	if namesAnother(first, second) && namesAnother(second, first) {
		return false
	}
	return mostlySame(first, second)
}

// headlinesAgree is the cheap test. One text under two distant headlines may be a wall, so it must bear on one of them.
func headlinesAgree(a, b news.Article) bool {
	const opening = 60 // bytes
	if a.Title == b.Title || a.Title == "" || b.Title == "" || areClose(a.Title, b.Title) {
		return true
	}
	shared, _ := sharedTerms(a.Title, b.Title)
	opensAlike := a.Text[:min(len(a.Text), opening)] == b.Text[:min(len(b.Text), opening)]
	return (shared > 0 || opensAlike) && (Related(a.Title, a.Text) || Related(b.Title, b.Text))
}

func areClose(a, b string) bool { return Related(a, b) || Related(b, a) }

// mostlySame wants most pairs of neighbouring words in the shorter text to be in the longer. A news flash may
// grow to any length, but then its headline must stay close, or it could be one item of a round-up.
func mostlySame(a, b *text.Document) bool {
	const mostGrowth = 4
	first, second := wordPairs(a), wordPairs(b)
	shorter, longer := min(len(first), len(second)), max(len(first), len(second))
	if longer > mostGrowth*shorter && !areClose(a.Title, b.Title) {
		return false
	}
	return shorter > 0 && 10*inBoth(first, second) >= 6*shorter
}

func wordPairs(d *text.Document) []text.Term {
	var pairs []text.Term
	for i := 1; i < len(d.Tokens); i++ {
		pairs = append(pairs, d.Tokens[i-1].Term*31+d.Tokens[i].Term)
	}
	return asSet(pairs)
}

// namesAnother reports whether a's headline has a name that b never mentions. Headlines
// may capitalize anything, so a name is a word that a's text capitalizes in mid-sentence.
func namesAnother(a, b *text.Document) bool {
	return slices.ContainsFunc(a.TitleTokens, func(word text.Token) bool {
		same := func(t text.Token) bool { return t.Term == word.Term }
		asName := func(t text.Token) bool { return same(t) && t.Is(text.Capital) && !t.Is(text.Opening) }
		return slices.ContainsFunc(a.Tokens, asName) && !slices.ContainsFunc(b.TitleTokens, same) && !slices.ContainsFunc(b.Tokens, same)
	})
}
