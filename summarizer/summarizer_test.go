package summarizer_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"essence/internal/news"
	"essence/summarizer"
)

func TestASummaryOpensWithTheNewsAndTellsItOnce(t *testing.T) {
	got := summarize(summarizer.Options{}, flood()...)
	wantSaid(t, got[:1], "River Senn", "flooded")
	for _, point := range []string{"flooded", "Railway services"} {
		if n := strings.Count(joined(got), point); n != 1 {
			t.Errorf("%q is said %d times:\n%s", point, n, joined(got))
		}
	}
}

func TestASentenceListsTheIndependentOutletsThatAgree(t *testing.T) {
	articles := flood()
	reprint := articles[0]
	reprint.Outlet, reprint.Published = news.Outlet{Site: "echo.example", Name: "echo"}, dawn.Add(time.Hour)
	got := summarize(summarizer.Options{}, append(articles, reprint)...)
	at := slices.IndexFunc(got, func(s news.Sentence) bool { return strings.HasPrefix(s.Text, "Railway") })
	if at < 0 || len(got[at].AlsoIn) != 1 || got[at].AlsoIn[0] == got[at].Source || got[at].AlsoIn[0] == "echo" {
		t.Errorf("want the railway sentence credited to one other outlet, and not the reprint: %+v", got)
	}
}

func TestKindsOfSummary(t *testing.T) {
	t.Run("query", func(t *testing.T) {
		wantSaid(t, summarize(summarizer.Options{Query: "museum manuscripts", Words: 30}, flood()...), "manuscripts")
	})
	t.Run("share", func(t *testing.T) {
		short, long := summarize(summarizer.Options{Share: 0.05}, flood()...), summarize(summarizer.Options{Share: 0.5}, flood()...)
		if len(short) == 0 || len(short) >= len(long) {
			t.Errorf("5%% gave %d sentences and 50%% gave %d", len(short), len(long))
		}
	})
	t.Run("as of", func(t *testing.T) {
		got := summarize(summarizer.Options{AsOf: dawn.Add(4 * time.Hour)}, arrest()...)
		wantSaid(t, got, "harbour contract")
		wantUnsaid(t, got, "bail")
	})
	t.Run("since a time", func(t *testing.T) {
		got := summarize(summarizer.Options{Since: dawn.Add(4 * time.Hour)}, arrest()...)
		wantSaid(t, got, "bail")
		wantUnsaid(t, got, "ledgers")
	})
	t.Run("since some articles", func(t *testing.T) {
		got := summarize(summarizer.Options{Previous: analyze(flood()[0])}, flood()...)
		wantSaid(t, got, "manuscripts")
		wantUnsaid(t, got, "shelters")
		if got := summarize(summarizer.Options{Previous: analyze(flood()...)}, flood()...); len(got) > 0 {
			t.Errorf("a reader who knows everything is told:\n%s", joined(got))
		}
	})
	t.Run("subset", func(t *testing.T) {
		got := summarize(summarizer.Options{Only: []news.ArticleID{3}}, flood()...)
		wantSaid(t, got, "Insurers")
		wantUnsaid(t, got, "Railway")
	})
}

func TestADevelopingStoryLeadsWithItsLatestNews(t *testing.T) {
	got := summarize(summarizer.Options{}, arrest()...)
	wantSaid(t, got[:1], "bail")
	wantUnsaid(t, got, "is due to appear", "remanded")
}

func TestAReplacedFigureGivesWay(t *testing.T) {
	got := summarize(summarizer.Options{},
		report("wire", 0, "Two killed in Arden bus crash", "Two people were killed when a bus overturned near Arden on Thursday, police said."),
		report("post", 1, "Bus crash kills two", "A school bus left the road outside Arden on Thursday, killing two people."),
		report("lantern", 5, "Arden crash toll rises to five", "The death toll from the Arden bus crash has risen to five, police said."),
	)
	wantSaid(t, got, "five")
	wantUnsaid(t, got, "Two people", "two people")
}

