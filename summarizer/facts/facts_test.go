package facts_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"essence/internal/news"
	"essence/internal/text"
	"essence/summarizer/facts"
)

// Every story here is fictional.

var start = time.Date(2026, time.April, 16, 12, 0, 0, 0, time.UTC)

// report is an article by an outlet, so many hours into the story.
type report struct {
	outlet string
	hours  float64
	text   string
}

func hoursIn(hours float64) time.Time { return start.Add(time.Duration(hours * float64(time.Hour))) }

func story(reports ...report) []*text.Document {
	docs := make([]*text.Document, len(reports))
	for i, r := range reports {
		docs[i] = text.Analyze(news.Article{
			ID: news.ArticleID(i + 1), Revision: 1, Outlet: news.Outlet{Name: r.outlet, Site: r.outlet + ".example"},
			Title: "The latest", Text: r.text, Language: "en", Published: hoursIn(r.hours),
		})
	}
	return docs
}

func factsOf(docs []*text.Document) []news.Fact { return facts.Read(docs).Facts(time.Time{}) }

// timeline describes a fact as "2 first, 3 revises".
func timeline(f news.Fact) string {
	var steps []string
	for _, r := range f.Reports {
		steps = append(steps, strings.TrimSpace(facts.Format(r.Value, f.Unit)+" "+string(r.Change)))
	}
	return strings.Join(steps, ", ")
}

func findings(all []news.Fact) string {
	var lines []string
	for _, f := range all {
		lines = append(lines, facts.Finding(f))
	}
	return strings.Join(lines, "; ")
}

func killed(n any) string { return fmt.Sprintf("A fire in Arden killed %v people.", n) }

func TestChanges(t *testing.T) {
	for _, c := range []struct {
		name              string
		reports           []report
		timeline, finding string
	}{
		{
			"a toll grows, and a late outlet lags",
			[]report{{"a", 0, killed(2)}, {"b", 1, "The death toll in the Arden fire rose to 3."}, {"c", 2, killed(2)}},
			"2 first, 3 revises, 2 stale", "Reported deaths rose from 2 to 3",
		},
		{
			"a figure that others do not follow",
			[]report{{"a", 0, killed(3)}, {"b", 1, killed(5)}, {"c", 2, killed(3)}, {"d", 3, killed(3)}},
			"3 first, 5 conflicts, 3 confirms, 3 confirms", "People killed: 3",
		},
		{
			"two outlets disagree",
			[]report{{"a", 0, killed(5)}, {"b", 1, killed(4)}},
			"5 first, 4 conflicts", "People killed: reports differ, 5 or 4",
		},
		{
			"a fall that others follow",
			[]report{{"a", 0, killed(7)}, {"b", 1, killed(4)}, {"c", 2, killed(4)}},
			"7 first, 4 revises, 4 confirms", "Reported deaths fell from 7 to 4",
		},
		{
			"an outlet lowers its own figure",
			[]report{{"a", 0, killed(7)}, {"a", 1, killed(6)}},
			"7 first, 6 revises", "Reported deaths fell from 7 to 6",
		},
		{
			"rounding is no change",
			[]report{{"a", 0, killed("nearly 600")}, {"b", 1, killed(599)}, {"c", 2, killed("more than 500")}},
			"about 600 first, 599 confirms, at least 500 confirms", "People killed: 599",
		},
		{
			"no word, then dozens, then a count",
			[]report{{"a", 0, "A fire broke out in Arden. There was no word on casualties."}, {"b", 1, killed("dozens of")}, {"c", 2, killed(41)}},
			"not yet known, dozens, 41 first", "People killed: 41",
		},
		{
			"the missing are found",
			[]report{{"a", 0, "Three people are missing after a ferry sank."}, {"b", 2, "Everyone has been accounted for after the ferry sank."}},
			"3 first, 0 revises", "The number missing fell from 3 to 0",
		},
		{
			"articles imported at one instant have no order",
			[]report{{"a", 0, killed(4)}, {"b", 0, killed(20)}, {"c", 0, killed(19)}, {"d", 0, killed(20)}, {"e", 0, killed(20)}, {"f", 0, "The death toll rose to 239."}},
			"20 first, 20 confirms, 20 confirms, 19 conflicts", "People killed: 20",
		},
		{
			"a sum is raised",
			[]report{{"a", 0, "Orvel made a $10 billion bid for Tessick."}, {"b", 200, "Orvel raised its bid for Tessick to $12 billion from $10 billion."}},
			"$10 billion first, $12 billion revises", "Bid rose from $10 billion to $12 billion",
		},
		{
			"a cause is found after another is ruled out",
			[]report{{"a", 0, "A fire hit Arden. Police ruled out arson."}, {"b", 5, "The fire in Arden was caused by lightning."}},
			"arson ruled out first, lightning revises", "The reported cause changed from “arson ruled out” to “lightning”",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			all := factsOf(story(c.reports...))
			if got := findings(all); got != c.finding {
				t.Fatalf("got %q, want %q", got, c.finding)
			}
			if got := timeline(all[0]); got != c.timeline {
				t.Errorf("got %q, want %q", got, c.timeline)
			}
		})
	}
}

