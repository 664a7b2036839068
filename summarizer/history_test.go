package summarizer_test

import (
	"slices"
	"testing"
	"time"

	"essence/internal/news"
	"essence/summarizer"
)

func history(last *news.Summary, articles ...news.Article) []news.Summary {
	return summarizer.Read(analyze(articles...)).History(last)
}

func TestABackfillTellsTheStoryInNewsTime(t *testing.T) {
	versions := history(nil, arrest()...)
	if len(versions) < 2 {
		t.Fatalf("got %d versions, want the arrest and the bail", len(versions))
	}
	wantSaid(t, versions[0].Sentences, "arrested")
	wantSaid(t, versions[len(versions)-1].Sentences, "bail")
	for i, v := range versions {
		if i > 0 && !v.AsOf.After(versions[i-1].AsOf) {
			t.Errorf("version %d is no later than the one before", i)
		}
		for _, s := range v.Sentences {
			if s.At.After(v.AsOf) || !slices.Contains(v.Members, s.Ref) {
				t.Errorf("version %d quotes a text that it did not have: %q", i, s.Text)
			}
		}
	}
}

func TestOnlyNewsMakesAVersion(t *testing.T) {
	last := &history(nil, flood()...)[0]
	reprint := flood()[0]
	reprint.Outlet, reprint.Published = news.Outlet{Site: "echo.example"}, dawn.Add(30*time.Hour)
	for name, c := range map[string]struct {
		articles []news.Article
		want     int
	}{
		"nothing":     {flood(), 0},
		"a wire copy": {append(flood(), reprint), 0},
		"the same news reworded": {append(flood(), report("post", 1, "Senn floods Valmora old town",
			"The old town of Valmora flooded on Thursday as the River Senn burst its banks after rain.", background("post"))), 0},
		"a development": {append(flood(), report("post", 26, "Valmora bridge collapses in flood",
			"A stone bridge in Valmora collapsed into the Senn on Friday, cutting the only road to the hospital.", background("post"))), 1},
		"a quoted article leaves": {slices.DeleteFunc(numbered(flood()), func(a news.Article) bool { return a.ID == last.Sentences[0].Article }), 1},
	} {
		if got := history(last, c.articles...); len(got) != c.want {
			t.Errorf("%s: got %d new versions, want %d: %+v", name, len(got), c.want, got)
		}
	}
}

func TestALateArticleNeverTurnsTimeBack(t *testing.T) {
	articles := numbered(flood())
	articles[2].Published = dawn.Add(time.Minute)
	last := &history(nil, articles[2])[0]
	versions := history(last, articles...)
	if len(versions) != 1 || versions[0].AsOf.Before(last.AsOf) {
		t.Errorf("want one version, no earlier than %v, got %+v", last.AsOf, versions)
	}
}

func numbered(articles []news.Article) []news.Article {
	for i := range articles {
		articles[i].ID = news.ArticleID(i + 1)
	}
	return articles
}

func TestTheSameLeadWithALaterDateMakesAVersion(t *testing.T) {
	remand := func(hour int, until string) news.Article {
		return report("wire", hour, "Brandt further remanded", "Former governor Tomas Brandt has been further remanded until "+until+".", background(until))
	}
	versions := history(nil, remand(0, "April 23"), remand(168, "May 7"))
	wantSaid(t, versions[len(versions)-1].Sentences, "May 7")
}
