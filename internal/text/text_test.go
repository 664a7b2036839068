package text

import (
	"slices"
	"strings"
	"testing"
	"time"

	"essence/internal/news"
)

func TestTokenize(t *testing.T) {
	for input, want := range map[string][]string{
		"The mayor's 1,200.5 well-paid U.S. aides": {"The", "mayor's", "1,200.5", "well", "paid", "U.S", "aides"},
		"東京都、雨 in May":                             {"東京", "京都", "雨", "in", "May"},
		"ශ්\u200dරී ලංකාව":                         {"ශ්\u200dරී", "ලංකාව"},
		" _ — ":                                    nil,
	} {
		var got []string
		for _, token := range Tokenize(input, "en") {
			got = append(got, token.In(input))
		}
		if !slices.Equal(got, want) {
			t.Errorf("Tokenize(%q) = %q, want %q", input, got, want)
		}
	}
}

func TestTermsFoldCaseAccentsAndInflection(t *testing.T) {
	for _, c := range []struct{ language, a, b string }{
		{"en", "Crashes", "crashed"},
		{"en", "Valmora’s", "valmora"},
		{"en", "U.S", "US"},
		{"en", "1,200", "1200"},
		{"fr", "l'École", "ecoles"},
		{"de", "Straße", "STRASSE"},
		{"el", "σεισμός", "ΣΕΙΣΜΟΣ"},
	} {
		if TermOf(c.a, c.language) != TermOf(c.b, c.language) {
			t.Errorf("%q and %q have the stems %q and %q", c.a, c.b, Stem(c.a, c.language), Stem(c.b, c.language))
		}
	}
	if TermOf("कल", "hi") == TermOf("कुल", "hi") {
		t.Error("a Hindi vowel sign was dropped")
	}
}

func TestStopWordsSpareAcronyms(t *testing.T) {
	tokens := Tokenize("us US", "en")
	if !tokens[0].Is(Stop) || tokens[1].Is(Stop) {
		t.Errorf("flags are %v and %v", tokens[0].Flags, tokens[1].Flags)
	}
}

func TestLanguages(t *testing.T) {
	for tag, want := range map[string]string{"en-GB": "en", "pt_BR": "pt", "ENG": "en", "nb": "no", "iw": "he", "cmn": "zh", "": "", "?": ""} {
		if got := LanguageCode(tag); got != want {
			t.Errorf("LanguageCode(%q) = %q, want %q", tag, got, want)
		}
	}
	for sample, want := range map[string]string{
		"Valmora ferry fares rise": "en",
		"Le conseil municipal a décidé de fermer le vieux pont pendant les travaux prévus cet été dans la ville.": "fr",
		"Το δημοτικό συμβούλιο έκλεισε τη γέφυρα.":                                                                "el",
	} {
		if got := DetectLanguage(sample); got != want {
			t.Errorf("DetectLanguage(%q) = %q, want %q", sample, got, want)
		}
	}
}

func TestCurrent(t *testing.T) {
	noon := time.Date(2026, 4, 16, 12, 0, 0, 0, time.UTC)
	first := Analyze(news.Article{ID: 1, Revision: 1, Published: noon})
	edit := Analyze(news.Article{ID: 1, Revision: 2, Published: noon, Edited: noon.Add(2 * time.Hour)})
	other := Analyze(news.Article{ID: 2, Revision: 1, Published: noon.Add(time.Hour)})
	docs := []*Document{first, other, edit}
	if got := Current(docs, noon); !slices.Equal(got, []*Document{first}) {
		t.Errorf("at noon: %v", got)
	}
	if got := Current(docs, time.Time{}); !slices.Equal(got, []*Document{edit, other}) {
		t.Errorf("now: %v", got)
	}
}

func BenchmarkAnalyze(b *testing.B) {
	a := news.Article{Language: "en", Text: strings.Repeat("Dr. Moreau said on Monday that 1,200 residents of Pell Ridge, a village, had left.\n\n", 67)}
	b.SetBytes(int64(len(a.Text)))
	for b.Loop() {
		Analyze(a)
	}
}
