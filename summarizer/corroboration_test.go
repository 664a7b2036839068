package summarizer_test

import (
	"testing"

	"essence/internal/news"
)

// tollReports returns the first report and four other outlets' leads, each followed by its sentence from more, if there is one.
func tollReports(first news.Article, more ...string) []news.Article {
	articles := []news.Article{
		first,
		report("post", 0, "Toll for Senn bridge", "Councillors in Valmora approved a toll for the Senn bridge on Thursday."),
		report("beacon", 0, "Senn bridge toll approved", "A bridge toll over the Senn was approved by Valmora's council on Thursday."),
		report("lantern", 0, "Valmora backs bridge toll", "Valmora on Thursday approved its first toll, for the bridge across the Senn."),
		report("herald", 0, "Council votes for toll", "The Senn crossing will carry a bridge toll, the council of Valmora decided on Thursday."),
	}
	for i, sentence := range more {
		articles[1+i].Text += "\n\n" + sentence
	}
	return articles
}

func TestAmongManyOutletsABriefTakesOnlyWhatAnotherSays(t *testing.T) {
	const aside = "Grey herons nest beneath the arches and draw birdwatchers from distant provinces."
	articles := tollReports(report("wire", 0, "Valmora council approves Senn bridge toll", tollLead, aside))
	others := []news.Article{
		report("mirror", 0, "Bridge toll passes", "Motorists crossing the Senn face a toll after Thursday's vote in Valmora."),
		report("globe", 0, "Valmora to charge for bridge", "Thursday brought a narrow win for backers of a Senn bridge toll in Valmora."),
		report("courier", 0, "Toll vote in Valmora", "After months of argument, Valmora settled on a toll for its Senn bridge on Thursday."),
		report("star", 0, "Senn toll agreed", "The city of Valmora agreed on Thursday that its bridge on the Senn needs a toll."),
		report("echo", 0, "Yes to Senn bridge toll", "Valmora said yes on Thursday to tolling the Senn bridge, ending a long dispute."),
	}
	wantSaid(t, briefUnder(1, articles...), aside)
	wantUnsaid(t, briefUnder(1, append(articles, others...)...), aside)

	seconded := tollReports(articles[0], "Birdwatchers come for the herons that nest under its arches.")
	wantSaid(t, briefUnder(1, append(seconded, others...)...), "herons")
}

func TestAmongManyOutletsABriefOpensWithAReportsLead(t *testing.T) {
	for name, opening := range map[string]string{
		"an anecdote":    "Baker Ilse Varga crossed the Senn bridge in Valmora at dawn with warm loaves and a grudge.",
		"a bare surname": "Varga said on Thursday that the Senn bridge toll in Valmora threatened warm loaves.",
	} {
		t.Run(name, func(t *testing.T) {
			feature := report("wire", 0, "Baker Varga, warm loaves and the Senn bridge", opening)
			articles := tollReports(feature, "Shopkeeper Ilse Varga voted against.")
			wantSaid(t, briefUnder(1, articles[:4]...)[:1], "loaves")
			wantUnsaid(t, briefUnder(1, articles...)[:1], "loaves")
		})
	}
}

func TestAmongManyOutletsOneMayBeFirstWithTheNews(t *testing.T) {
	const lead = "Mayor Ines Moreau resigned on Friday amid fury about the Senn crossing."
	articles := tollReports(report("wire", 24, "Mayor Moreau resigns", lead))
	wantSaid(t, briefUnder(1, articles...)[:1], lead)
}
