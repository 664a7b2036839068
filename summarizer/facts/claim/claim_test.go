package claim_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"essence/internal/news"
	"essence/internal/text"
	"essence/summarizer/facts/claim"
)

// Every sentence here is fictional.

var published = time.Date(2026, time.April, 16, 12, 0, 0, 0, time.UTC)

func read(title, body string) claim.Reading {
	var r claim.Reader
	return r.Read(text.Analyze(news.Article{Title: title, Text: body, Language: "en", Published: published}))
}

// totals describes the named claims that give a total, as "killed at_least 3" or "Fine 5000000 USD".
func totals(r claim.Reading) string {
	var all []string
	for _, c := range r.Claims {
		name, unit := cmp.Or(c.Measure, c.Label), c.Unit
		if c.Role != claim.Total || name == "" {
			continue
		}
		if c.Measure != "" {
			unit = ""
		}
		all = append(all, strings.Join(strings.Fields(name+" "+describe(c.Value)+" "+unit), " "))
	}
	return strings.Join(all, "; ")
}

func describe(v news.Value) string {
	number := strconv.FormatFloat(v.Number, 'f', -1, 64)
	switch {
	case v.Bound == news.Unknown:
		return "unknown"
	case v.Words != "":
		return v.Words
	case v.Bound == news.Range:
		return fmt.Sprintf("%s-%g", number, v.Upper)
	case v.Bound == news.Exact:
		return number
	}
	return string(v.Bound) + " " + number
}

type example struct{ text, want string }

func check(t *testing.T, opening string, examples []example) {
	t.Helper()
	for _, e := range examples {
		if got := totals(read("", opening+e.text)); got != e.want {
			t.Errorf("%s\n got %q\nwant %q", e.text, got, e.want)
		}
	}
}

func TestNumbers(t *testing.T) {
	check(t, "", []example{
		{"The blast killed two hundred and forty-one people.", "killed 241"},
		{"At least 1,200 people were hurt.", "injured at_least 1200"},
		{"Nearly two dozen people were arrested.", "arrested about 24"},
		{"Up to 40 people are missing.", "missing at_most 40"},
		{"Between 20 and 30 people were injured.", "injured 20-30"},
		{"Some 20-30 people were injured.", "injured 20-30"},
		{"Dozens of people were wounded.", "injured dozens"},
		{"About 2 lakh people were evacuated.", "evacuated about 200000"},
		{"Rs 5 crore was stolen.", "Amount stolen 50000000 rupees"},
		{"Orvel took a €1.2bn restructuring charge.", "Restructuring charge 1200000000 EUR"},
		{"The court fined the firm US$5m.", "Fine 5000000 USD"},
		{"Winds of 150 kilometres an hour hit the coast.", "Wind speed 150 km/h"},
	})
}

func TestCasualties(t *testing.T) {
	check(t, "", []example{
		{"A fire killed 12 people and left dozens missing.", "killed 12; missing dozens"},
		{"The death toll rose to three, and the number of injured climbed to 60.", "killed 3; injured 60"},
		{"Officials confirmed 12 deaths and 40 injuries.", "killed 12; injured 40"},
		{"The quake claimed 30 lives.", "killed 30"},
		{"Sixty people were taken to hospital.", "injured 60"},
		{"The fire forced 800 residents to evacuate.", "evacuated 800"},
		{"Some 900 people have been ordered to evacuate.", "evacuated about 900"},
		{"Rescuers are searching for 12 missing people.", "missing 12"},
		{"The driver was arrested.", "arrested 1"},
		{"Gunmen shot dead Ilan Verro of Arden.", "killed 1"},
		{"A mob beat a trader to death.", "killed 1"},
		{"Three guards were killed and as many injured.", "killed 3; injured 3"},
		{"Two died, and another 20 were hurt.", "killed 2; injured 20"},
		{"Rebels abducted two guards and killed them.", "killed 2"},
		{"Everyone has been accounted for.", "missing 0"},
		{"Not everyone has been accounted for.", ""},
		{"No one was killed.", "killed 0"},
		{"There was no word yet on casualties.", "killed unknown"},
	})
}

func TestPartsAddUpOnlyWhenTheyAreDistinct(t *testing.T) {
	check(t, "", []example{
		{"Ten tourists and two pilots were killed.", "killed 12"},
		{"The crash killed the pilot and two lawyers.", "killed 3"},
		{"Five men suspected to be involved in the assault of a guard, along with two others, were arrested.", "arrested 7"},
		{"Eight people were hurt, three critically.", "injured 8"},
		{"Fifteen people, including three children, were hurt.", "injured 15"},
		{"Two officers, a sergeant and a constable, were injured.", "injured 2"},
		{"Five people died. Two of them died in hospital.", "killed 5"},
		{"Rebels held nine villagers and killed three of them.", "killed 3"},
	})
}

