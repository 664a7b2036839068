package worddiff

import (
	"slices"
	"strings"
	"testing"
)

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		name, before, after string
		want                []Hunk
	}{
		{"spacing only", "The ferry  sank.\n\nAll are safe.", "The ferry sank. All are safe.", nil},
		{"a figure", "Police said four people died.", "Police said three people died.", []Hunk{{"Police said ", "four ", "three ", "people died. "}}},
		{"from nothing", "", "Flash.", []Hunk{{Added: "Flash. "}}},
		{"near changes join", "2 dead, 20 hurt", "3 dead, 60 hurt", []Hunk{{"", "2 dead, 20 ", "3 dead, 60 ", "hurt "}}},
		{"without spaces", "死者四人", "死者三人", []Hunk{{"死者", "四", "三", "人 "}}},
	} {
		if got, more := Compare(c.before, c.after); !slices.Equal(got, c.want) || more != 0 {
			t.Errorf("%s: got %q and %d more", c.name, got, more)
		}
	}
}

func TestARewriteIsNotReproduced(t *testing.T) {
	const kept = "one two three four five six seven eight nine ten eleven twelve "
	hunks, more := Compare(strings.Repeat(kept+"old ", 5), strings.Repeat(kept+strings.Repeat("new ", 20), 5))
	if len(hunks) != mostHunks || more == 0 {
		t.Fatalf("got %d changes and %d more", len(hunks), more)
	}
	for _, h := range hunks {
		if n := len(strings.Fields(h.Added)); n > mostWords+1 {
			t.Errorf("a change shows %d added words", n)
		}
	}
}
