package facts_test

import (
	"cmp"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"essence/internal/jsonl"
	"essence/internal/news"
	"essence/summarizer/facts"
)

const storiesFile = "testdata/stories.jsonl"

// answerKey is what a line of storiesFile says that its articles should give.
type answerKey struct {
	Current map[string]json.RawMessage
	Expect  []struct {
		Article, Fact string
		Value         json.RawMessage
		Change        []news.Change
		Bound         []news.Bound
		CopyOf        []string `json:"copy_of"`
	}
}

func TestWholeStories(t *testing.T) {
	content, err := os.ReadFile(storiesFile)
	if err != nil {
		t.Fatal(err)
	}
	keys := json.NewDecoder(strings.NewReader(string(content)))
	for story, err := range jsonl.Stories([]string{storiesFile}, nil) {
		var key answerKey
		if err = cmp.Or(err, keys.Decode(&key)); err != nil {
			t.Fatal(err)
		}
		t.Run(story.Name, func(t *testing.T) { key.check(t, facts.JSON(factsOf(story.Documents()), story.NameOf)) })
	}
	if keys.More() {
		t.Error("a story was not read")
	}
}

func (key answerKey) check(t *testing.T, all []facts.Fact) {
	named := func(name string) facts.Fact {
		i := slices.IndexFunc(all, func(f facts.Fact) bool { return strings.Contains(f.Measure, name) })
		if i < 0 {
			t.Fatalf("no fact is called %q", name)
		}
		return all[i]
	}
	for name, want := range key.Current {
		if got := named(name).Current; !holds(got, want) {
			t.Errorf("%s is %+v, want %s", name, got, want)
		}
	}
	for _, want := range key.Expect {
		got := facts.Report{Value: facts.Value{Value: facts.Reading{Bound: news.Unknown}}}
		for _, r := range named(want.Fact).Reports {
			if r.Article == want.Article {
				got = r
			}
		}
		if !holds(got.Value, want.Value) || !allows(want.Change, got.Change) || !allows(want.Bound, &got.Bound) || !allows(want.CopyOf, got.CopyOf) {
			t.Errorf("%s in %s: got %+v, want %s %v %v %v", want.Fact, want.Article, got, want.Value, want.Change, want.Bound, want.CopyOf)
		}
	}
}

func holds(got facts.Value, want json.RawMessage) bool {
	var number float64
	if json.Unmarshal(want, &number) == nil && number != 0 {
		return got.Value.Number == number
	}
	printed, err := json.Marshal(got.Value)
	return err == nil && string(printed) == string(want)
}

// allows reports whether got, with nil for the zero value, is among the options, if there are any.
func allows[T comparable](options []T, got *T) bool {
	return len(options) == 0 || slices.Contains(options, *cmp.Or(got, new(T)))
}
