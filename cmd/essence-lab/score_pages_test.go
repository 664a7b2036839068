package main

import (
	"testing"
	"time"

	"essence/crawler/extract"
)

func TestPageScores(t *testing.T) {
	var scores pageScores
	// Of five runs of four words, two are wanted, one is optional and two are wrong. One wanted run is missed.
	scores.add(
		goldPage{Text: "b c d e f g", TextFull: "a b c d e f g", Title: "Ferry’s BACK", Published: "2026-04-16T23:30:00-04:00"},
		extract.Page{Text: "a b c d e f x y", Title: "ferry's back!", Published: time.Date(2026, 4, 17, 3, 30, 0, 0, time.UTC)},
	)
	scores.add(goldPage{Published: "2026-04-16"}, extract.Page{})
	want := pageReport{Precision: 50, Recall: 66.67, F1: 57.14, Title: 100, Date: 50}
	if got := scores.report(); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
