package facts

import (
	"slices"
	"strings"

	"essence/internal/news"
	"essence/internal/text"
	"essence/summarizer/facts/claim"
)

// Answers reports whether a question or a search asks for a fact: "how many were injured in
// Valmora", "death toll", "acres burned". Whether the fact is of the right story is for the caller to know.
func Answers(question string, f news.Fact) bool {
	asked := claim.Asked(question)
	if slices.Contains(asked, f.Measure) {
		return true
	}
	if f.Measure != measureOf(f.Label) || f.Unit == "" {
		return false // a fixed measure
	}
	label, _, _ := strings.Cut(f.Label, " (")
	if slices.ContainsFunc(claim.Asked(label), func(topic string) bool { return slices.Contains(asked, topic) }) {
		return true
	}
	words := text.Tokenize(question, "en")
	return slices.ContainsFunc(text.Tokenize(label, "en"), func(t text.Token) bool {
		return !t.Is(text.Stop) && !strings.EqualFold(t.In(label), claim.People) && holds(words, t.Term)
	})
}
