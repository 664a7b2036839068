package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestScoreFacts(t *testing.T) {
	// One figure is right, one wrong, one missed, and one rightly absent.
	const labelled = `{"id":"a","articles":[{"id":"a","language":"en","text":"A blast killed two people and injured five."}],` +
		`"expect":{"killed":2,"injured":6,"arrested":1,"missing":null}}`
	path := filepath.Join(t.TempDir(), "labelled.jsonl")
	if err := os.WriteFile(path, []byte(labelled), 0o600); err != nil {
		t.Fatal(err)
	}
	var mistakes strings.Builder
	got, err := scoreFacts(path, &mistakes)
	if want := (factScore{File: path, Precision: 50, Recall: 33.3, F1: 40, ExactMatch: 50, Labels: 4}); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	if listed := mistakes.String(); !strings.Contains(listed, "injured\twant 6, got 5") || !strings.Contains(listed, "arrested\twant 1, got none") {
		t.Errorf("the mistakes listed are\n%s", listed)
	}
}
