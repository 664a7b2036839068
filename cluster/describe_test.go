package cluster

import (
	"slices"
	"testing"

	"essence/internal/news"
	"essence/internal/text"
)

func TestTitlesLoseTheirTrimmings(t *testing.T) {
	for title, want := range map[string]string{
		"Ferry runs aground - Valley Post":           "Ferry runs aground",
		"Ferry runs aground — The Valley Post":       "Ferry runs aground",
		"Valley Post: nothing to trim":               "Valley Post: nothing to trim",
		"Valley Post » Ferry runs aground":           "Ferry runs aground",
		"Ferry runs aground | Local | Valley Post":   "Ferry runs aground",
		"Ferry was overloaded – harbour master":      "Ferry was overloaded – harbour master",
		"Northgate - Valmer line reopens after slip": "Northgate - Valmer line reopens after slip",
	} {
		if got := Headline([]*text.Document{piece(1, 0, title, "")}); got.Text != want || title[got.Start:got.End] != want {
			t.Errorf("%q became %q, want %q", title, got.Text, want)
		}
	}
}

func TestHeadline(t *testing.T) {
	as := func(kind news.Kind, d *text.Document) *text.Document { d.Kind = kind; return d }
	copied := piece(1, 0, "Valmer ferry runs aground in fog", "")
	copied.CopyOf = 2
	// In each story, article 2 has the right headline.
	for name, docs := range map[string][]*text.Document{
		"central": {
			piece(1, 0, "Mayor praises ferry crew", ""), piece(2, 0, "Valmer ferry runs aground in fog", ""),
			piece(3, 0, "Fog blamed as ship runs aground", ""), piece(4, 0, "Valmer ferry stuck on sandbank", ""),
		},
		"plain":       {piece(1, 0, "Why did the Valmer ferry run aground?", ""), piece(2, 0, "Valmer ferry runs aground", "")},
		"not shouted": {piece(1, 0, "VALMER FERRY RUNS AGROUND", ""), piece(2, 0, "Valmer ferry runs aground", "")},
		"current":     {piece(1, 0, "Valmer ferry stuck on sandbank overnight", ""), piece(2, 1, "Valmer ferry refloated", "")},
		"with the standing figure": {
			piece(1, 48, "Three missing after Valmer ferry runs aground", ""), piece(2, 49, "One of 2 ferry passengers missing", ""),
			piece(3, 0, "Valmer ferry is late", ""),
		},
		"not a plan that was called off": {
			piece(1, 0, "Valmer dockers to launch harbour strike tomorrow", ""), piece(2, 18, "Valmer dockers call off planned strike", ""),
			piece(3, 0, "Dockers to launch harbour strike on Monday", ""),
		},
		"the original": {copied, piece(2, 0, "Valmer ferry runs aground in fog", "")},
		"reporting before opinion": {
			as(news.Opinion, piece(1, 9, "Valmer ferry grounding shames us", "")), piece(2, 0, "Ship stuck?", ""),
			as(news.Opinion, piece(3, 9, "Valmer ferry grounding was foreseen", "")),
		},
		"reporting before a live page": {as(news.LiveBlog, piece(1, 1, "Valmer ferry runs aground", "")), piece(2, 0, "Ship stuck", "")},
		"a title before none":          {piece(1, 0, "", "The ferry ran aground."), as(news.Opinion, piece(2, 0, "Sell the ferry", ""))},
	} {
		if got := Headline(docs); got.Article != 2 || got.Site != "outlet2.example" {
			t.Errorf("%s: got %q from %s", name, got.Text, got.Site)
		}
	}
}

func TestAnUntitledStoryIsHeadedByItsOpening(t *testing.T) {
	if got := Headline([]*text.Document{piece(1, 0, "", "The ferry ran aground. Nobody was hurt.")}); got.Text != "The ferry ran aground." || got.Title {
		t.Errorf("got %+v", got)
	}
	if got := Headline(nil); got != (news.Headline{}) {
		t.Errorf("no articles gave %+v", got)
	}
}

func ratesStory() []*text.Document {
	return []*text.Document{
		piece(1, 0, "Norvia raises interest rate", "The bank in Norvia raised its interest rate on Monday, and Ines Okafor said the R&D budget "+
			"of Valmer Ltd would be hit. Prices surged."),
		piece(2, 0, "Interest rate rise surprises Norvia", "A higher interest rate was needed in Norvia, said Ines Okafor. The R&D budget "+
			"is safe, said the head of Tolk Ltd, though prices surged."),
	}
}

func TestKeyPhrasesAreWholeAndAsWritten(t *testing.T) {
	got := slices.Sorted(slices.Values(KeyPhrases(ratesStory())))
	if want := []string{"Ines Okafor", "Norvia", "interest rate"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestKeyPhrasesLeaveOutWhatIsCommonplaceInTheFeeds(t *testing.T) {
	w, k := newWriter(1), newDesk(t, Options{})
	w.last = 2
	var others []*text.Document
	for event := range 200 {
		a := w.article(monday, 10, event)
		a.Text += " in Norvia"
		others = append(others, text.Analyze(a))
	}
	k.add(others...)
	story := ratesStory()
	for id, vector := range k.add(story...).Vectors {
		story[id-1].Vector = string(vector)
	}
	if got := KeyPhrases(story); slices.Contains(got, "Norvia") || !slices.Contains(got, "interest rate") {
		t.Errorf("got %q, want the interest rate and not Norvia", got)
	}
}
