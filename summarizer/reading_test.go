package summarizer

import (
	"testing"
	"time"

	"essence/internal/news"
	"essence/internal/text"
)

const fictionalLead = "Mayor Ines Moreau signed a housing bill in Valmora on Thursday."

// readLast returns the last sentence of prose in an article, or nil if its last paragraph is not prose.
func readLast(article string) *sentence {
	d := text.Analyze(news.Article{
		Text: article, Language: "en", Outlet: news.Outlet{Site: "wire.example"}, Published: time.Date(2026, time.April, 17, 9, 0, 0, 0, time.UTC),
	})
	prose := Read(nil).source(d).opening(excerptDepth)
	if len(prose) == 0 || prose[len(prose)-1].span.end != len(article) {
		return nil
	}
	return prose[len(prose)-1]
}

func TestSafeDeletions(t *testing.T) {
	for written, want := range map[string]string{
		"VALMORA, May 3 (Wire) - A fire closed the central market on Thursday morning.":                            "A fire closed the central market on Thursday morning.",
		"Valmora (Wire) Mayor Ines Moreau opened the central market on Thursday.":                                  "Mayor Ines Moreau opened the central market on Thursday.",
		"Meanwhile, the harbour board raised mooring fees for fishing boats.":                                      "The harbour board raised mooring fees for fishing boats.",
		"Addressing the gathering, Mayor Ines Moreau promised a new bridge over the Senn.":                         "Mayor Ines Moreau promised a new bridge over the Senn.",
		"The harbour board also raised mooring fees for fishing boats.":                                            "The harbour board raised mooring fees for fishing boats.",
		"The harbour board yesterday raised mooring fees for fishing boats.":                                       "The harbour board raised mooring fees for fishing boats.",
		"Skipper Tomas Brandt, 54, was fined for fishing (with nets) inside the harbour.":                          "Skipper Tomas Brandt was fined for fishing inside the harbour.",
		"A lorry struck the old railway bridge in Arden, blocking both lanes for hours, police said.":              "A lorry struck the old railway bridge in Arden, police said.",
		"Valmora Museum, which opened in 1902, has bought a collection of medieval maps from a dealer in Lucerra.": "Valmora Museum has bought a collection of medieval maps from a dealer in Lucerra.",

		// These lose nothing: a denial, a hedge, a source, a quotation, and the day of a figure or a plan.
		"A lorry struck the old railway bridge in Arden at noon, causing no damage to it.":             "",
		"A lorry struck the old railway bridge in Arden at noon, reportedly blocking both lanes.":      "",
		"A lorry struck the old railway bridge in Arden at noon, which police said was an accident.":   "",
		`The driver called the bridge "far too low, which everyone knows" in a letter to the council.`: "",
		"Doctors in Valmora counted 40 new cases of measles yesterday.":                                "",
		"The harbour board will raise mooring fees today for fishing boats.":                           "",
	} {
		if want == "" {
			want = written
		}
		s := readLast(written)
		if s == nil {
			t.Errorf("%q is not read as prose", written)
		} else if got := s.wordings[len(s.wordings)-1].String(); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestWhatASentenceNeeds(t *testing.T) {
	for written, want := range map[string]string{
		"Rents in Valmora have doubled over ten years of rapid growth.": "nothing",

		"She had promised cheaper homes during her campaign.":         "its predecessor",
		"The move angered landlords in several northern districts.":   "its predecessor",
		"Days later, landlords marched through Valmora in protest.":   "its predecessor",
		"Rents will fall within two years in Valmora, it said.":       "its predecessor",
		"Landlords in Valmora say that is far too little.":            "its predecessor",
		"Most tenants in Valmora have homes in those districts.":      "its predecessor",
		"Moreau promised cheaper homes during a long campaign.":       "an introduction",
		"Landlords in Valmora have campaigned against the bill.":      "its event",
		`"Rents will fall. Homes will be built," a councillor added.`: "to be left out",
		"We think rents in Valmora are far too high already.":         "to be left out",
		"Landlords in Valmora said that they would go to...":          "to be left out",
		"Subscribe now for unlimited access to local news.":           "to be left out",
		"By Ana Reyes and Tomas Brandt":                               "to be left out",
		"Let's take a closer look at rents in Valmora.":               "to be left out",
		"Rents in Valmora have grown too high for many of us.":        "to be left out",
		"Valmora has no shelter for those evicted in winter.":         "nothing",
		"US investors own many homes in northern Valmora.":            "nothing",

		"Ines Moreau speaks in Valmora, Thursday, April 16, 2026.":                                    "to be left out",
		"In this May 4, 2019, photo, tenants of northern Valmora hold banners outside its town hall.": "to be left out",
		"Tenants gather outside Valmora Hall on April 16, 2026, in protest.":                          "to be left out",
		"Tenants march in Valmora on April 16, 2026. Rents have doubled over ten years of growth.":    "to be left out",
		"Tenants gathered outside Valmora Hall on April 16, 2026, in protest.":                        "nothing",
		"Applications for grants are due in Valmora on May 16, 2026.":                                 "nothing",
		"New limits on rents are in force from April 1, 2026.":                                        "nothing",
	} {
		got := "nothing"
		switch s := readLast(fictionalLead + "\n\n" + written); {
		case s == nil || s.flawed:
			got = "to be left out"
		case s.dependent:
			got = "its predecessor"
		case len(s.needs) > 0:
			got = "an introduction"
		case s.assumesEvent:
			got = "its event"
		}
		if got != want {
			t.Errorf("%q needs %s, want %s", written, got, want)
		}
	}
}

func TestAnArticleMayOpenInTheMiddle(t *testing.T) {
	for written, want := range map[string]bool{
		"The move comes a week before talks between landlords and tenants.":    true,
		"The decision to cap rents in Valmora was announced late on Thursday.": false,
	} {
		if got := readLast(written).flawed; got != want {
			t.Errorf("%q is left out: %t, want %t", written, got, want)
		}
	}
}

func TestAClosingMarkMayOpenAQuotation(t *testing.T) {
	s := readLast("”Let us build homes,” Mayor Ines Moreau told tenants on Thursday.")
	if !s.isQuoted(1) || s.isQuoted(4) {
		t.Errorf("the quoted tokens are %v, want the first four", s.quoted)
	}
}

func TestEnglishRulesLeaveOtherLanguagesAlone(t *testing.T) {
	for language, written := range map[string]string{
		"tl": "Nilagdaan ng alkalde ng Valmora ang batas sa pabahay noong April 16, 2026.",
		"fr": "Le maire de Valmora veut respecter les us et coutumes du vieux port.",
	} {
		d := text.Analyze(news.Article{Text: written, Language: language})
		if prose := Read(nil).source(d).opening(1); len(prose) == 0 || prose[0].flawed {
			t.Errorf("%q is left out", written)
		}
	}
}
