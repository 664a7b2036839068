package summarizer_test

import (
	"strings"
	"testing"
	"time"

	"essence/internal/news"
	"essence/internal/text"
	"essence/summarizer"
)

// Every story in these tests is fiction.

var dawn = time.Date(2026, 4, 16, 6, 0, 0, 0, time.UTC)

// report is an article by an outlet, some hours after dawn.
func report(outlet string, hour int, title string, paragraphs ...string) news.Article {
	return news.Article{
		Outlet: news.Outlet{Site: outlet + ".example", Name: outlet}, Language: "en", Revision: 1,
		Published: dawn.Add(time.Duration(hour) * time.Hour), Title: title, Text: strings.Join(paragraphs, "\n\n"),
	}
}

// analyze numbers the articles that have no ID by their place, from 1.
func analyze(articles ...news.Article) []*text.Document {
	docs := make([]*text.Document, len(articles))
	for i, a := range articles {
		if a.ID == 0 {
			a.ID = news.ArticleID(i + 1)
		}
		docs[i] = text.Analyze(a)
	}
	text.MarkCopies(docs)
	return docs
}

func summarize(o summarizer.Options, articles ...news.Article) []news.Sentence {
	return summarizer.Read(analyze(articles...)).Summarize(o)
}

func joined(sentences []news.Sentence) string {
	lines := make([]string, len(sentences))
	for i, s := range sentences {
		lines[i] = s.Text
	}
	return strings.Join(lines, "\n")
}

func wantSaid(t *testing.T, sentences []news.Sentence, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(joined(sentences), phrase) {
			t.Errorf("the summary lacks %q:\n%s", phrase, joined(sentences))
		}
	}
}

func wantUnsaid(t *testing.T, sentences []news.Sentence, phrases ...string) {
	t.Helper()
	if len(sentences) == 0 {
		t.Error("the summary is empty")
	}
	for _, phrase := range phrases {
		if strings.Contains(joined(sentences), phrase) {
			t.Errorf("the summary has %q:\n%s", phrase, joined(sentences))
		}
	}
}

// background lengthens an article, so that what comes before it may be excerpted. No two outlets share five words of it in a row.
func background(outlet string) string {
	return strings.Repeat("Subscribe to "+outlet+" today. ", 36)
}

// flood is one morning's news from three outlets.
func flood() []news.Article {
	return []news.Article{
		report("wire", 0, "River Senn floods Valmora",
			"The River Senn burst its banks and flooded the old town of Valmora on Thursday after a week of rain.",
			"Mayor Ines Moreau opened emergency shelters in school halls across the eastern districts.",
			"Railway services to Lucerra were cancelled because mud covered the tracks.", background("wire")),
		report("lantern", 0, "Valmora old town flooded",
			"Valmora's old town was flooded on Thursday when the River Senn burst its banks.",
			"Curators at Valmora Museum carried medieval manuscripts upstairs overnight.",
			"Railway services to Lucerra were cancelled after mud covered tracks near Arden.", background("lantern")),
		report("beacon", 0, "Flood hits Valmora as Senn bursts banks",
			"Water from the River Senn flooded streets in the old town of Valmora early on Thursday, residents said.",
			"Insurers have sent assessors to inspect damaged shops and cellars.", background("beacon")),
	}
}

// arrest develops over four days, and ends in bail.
func arrest() []news.Article {
	return []news.Article{
		report("wire", 0, "Former governor Tomas Brandt arrested",
			"Former governor Tomas Brandt was arrested on Thursday over a harbour contract awarded to his cousin.",
			"Brandt is due to appear before a magistrate on Monday.", background("wire")),
		report("lantern", 3, "Brandt remanded in harbour case",
			"Former governor Tomas Brandt has been remanded in custody over a harbour contract.",
			"Detectives seized ledgers from a warehouse in Lucerra.", background("lantern")),
		report("beacon", 100, "Brandt granted bail",
			"A magistrate granted bail to former governor Tomas Brandt on Monday on medical grounds.",
			"Supporters cheered outside the courthouse in Valmora.", background("beacon")),
		report("post", 101, "Bail for former governor Brandt",
			"Former governor Tomas Brandt left court on bail on Monday after doctors described a heart condition.", background("post")),
	}
}
