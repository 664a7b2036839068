package facts_test

import (
	"testing"

	"essence/internal/news"
	"essence/internal/text"
)

// Every story here is fictional.

func TestAFigureThatTheStoryHasMovedOnFromIsNotShown(t *testing.T) {
	const (
		stake   = "Senn Holdings bought a 39 percent stake in Valmora Gas."
		exports = "Valmora's exports rose to $640 million in June."
	)
	for _, c := range []struct {
		name, lead string
		hours      float64 // to the later article
		title      string
		want       string
	}{
		{"a later headline has no figure", stake, 96, "Senn Holdings names a new board", "Stake: 39%"},
		{"a later headline repeats it", stake, 96, "Senn Holdings completes 39% stake", "Stake: 39%"},
		{"a later headline has another", stake, 96, "Senn Holdings lifts stake to 50%", ""},
		{"the same month", exports, 48, "Exporters cheer a good month", "Exports: $640 million"},
		{"the next month", exports, 30 * 24, "Exporters cheer a good month", ""},
	} {
		later := text.Analyze(news.Article{
			ID: 3, Revision: 1, Outlet: news.Outlet{Site: "a.example"}, Language: "en", Published: hoursIn(c.hours),
			Title: c.title, Text: "The chairman spoke to reporters in Valmora.",
		})
		if got := findings(factsOf(append(story(report{"a", 0, c.lead}, report{"b", 1, c.lead}), later))); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