func TestFiguresThatAreNotTheEvents(t *testing.T) {
	check(t, "", []example{
		{"The toll rose to 45, up from 30.", "killed 45"},
		{"The death toll, earlier put at 50, is 42.", "killed 42"},
		{"Officials warned that the death toll could reach 100.", ""},
		{"Another 146 people died.", ""},
		{"In 1994, 118 people were killed in a collision.", ""},
		{"Last year's fire burned 61,000 acres.", ""},
		{"Shootings in 2026 have killed 41 people.", ""},
		{"Police tried to arrest a suspect.", ""},
		{"Were 40 people killed?", ""},
		{"Inflation will fall to 2%.", ""},
		{"The goal is a budget of $36 billion.", ""},
	})
	check(t, "A plane crashed near Arden. Crews are searching. Rain is falling. ", []example{
		{"On Friday a ferry sank with 400 people missing.", ""},
		{"Turbulence has injured 207 people since 2009.", ""},
		{"The crash killed 9 people, the most since 2009.", "killed 9"},
	})
}

func TestNumbersThatCountNoPeople(t *testing.T) {
	check(t, "", []example{
		{"The driver, 42, was arrested.", "arrested 1"},
		{"A 30-year-old woman was killed.", "killed 1"},
		{"His guns were seized after a 2017 arrest.", ""},
		{"The flood killed 300 cattle.", ""},
		{"Customs detained 1,000 EVs.", ""},
		{"Five in six people killed were civilians.", ""},
		{"The Corvin 737 was missing.", ""},
		{"A court sentenced two men to death.", "Men sentenced 2 people"},
	})
}

func TestOpenMeasures(t *testing.T) {
	check(t, "", []example{
		{"The wildfire grew to 4,500 acres and is 20% contained.", "Acres burned 4500 acres; Containment 20 %"},
		{"The tanker leaked 10,000 tons of oil.", "Tons of oil spilled 10000 tons"},
		{"Orvel will lay off about 1,200 employees.", "Jobs to be cut about 1200 jobs"},
		{"Some 3,000 homes were without power.", "Homes without power about 3000 homes"},
		{"The bus was carrying 52 passengers.", "People on board 52 people"},
		{"A magnitude 6.4 earthquake struck.", "Magnitude 6.4 magnitude"},
		{"The senate voted 72-25.", "Votes on the winning side 72 votes"},
		{"The bill passed with a majority of 150 votes.", "Majority in the vote 150 votes"},
		{"The number of homes destroyed rose to 40.", "Homes destroyed 40 homes"},
		{"Customs found gold coins worth $2 million.", "Value of the gold coins 2000000 USD"},
		{"It found that 83% of the passengers were students.", "Share of the passengers that were students 83 %"},
		{"Mora won 54.2% of the vote.", "Share of the vote 54.2 %"},
		{"Insurers put the damage to the tower at €40 million.", "Damage 40000000 EUR"},
		{"The tariff on steel exports was cut to 20%.", "Tariff 20 %"},
		{"The cost of the bridge is $90 million.", "Cost of the bridge 90000000 USD"},
		{"Orvel raised its offer to $82 a share.", "Bid per share 82 USD"},
		{"Orvel bought Tessick for $334 million.", "Value of the deal 334000000 USD"},
		{"Shares fell 12%.", "Fall in shares 12 %"},
		{"He was sentenced to 27 years in prison.", "Prison sentence 27 years"},
		{"Forty lighthouses were repainted.", "Lighthouses repainted 40 lighthouses"},
		{"It plans a 50 MW wind farm.", ""},
	})
}

func TestWordedFacts(t *testing.T) {
	check(t, "A plane crashed near Arden. It was dark. ", []example{
		{"The plane was flying from Lucerra to Sovana.", "origin Lucerra; destination Sovana"},
		{"The plane was bound for the port of Sovana.", "destination Sovana"},
		{"A ship sailing from Lucerra saw it.", ""},
		{"The crash was probably an accident.", "cause probably an accident"},
		{"The crash may have been caused by engine failure.", "cause possibly engine failure"},
		{"Police ruled out terrorism.", "cause terrorism ruled out"},
		{"Police have not ruled out terrorism.", ""},
		{"The cause is not yet known.", "cause unknown"},
	})
	check(t, "A bomb exploded in Arden. ", []example{
		{"The Veldan Front claimed responsibility.", "responsibility claimed by Veldan Front"},
		{"The Veldan Front denied involvement.", "responsibility Veldan Front denies it"},
		{"Officials blamed the attack on Veldan rebels.", "responsibility blamed on Veldan rebels"},
		{"No group has claimed responsibility.", "responsibility unknown"},
	})
	check(t, "The council met. ", []example{{"The mayor's plane was flying from Lucerra.", ""}})
}

