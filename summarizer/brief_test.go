package summarizer_test

import (
	"testing"

	"essence/internal/news"
	"essence/internal/text"
	"essence/summarizer"
)

// briefUnder summarizes articles as the site would under the headline of one of them, numbered from 1.
func briefUnder(headlined news.ArticleID, articles ...news.Article) []news.Sentence {
	headline := func(current []*text.Document) news.Headline {
		return news.Headline{Citation: current[headlined-1].CiteTitle()}
	}
	return summarizer.Read(analyze(articles...)).Under(headline).Summarize(summarizer.Options{Brief: true})
}

const tollLead = "The Valmora council approved a toll on the Senn bridge on Thursday after a long debate."

func tollVote(hour int) news.Article {
	return report("wire", hour, "Valmora council approves Senn bridge toll", tollLead, "Drivers will pay two euros for each crossing of the Senn.")
}

func TestABriefOpensUnderItsHeadlineAndAddsTheLatestLead(t *testing.T) {
	got := briefUnder(2,
		report("lantern", 0, "Senn bridge toll in doubt", "A toll on the Senn bridge was in doubt on Wednesday as the Valmora council argued over it."),
		tollVote(24),
		report("post", 34, "Hauliers plan blockade over Senn bridge toll",
			"Hauliers and taxi firms threatened a weekend blockade of the docks in protest at the Senn bridge toll in Valmora."),
	)
	if len(got) < 2 || got[0].Text != tollLead {
		t.Fatalf("want the vote and then the protest, got:\n%s", joined(got))
	}
	wantSaid(t, got[1:2], "blockade")
	wantUnsaid(t, got, "in doubt")
}

func TestWhatABriefTakesFromAnotherArticle(t *testing.T) {
	const lead = "Councillors in Valmora voted on Thursday to put a toll on the Senn bridge."
	for name, c := range map[string]struct {
		hour     int
		sentence string
		taken    bool
	}{
		"a new point":            {24, "Mayor Ines Moreau said income from the bridge would mend flood walls in eastern districts.", true},
		"the verb again":         {24, "Members approved the charge for motorists with little enthusiasm, a Valmora clerk said.", false},
		"the figure again":       {24, "Two euros is what a trip over the bridge costs motorists, a Valmora clerk said.", false},
		"another year's event":   {24, "Last year's storm closed the bridge to lorries and buses for nine weeks, engineers said.", false},
		"an unattributed view":   {24, "Valmora has rarely seen a shabbier piece of municipal greed and cowardice.", false},
		"a stance":               {24, "Sadly, 900 commuters in Valmora are to be milked by a grasping town hall.", false},
		"a list item":            {24, "Exempt Vehicles: ambulances and school buses cross the bridge free, a clerk said.", false},
		"an earlier expectation": {10, "Mayor Ines Moreau said a ballot on the bridge could fail without rural members.", false},
		"another week's article": {-200, "Mayor Ines Moreau said income from the bridge paid for flood walls in eastern districts.", false},
	} {
		got := briefUnder(1, tollVote(24), report("post", c.hour, "Toll for Senn bridge in Valmora", lead, c.sentence))
		t.Run(name, func(t *testing.T) {
			wantUnsaid(t, got, lead)
			if c.taken {
				wantSaid(t, got, c.sentence)
			} else {
				wantUnsaid(t, got, c.sentence)
			}
		})
	}
}

func TestABriefPrefersAReportToAnUnmarkedEssay(t *testing.T) {
	paragraphs := []string{"The toll on the Senn bridge in Valmora is a monument to municipal greed."}
	for range 60 {
		paragraphs = append(paragraphs, "A river once belonged to everyone who lived along its banks.")
	}
	got := briefUnder(2, tollVote(0), report("voice", 1, "The Senn bridge toll shames Valmora", paragraphs...))
	wantSaid(t, got, tollLead)
	wantUnsaid(t, got, "greed")
}

func TestABriefKeepsAShortTally(t *testing.T) {
	wantSaid(t, briefUnder(1,
		report("wire", 0, "Bus overturns near Arden", "A school bus overturned on the coast road near Arden on Thursday. Three people were killed."),
		report("post", 0, "Arden bus crash", "A bus left the coast road outside Arden on Thursday, police said."),
	), "Three people were killed.")
}

func TestABriefDoesNotOpenWithAPlanThatWasCalledOff(t *testing.T) {
	got := briefUnder(1,
		report("wire", 0, "Valmora dockers to strike", "The Valmora dockers' union will hold a harbour strike over night shifts."),
		report("post", 15, "Valmora dockers call off strike", "The Valmora dockers' union has called off its harbour strike over night shifts."),
	)
	wantSaid(t, got, "called off")
	wantUnsaid(t, got, "will hold")
}

func TestABriefSkipsTheWritersSecondGoAtTheLead(t *testing.T) {
	got := briefUnder(1,
		report("wire", 0, "Valmora council approves Senn bridge toll", tollLead,
			"Members meeting in the old corn exchange approved the toll shortly before dusk, a clerk said."),
		report("post", 0, "Toll for Senn bridge in Valmora", "Councillors in Valmora voted on Thursday to put a toll on the Senn bridge."),
	)
	wantUnsaid(t, got, "corn exchange")
}

func TestABriefOfAFollowUpSaysWhatHappened(t *testing.T) {
	got := briefUnder(3,
		report("wire", 0, "Coach kills 11 pilgrims as driver loses control", "A coach crash on the Arden coast road killed 11 pilgrims on Thursday."),
		report("wire", 2, "Arden coast road shut after coach crash", "Police shut the Arden coast road after a coach crash."),
		report("wire", 12, "Fund to pay families of Arden coach crash victims",
			"The Valmora relief fund has granted compensation to families bereaved by the coach crash on the Arden coast road."),
	)
	wantSaid(t, got[:1], "compensation")
	wantSaid(t, got, "killed 11 pilgrims")
}

func TestABriefPrefersAReportToAPieceThatAsks(t *testing.T) {
	const view = "Tolls on the Senn bridge in Valmora have always fallen hardest on the poorest drivers."
	wantSaid(t, briefUnder(2, tollVote(0), report("post", 1, "Senn bridge toll hits drivers", view)), view)
	wantUnsaid(t, briefUnder(2, tollVote(0), report("post", 1, "Who pays the Senn bridge toll?", view)), view)
}
