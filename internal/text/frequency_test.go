package text

import (
	"strconv"
	"strings"
	"testing"

	"essence/internal/news"
)

func TestShippedFrequenciesAreWellFormed(t *testing.T) {
	for line := range strings.Lines(frequencyList) {
		number, _, _ := strings.Cut(line, " ")
		if share, err := strconv.ParseFloat(number, 32); err != nil || share <= 0 || share > 1 {
			t.Errorf("%q is not a share", number)
		}
	}
}

func TestDocumentShareFallsWithRarity(t *testing.T) {
	previous := 1.1
	for _, word := range []string{"the", "people", "hospitals", "earthquake", "Valmora"} {
		share := DocumentShare(TermOf(word, "en"))
		if share >= previous {
			t.Errorf("%q has share %v, want less than %v", word, share, previous)
		}
		previous = share
	}
	if previous != 0 {
		t.Errorf("an invented name has share %v, want 0", previous)
	}
}

func TestFrequenciesCountEachDocumentOnce(t *testing.T) {
	var f Frequencies
	for _, s := range []string{"Floods flood towns", "Town flooded", "Flood warning"} {
		f.Add(Analyze(news.Article{Text: s, Language: "en"}))
	}
	var list strings.Builder
	if err := f.Write(&list, 2); err != nil {
		t.Fatal(err)
	}
	if want := "1 flood\n0.67 town\n"; list.String() != want {
		t.Errorf("got %q, want %q", list.String(), want)
	}
}
