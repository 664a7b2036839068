package facts_test

import (
	"fmt"
	"testing"
)

// Every story here is fictional.

const aside = "The council met. It sat late. The mayor spoke. "

func shot(n any) string { return fmt.Sprintf("A gunman killed %v people in Arden.", n) }

func TestASecondFigureNeedsEvidence(t *testing.T) {
	const fire = "A fire broke out in Arden. "
	for _, c := range []struct {
		name    string
		reports []report
		want    string
	}{
		{"the attacker is counted", []report{{"a", 0, shot(6)}, {"b", 1, shot(6)}, {"c", 2, shot(7)}}, "People killed: 6"},
		{
			"one more death is announced",
			[]report{{"a", 0, shot(6)}, {"c", 2, "The death toll in the Arden shooting rose to 7."}},
			"Reported deaths rose from 6 to 7",
		},
		{"an outlet counts one more", []report{{"a", 0, shot(6)}, {"a", 2, shot(7)}}, "Reported deaths rose from 6 to 7"},
		{"two tallies in no order", []report{{"a", 12, shot(4)}, {"b", 12, shot(7)}}, "People killed: 7"},
		{
			"some of the dead",
			[]report{{"a", 0, "A crash killed 10 tourists."}, {"a", 1, "A crash killed 12 people, including 10 tourists."}},
			"People killed: 12",
		},
		{
			"two events in one text",
			[]report{{"a", 0, killed(22)}, {"b", 1, killed(22)}, {"c", 2, "A blast killed 31 people. The Arden fire killed 22 people."}},
			"People killed: 22",
		},
		{
			"two towns in one story",
			[]report{{"a", 0, killed(22) + " Lucerra sent help."}, {"b", 1, killed(22)}, {"c", 2, "A fire in Lucerra killed 31 people. Arden burned too."}},
			"People killed: 22",
		},
		{
			"a far larger toll, not as the news",
			[]report{{"a", 0, killed(12)}, {"b", 1, killed(12)}, {"c", 2, fire + "The death toll of the war rose to 4,000."}},
			"People killed: 12",
		},
		{
			"a victim who is not counted out",
			[]report{{"a", 0, fire + "A man was taken to hospital."}, {"b", 1, "A fire in Arden injured three people."}},
			"People injured: 3",
		},
		{
			"a few people in passing",
			[]report{{"a", 0, "A fire in Arden injured three people."}, {"b", 1, fire + aside + "Five people were injured."}},
			"People injured: 3",
		},
		{
			"a round figure without its hedge",
			[]report{{"a", 0, killed("about 30")}, {"b", 1, killed(32)}, {"c", 2, killed(30)}, {"d", 3, killed(30)}},
			"People killed: 32",
		},
		{
			"two attacks added up",
			[]report{{"a", 0, "The weekend's two shootings killed 29 people."}, {"b", 30, "The death toll in the Arden shooting rose to 22."}, {"c", 31, shot(22)}},
			"People killed: 22",
		},
		{"a season's toll", []report{{"a", 0, "Floods killed 60 people."}, {"b", 1, "Floods have killed 200 people since March."}, {"c", 2, "Floods killed 60 people."}, {"d", 3, "Floods have killed 200 people since March."}}, "People killed: 200"},
		{"two floors in no order", []report{{"a", 0, killed("at least 100")}, {"b", 0, killed("at least 180")}}, "People killed: at least 180"},
		{
			"a part of a settled toll",
			[]report{{"a", 0, killed(113)}, {"b", 1, killed(113)}, {"c", 2, killed(113)}, {"d", 3, killed(113)}, {"a", 30, fire + "All 109 people inside were killed."}},
			"People killed: 113",
		},
		{
			"a place named in passing",
			[]report{{"a", 0, fire + "Nine people died, said a doctor in Lucerra."}, {"b", 1, killed(6)}},
			"People killed: reports differ, 9 or 6",
		},
		{"a floor that the toll has passed", []report{{"a", 0, killed(163)}, {"b", 1, killed("at least 41")}}, "People killed: 163"},
		{
			"fewer are missing days later",
			[]report{{"a", 0, "After the fire, 228 people are missing."}, {"b", 96, "The number of missing after the fire is 130."}},
			"The number missing fell from 228 to 130",
		},
		{
			"one party denies it, and another is named",
			[]report{{"a", 0, "A bombing hit Arden. Sovana denied responsibility."}, {"b", 1, "A bombing hit Arden. The Red Tern claimed responsibility."}, {"c", 2, "A bombing hit Arden. The Red Tern claimed responsibility."}},
			"Responsibility: claimed by Red Tern",
		},
		{"aid that is not the story's subject", []report{{"a", 0, "Mora spoke. He wants $5 million in aid."}, {"b", 1, "Mora sat. He got $5 million in aid."}}, ""},
		{"aid that is", []report{{"a", 0, "Mora wants $5 million in aid."}, {"b", 1, "Mora got $5 million in aid."}}, "Aid: $5 million"},
		{"a ratio of votes", []report{{"a", 0, "Voters rejected it by 2-1."}, {"b", 1, "It was rejected 2-1."}}, ""},
	} {
		if got := findings(factsOf(story(c.reports...))); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