func TestHeadlines(t *testing.T) {
	for _, e := range []example{
		{"10 tourists, 2 pilots killed in crash", "killed 12"},
		{"Four shot, two dead in Arden", "killed 2"},
		{"Minister among eight killed in crash", "killed 8"},
		{"Mother of 12 killed in crossfire", "killed 1"},
	} {
		if got := totals(read(e.text, "")); got != e.want {
			t.Errorf("%s: got %q, want %q", e.text, got, e.want)
		}
	}
}

func TestSpeaker(t *testing.T) {
	for _, e := range []example{
		{"Three people died, the fire chief said on Thursday.", "the fire chief"},
		{"Hospitals said 60 people were injured.", "Hospitals"},
		{"Three people died, according to a police spokesman.", "a police spokesman"},
		{"Three people died, he said.", ""},
		{"The quake claimed 30 lives.", ""},
	} {
		if got := read("", e.text).Claims[0].Speaker; got != e.want {
			t.Errorf("%s: got %q, want %q", e.text, got, e.want)
		}
	}
}

func TestWhatIsNotRead(t *testing.T) {
	const body = "Three people died. It rained. Roads closed. Schools shut. Nine people were hurt."
	for _, c := range []struct {
		article news.Article
		want    string
	}{
		{news.Article{Language: "en"}, "killed 3; injured 9"},
		{news.Article{Language: "en", Kind: news.LiveBlog}, "killed 3"},
		{news.Article{Language: "en", Kind: news.Opinion}, ""},
		{news.Article{Language: "fr"}, ""},
	} {
		var r claim.Reader
		c.article.Text = body
		if got := totals(r.Read(text.Analyze(c.article))); got != c.want {
			t.Errorf("%s %s: got %q, want %q", c.article.Language, c.article.Kind, got, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Two dead in Valmora", "At least 2 people (both 67) died, up from one, as US$5bn-6bn was lost. The plane crashed en route from Lucerra to")
	f.Add("東京地震 5 dead", "The sign read 東京地震情報 and 12 were hurt — 50% of")
	f.Add("$", "between 1,2,3 and 999999999999999999 trillion trillion killed; voted 7-2 \xff")
	f.Fuzz(func(t *testing.T, title, body string) {
		d := text.Analyze(news.Article{Title: title, Text: body, Language: "en", Published: published})
		var r claim.Reader
		claims := r.Read(d).Claims
		for _, c := range claims {
			if v := c.Value; c.Sentence < claim.Headline || c.Sentence >= len(d.Sentences) || v.Bound == "" ||
				v.Number < 0 || math.IsInf(v.Number, 0) || math.IsNaN(v.Number) || v.Bound == news.Range && v.Upper < v.Number {
				t.Errorf("impossible claim %+v", c)
			}
		}
		if again := r.Read(d).Claims; !slices.Equal(claims, again) {
			t.Errorf("a reader that is used again gives %+v, not %+v", again, claims)
		}
	})
}

func TestVictimsAtADistance(t *testing.T) {
	check(t, "", []example{
		{"Two men, said to be involved in a raid in which a safe was stolen, were arrested.", "arrested 2"},
		{"Two villagers were beaten and later killed.", "killed 2"},
		{"His body was later found by the river.", "killed 1"},
		{"The fire killed 9 people, compared with 4 deaths in the flood.", "killed 9"},
		{"One hundred fourteen people died.", "killed 114"},
		{"A storm hit. It passed. Few recall the last. That storm killed 200 people.", ""},
		{"An injured poacher was arrested.", "arrested 1"},
		{"The blast brought the number of soldiers killed this year to 16.", ""},
	})
}

func TestAnArrestRecallsAnEarlierCrime(t *testing.T) {
	var r claim.Reader
	undated := news.Article{Text: "Police arrested six men in connection with a blast that killed 13 people on March 27.", Language: "en"}
	if got, want := totals(r.Read(text.Analyze(undated))), "arrested 6"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