func TestFalseChangesAndTriviaAreNotShown(t *testing.T) {
	for _, c := range []struct {
		name    string
		reports []report
		want    string
	}{
		{"fires weeks apart", []report{{"a", 0, killed(2)}, {"b", 400, killed(3)}}, ""},
		{"fires in two towns", []report{{"a", 0, killed(2)}, {"b", 1, "A fire in Lucerra killed 3 people."}}, ""},
		{"another town's fire among this one's", []report{{"a", 0, killed(2)}, {"b", 1, killed(2)}, {"c", 2, "A fire in Lucerra killed 3 people."}}, "People killed: 2"},
		{"the badly hurt are some of the hurt", []report{{"a", 0, "A blast injured 15 people."}, {"b", 1, "Seven people were seriously injured in a blast."}}, "People injured: 15"},
		{"a later batch of arrests", []report{{"a", 0, "Police arrested four men over the bombing."}, {"a", 5, "Police arrested two men over the bombing."}}, "People arrested: 4"},
		{"an aftershock", []report{{"a", 0, "A magnitude 6.3 quake struck."}, {"b", 1, "A 6.3-magnitude quake struck."}, {"a", 50, "A magnitude 5.5 quake struck."}}, "Magnitude: 6.3"},
		{"each month's own figure", []report{{"a", 0, "Exports were $630 million."}, {"b", 700, "Exports rose to $690 million."}}, ""},
		{"two people's sums", []report{{"a", 0, "Mora spoke. Mora raised $500,000."}, {"b", 1, "Verro spoke. Verro raised $420,000."}}, ""},
		{"one outlet's figure", []report{{"a", 0, "Orvel was fined $5 million."}}, ""},
		{"two outlets' figure", []report{{"a", 0, "Orvel was fined $5 million."}, {"b", 1, "A $5 million fine awaits Orvel."}}, "Fine: $5 million"},
		{"a figure in passing", []report{{"a", 0, aside + "Orvel was fined $5 million."}, {"b", 1, aside + "Orvel paid a $5 million fine."}}, ""},
		{"a label that says nothing", []report{{"a", 0, "The rate is 19%."}, {"b", 1, "It set a 19% rate."}}, ""},
		{"one arrest", []report{{"a", 0, "A banker was arrested."}, {"b", 1, "Police arrested a banker."}}, ""},
	} {
		if got := findings(factsOf(story(c.reports...))); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestCopiesCountOnce(t *testing.T) {
	docs := story(report{"a", 0, killed(5)}, report{"b", 1, killed(4)}, report{"c", 2, killed(4)}, report{"d", 3, killed(4)})
	docs[2].CopyOf, docs[3].CopyOf = 2, 2
	f := factsOf(docs)[0]
	if got, want := timeline(f), "5 first, 4 conflicts, 4 conflicts, 4 conflicts"; got != want || f.Reports[3].CopyOf != 2 {
		t.Errorf("got %q with a copy of %d, want %q with a copy of 2", got, f.Reports[3].CopyOf, want)
	}
}

func TestAnEditIsAReportAtItsOwnTime(t *testing.T) {
	docs := story(report{"a", 0, killed(2)}, report{"a", 0, killed(5)}, report{"b", 1, killed(2)})
	docs[1].ID, docs[1].Revision, docs[1].Edited = 1, 2, hoursIn(3)
	f := factsOf(docs)[0]
	if got, want := timeline(f), "2 first, 2 confirms, 5 revises"; got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
	if r := f.Reports[2]; !r.At.Equal(hoursIn(3)) || r.Revision != 2 || r.Quote != killed(5) {
		t.Errorf("the edit's report is %+v", r)
	}
}

func TestThePastIsJudgedWithoutHindsight(t *testing.T) {
	tracker := facts.Read(story(report{"a", 0, killed(7)}, report{"b", 1, killed(4)}, report{"c", 2, killed(4)}))
	const want = "7 first, 4 conflicts"
	stored := tracker.Facts(time.Time{})[0]
	past, _ := facts.AsOf(stored, hoursIn(1))
	for _, f := range []news.Fact{past, tracker.Facts(hoursIn(1))[0]} {
		if timeline(f) != want || !f.Disputed {
			t.Errorf("got %q, disputed %t; want %q, disputed", timeline(f), f.Disputed, want)
		}
	}
	if _, reported := facts.AsOf(stored, hoursIn(-1)); reported || stored.Reports[1].Change != news.Revises {
		t.Errorf("reported before its first report: %t; the stored fact is now %q", reported, timeline(stored))
	}
}

func TestOutdatedSentences(t *testing.T) {
	docs := story(report{"a", 0, "It was windy. " + killed(2)}, report{"b", 2, "The death toll in the Arden fire rose to 3 from 2."})
	tracker := facts.Read(docs)
	want := docs[0].Cite(docs[0].Sentences[1].Start, docs[0].Sentences[1].End)
	if got := tracker.Outdated(time.Time{}); !slices.Equal(got, []news.Citation{want}) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := tracker.Outdated(hoursIn(1)); len(got) > 0 {
		t.Errorf("outdated before the toll rose: %+v", got)
	}
}

func TestAtMostTenFactsWithDeathsFirst(t *testing.T) {
	var body []string
	for i, things := range strings.Fields("homes schools shops barns boats roads farms mills parks piers banks cafes") {
		body = append(body, fmt.Sprintf("The storm destroyed %d %s.", 100+i, things))
	}
	said := strings.Join(slices.Insert(body, 2, "It killed 9 people."), " ")
	all := factsOf(story(report{"a", 0, said}, report{"b", 1, said}))
	if len(all) != facts.Most || all[0].Measure != "killed" {
		t.Errorf("got %s", findings(all))
	}
}

func TestFormat(t *testing.T) {
	for _, c := range []struct {
		value      news.Value
		unit, want string
	}{
		{news.Value{Number: 1200, Bound: news.AtLeast}, "people", "at least 1,200"},
		{news.Value{Number: 55e6}, "EUR", "€55 million"},
		{news.Value{Number: 1234567}, "CHF", "CHF 1,234,567"},
		{news.Value{Number: 2e9, Upper: 3e9, Bound: news.Range}, "USD", "$2 billion to $3 billion"},
		{news.Value{Number: 9500, Bound: news.About}, "acres", "about 9,500 acres"},
		{news.Value{Number: 7}, "magnitude", "7.0"},
		{news.Value{Number: 4.8}, "%", "4.8%"},
	} {
		c.value.Bound = cmp.Or(c.value.Bound, news.Exact)
		if got := facts.Format(c.value, c.unit); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAnswers(t *testing.T) {
	injured := news.Fact{Measure: "injured", Label: "People injured", Unit: "people"}
	acres := news.Fact{Measure: "acres_burned", Label: "Acres burned", Unit: "acres"}
	for _, c := range []struct {
		question string
		fact     news.Fact
		want     bool
	}{
		{"how many were hurt in Valmora", injured, true},
		{"how many people died in Valmora", injured, false},
		{"how much land was scorched", acres, true},
		{"Pell Ridge acres", acres, true},
		{"Pell Ridge fire", acres, false},
	} {
		if got := facts.Answers(c.question, c.fact); got != c.want {
			t.Errorf("%q for %s: got %t", c.question, c.fact.Label, got)
		}
	}
}
