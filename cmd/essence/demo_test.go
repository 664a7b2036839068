package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// apiStory is the part of a story that the demo's test looks at.
type apiStory struct {
	ID      int
	Section string
	Summary struct{ Sentences []struct{ Text string } }
	Sources []struct {
		Edited string
		CopyOf string `json:"copy_of"`
	}
	Summaries []struct{ ID int }
	Facts     []struct {
		Measure string
		Current struct{ Value json.RawMessage }
		Reports []struct{ Change string }
	}
}

func getJSON[T any](t *testing.T, url string) (value T) {
	t.Helper()
	if _, body := get(t, url); json.Unmarshal([]byte(body), &value) != nil {
		t.Fatalf("%s answers %s", url, body)
	}
	return value
}

func TestDemo(t *testing.T) {
	t.Parallel()
	temporary := reachableDir(t)
	essence := programWith(t, "TMPDIR="+temporary, "DATABASE_URL=not to be opened")
	essence.refuses("--speed", "demo", "--speed", "0")
	demo, site := essence.serve("demo", "--speed", "100")
	type list struct{ Stories []apiStory }
	story := func(id int) apiStory { return getJSON[apiStory](t, fmt.Sprint(site, "/api/v1/stories/", id)) }

	if _, front := get(t, site); !strings.Contains(front, "is fictional") || !strings.Contains(front, "/picture/") || strings.Count(front, "<article") < 8 {
		t.Errorf("the front page is not full and labelled once its address is printed:\n%s", front)
	}
	ferry := getJSON[list](t, site+"/api/v1/search?q=Skerra+ferry").Stories[0].ID
	eventually(t, "the ferry story has developed", func() bool {
		developed := story(ferry)
		for _, fact := range developed.Facts {
			if fact.Measure == "evacuated" && string(fact.Current.Value) == "212" {
				return len(developed.Sources) == 8 && len(developed.Summaries) > 1
			}
		}
		return false
	})

	articles, sections, shown := 0, map[string]bool{}, map[string]bool{}
	for _, listed := range getJSON[list](t, site+"/api/v1/stories?limit=100").Stories {
		s := story(listed.ID)
		articles, sections[s.Section] = articles+len(s.Sources), true
		if len(s.Summary.Sentences) == 0 {
			t.Errorf("story %d has no summary", s.ID)
		}
		for _, source := range s.Sources {
			shown["copy"] = shown["copy"] || source.CopyOf != ""
			shown["edit"] = shown["edit"] || source.Edited != ""
		}
		for _, fact := range s.Facts {
			for _, report := range fact.Reports {
				shown[report.Change] = true
			}
		}
	}
	lacking := slices.DeleteFunc([]string{"copy", "edit", "revises", "conflicts", "stale"}, func(feature string) bool { return shown[feature] })
	if articles < 50 || len(sections) < 5 || len(lacking) > 0 {
		t.Errorf("the demo has %d articles in %d sections, and lacks %q", articles, len(sections), lacking)
	}

	if err := demo.stop(); err != nil {
		t.Errorf("stopping gave %v", err)
	}
	if left, err := os.ReadDir(temporary); err != nil || len(left) > 0 {
		t.Errorf("the demo left %v behind (%v)", left, err)
	}
}
