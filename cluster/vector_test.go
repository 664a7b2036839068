package cluster

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"essence/internal/news"
	"essence/internal/text"
)

func storedVector() []byte {
	d := newWriter(1).report(monday, 1)
	d.Section = "Sport"
	return newCorpus(1).admit([]*text.Document{d})[0].encode()
}

func TestRestoreSaysWhatIsWrong(t *testing.T) {
	good := storedVector()
	for want, m := range map[string]Member{
		"cut short":    {Article: 2, Story: 1, Vector: good[:5]},
		"damaged":      {Article: 2, Story: 1, Vector: good[:len(good)-1]},
		"of version":   {Article: 2, Story: 1, Vector: append([]byte{Version + 1}, good[1:]...)},
		"has no story": {Article: 2, Vector: good},
		"twice":        {Article: 1, Story: 1, Vector: good},
	} {
		e := NewEngine(Options{Window: 10}, 1)
		if err := e.Restore(Member{Article: 1, Story: 1, Vector: good}); err != nil {
			t.Fatal(err)
		}
		if err := e.Restore(m); err == nil || !strings.Contains(err.Error(), want) || len(e.members) != 1 {
			t.Errorf("got %v and %d members, want an error with %q and 1", err, len(e.members), want)
		}
	}
}

func FuzzAVectorThatDecodesCanBeUsed(f *testing.F) {
	f.Add(storedVector())
	f.Add((&vector{}).encode())
	f.Add((&vector{features: []feature{64, 64}, weights: []weight{{9, 9}, {9, 9}}}).encode())
	arrivals := newWriter(1).reports(3, monday, 1)
	f.Fuzz(func(t *testing.T, stored []byte) {
		v, err := decodeVector(stored)
		if err != nil {
			return
		}
		if again, err := decodeVector(v.encode()); err != nil || !bytes.Equal(again.encode(), v.encode()) {
			t.Fatalf("it does not survive being stored again: %v", err)
		}
		e := NewEngine(Options{Window: 2}, 1)
		for id := range news.ArticleID(2) {
			if err := e.Restore(Member{Article: id - 2, Story: 1, Vector: stored}); err != nil {
				t.Fatal(err)
			}
		}
		if moved := e.Add(arrivals).Moved; moved[1] == 0 {
			t.Fatalf("the new article has no story in %v", moved)
		}
	})
}

func FuzzAnyTextIsClusteredAndDescribed(f *testing.F) {
	f.Add("Ferry aground | Valley Post", "The R&D ferry's crew is safe. The R&D ferry's crew/passengers left.", "en")
	f.Add("", "瓦尔默港口工人罢工。瓦尔默港口工人罢工。", "zh")
	f.Add(" - | — ", "", "")
	f.Fuzz(func(t *testing.T, title, body, language string) {
		docs := make([]*text.Document, 3)
		for i := range docs {
			docs[i] = text.Analyze(news.Article{
				ID: news.ArticleID(i + 1), Outlet: news.Outlet{Name: "Valley Post"},
				Title: text.CleanLine(title), Text: text.Clean(body), Language: language,
			})
		}
		changes := NewEngine(Options{Window: 3}, 1).Add(docs)
		for _, d := range docs {
			if _, err := decodeVector(changes.Vectors[d.ID]); err != nil || changes.Moved[d.ID] == 0 {
				t.Fatalf("article %d is in story %d, with a vector that gives %v", d.ID, changes.Moved[d.ID], err)
			}
			d.Vector = string(changes.Vectors[d.ID])
		}
		d := docs[0]
		if h := Headline(docs); d.Title != "" && (h.Text == "" || h.Text != d.Title[h.Start:h.End]) {
			t.Fatalf("headline %q is not what it cites of %q", h.Text, d.Title)
		}
		if phrases := KeyPhrases(docs); slices.ContainsFunc(phrases, func(p string) bool { return !strings.Contains(d.Title+"\n"+d.Text, p) }) {
			t.Fatalf("not all of %q are the article's words", phrases)
		}
	})
}
