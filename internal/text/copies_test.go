package text

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"essence/internal/news"
)

// passage is so many invented words, which no passage of another name shares.
func passage(name string, words int) string {
	var s strings.Builder
	for i := range words {
		fmt.Fprintf(&s, "%s%d ", name, i)
	}
	return s.String()
}

func report(id news.ArticleID, revision, hour int, s string) *Document {
	published := time.Date(2026, 4, 16, hour, 0, 0, 0, time.UTC)
	outlet := news.Outlet{Site: fmt.Sprint("outlet", id%10)}
	return Analyze(news.Article{ID: id, Outlet: outlet, Revision: revision, Published: published, Text: s, Language: "en", CopyOf: 99})
}

func TestMarkCopies(t *testing.T) {
	wire, more, quotation := passage("wire", 200), passage("more", 80), passage("quote", 60)
	for name, c := range map[string]struct {
		docs []*Document
		want []news.ArticleID
	}{
		"alone":                    {[]*Document{report(1, 1, 9, wire)}, []news.ArticleID{0}},
		"the earliest is credited": {[]*Document{report(1, 1, 10, wire), report(2, 1, 9, wire)}, []news.ArticleID{2, 0}},
		"an excerpt":               {[]*Document{report(1, 1, 9, wire+more), report(2, 1, 10, more)}, []news.ArticleID{0, 1}},
		"much is added":            {[]*Document{report(1, 1, 9, more), report(2, 1, 10, wire+more)}, []news.ArticleID{0, 0}},
		"a shared quotation":       {[]*Document{report(1, 1, 9, wire+quotation), report(2, 1, 10, more+quotation)}, []news.ArticleID{0, 0}},
		"too short to tell":        {[]*Document{report(1, 1, 9, "Read more here."), report(2, 1, 10, "Read more here.")}, []news.ArticleID{0, 0}},
		"an outlet's own update":   {[]*Document{report(1, 1, 9, wire), report(11, 1, 10, more+wire)}, []news.ArticleID{0, 0}},
		"an outlet's own repost":   {[]*Document{report(1, 1, 9, wire), report(11, 1, 10, wire)}, []news.ArticleID{0, 1}},
		"a copy of an update": {
			[]*Document{report(1, 1, 9, wire), report(11, 1, 10, more+wire), report(2, 1, 11, more+wire)},
			[]news.ArticleID{0, 0, 11},
		},
		"a copy of a copy": {
			[]*Document{report(1, 1, 9, wire), report(2, 1, 10, wire+more), report(3, 1, 11, more)},
			[]news.ArticleID{0, 1, 1},
		},
		"an edit copies neither itself nor its copy": {
			[]*Document{report(1, 1, 9, wire), report(2, 1, 10, wire), report(1, 2, 9, wire+more)},
			[]news.ArticleID{0, 1, 0},
		},
		"a copy rewritten": {
			[]*Document{report(1, 1, 9, wire), report(2, 1, 10, wire), report(2, 2, 10, more)},
			[]news.ArticleID{0, 1, 0},
		},
	} {
		t.Run(name, func(t *testing.T) {
			MarkCopies(c.docs)
			var got []news.ArticleID
			for _, d := range c.docs {
				got = append(got, d.CopyOf)
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

func BenchmarkMarkCopies(b *testing.B) {
	for _, size := range []int{3, 100, 1000} {
		docs := make([]*Document, size)
		for i := range docs {
			docs[i] = report(news.ArticleID(i+1), 1, 9, passage("shared", 300)+passage(fmt.Sprintf("own%dx", i/2), 700))
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				MarkCopies(docs)
			}
		})
	}
}