func TestACorrectionOutranksItsUncorrectedCopy(t *testing.T) {
	first := flood()[0]
	first.ID = 1
	reprint, corrected := first, first
	reprint.ID, reprint.Outlet, reprint.Published = 2, news.Outlet{Site: "echo.example"}, dawn.Add(2*time.Hour)
	corrected.Revision, corrected.Edited = 2, dawn.Add(time.Hour)
	corrected.Text = strings.Replace(first.Text, "eastern", "western", 1)
	got := summarize(summarizer.Options{}, first, corrected, reprint)
	wantSaid(t, got, "western")
	wantUnsaid(t, got, "eastern")
}

func TestCommentaryIsQuotedOnlyWhenThereIsNoReporting(t *testing.T) {
	const claim = "The flood in the old town of Valmora exposes decades of shameful neglect."
	marked := report("voice", 1, "Valmora flood shames us", claim)
	marked.Kind = news.Opinion
	unmarked := report("voice", 1, "Valmora flood shames us", claim,
		"I have walked beside that river for forty years.", "Why was the wall never mended?", "The council must resign before the summer is out.")
	for _, column := range []news.Article{marked, unmarked} {
		wantUnsaid(t, summarize(summarizer.Options{Words: 500}, flood()[2], column), "neglect")
		wantSaid(t, summarize(summarizer.Options{}, column), "neglect")
	}
}

func TestThinStories(t *testing.T) {
	for _, method := range summarizer.Methods() {
		o := summarizer.Options{Method: method}
		if got := append(summarize(o), summarize(o, report("wire", 0, ""))...); len(got) > 0 {
			t.Errorf("%s: an empty story gives %q", method, joined(got))
		}
		headlines := summarize(o, report("a", 0, "Senn floods Valmora"), report("b", 0, "Valmora under water as Senn floods"), report("c", 0, "Trains halted"))
		if len(headlines) != 1 || !headlines[0].Title {
			t.Errorf("%s: want one headline, got %+v", method, headlines)
		}
		wantSaid(t, headlines, "Valmora")
		wantSaid(t, summarize(o, flood()[0]), "burst its banks")
	}
}

func TestOtherLanguages(t *testing.T) {
	for language, sentence := range map[string]string{
		"ar": "غمرت مياه النهر شوارع المدينة القديمة بعد أسبوع من الأمطار.",
		"cs": "Řeka se po týdnu dešťů vylila z břehů a zaplavila staré město.",
		"el": "Το ποτάμι ξεχείλισε και πλημμύρισε την παλιά πόλη την Πέμπτη.",
		"fr": "La rivière a inondé la vieille ville après une semaine de pluie.",
		"he": "הנהר עלה על גדותיו והציף את העיר העתיקה אחרי שבוע של גשם.",
		"hi": "एक हफ़्ते की बारिश के बाद नदी का पानी पुराने शहर में भर गया।",
		"ja": "一週間続いた雨で川があふれ、旧市街の通りが水につかった。",
		"sw": "Mto ulifurika na kuingia mji wa kale baada ya wiki ya mvua.",
	} {
		a, b := report("a", 0, "Valmora", sentence), report("b", 1, "Valmora", sentence)
		a.Language, b.Language = language, language
		if got := joined(summarize(summarizer.Options{}, a, b)); got != sentence {
			t.Errorf("%s: got %q, want the sentence once", language, got)
		}
	}
}

func TestFocusPicksTheSentencesThatAnswer(t *testing.T) {
	stored := summarize(summarizer.Options{}, flood()...)
	got := summarizer.Focus("railway", "en", stored, 40)
	wantSaid(t, got, "Railway services")
	wantUnsaid(t, got, "manuscripts")
}

func TestParseMethod(t *testing.T) {
	if m, err := summarizer.ParseMethod(" LexRank "); m != summarizer.LexRank || err != nil {
		t.Errorf("got %q, %v", m, err)
	}
	if _, err := summarizer.ParseMethod("magic"); err == nil || !strings.Contains(err.Error(), "sumbasic") {
		t.Errorf("want an error that lists the methods, got %v", err)
	}
}
