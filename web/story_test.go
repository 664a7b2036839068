package web_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"essence/internal/newsroom"
	"essence/summarizer"
)

const summaryLines = "#summary .summary .prose"

func TestStoryPage(t *testing.T) {
	t.Parallel()
	reprint := capsizes
	reprint.Outlet, reprint.Title, reprint.Published = "Harbour Ledger", "Four dead in Port Selwyn ferry capsizing", april(15, 10)
	s := newSite(t, capsizes, reprint, searchGoesOn, tollRises)
	link := s.story(capsizes.Title)
	story := s.get(link)

	t.Run("credits every sentence", func(t *testing.T) {
		story.says(".opening", "First seen 15 Apr, 09:00 UTC", "updated 16 Apr, 15:00", "4 articles, 3 outlets")
		credits := story.attributes("#summary .credit a", "href")
		if n := len(story.texts(summaryLines)); n == 0 || n != len(credits) {
			t.Fatalf("%d sentences have %d links", n, len(credits))
		}
		for _, credit := range credits {
			if !strings.Contains(credit, ".example/") || !strings.Contains(credit, "#:~:text=") {
				t.Errorf("a sentence links to %s", credit)
			}
		}
	})
	t.Run("charts the fact and links each dot to its row", func(t *testing.T) {
		story.says("#fact-1 h3", "from 4 to 9")
		dots := story.attributes("#fact-1 > .chart a", "href")
		if len(dots) != 4 {
			t.Fatalf("four reports have %d dots", len(dots))
		}
		story.says(dots[1], "Harbour Ledger", "a copy")
		story.says(dots[3], "9", "revises", "Evening Signal", "rose to nine")
	})
	t.Run("folds a copy under its original", func(*testing.T) {
		story.says(".sources > li:first-child", capsizes.Title, "1 copy", reprint.Title)
	})
	t.Run("keeps earlier versions", func(*testing.T) {
		story.says(".versions > li:first-child .difference:not(.dropped)", "nine")
		first := s.get(story.href(".versions > li:last-child .more a"))
		first.says("main", "as it stood on 15 Apr, 09:00 UTC", "Four people were killed")
		first.omits("main", "nine", "Evening Signal")
	})
	t.Run("winds back to any time", func(*testing.T) {
		then := s.get(link + "?at=2026-04-15T13:00")
		then.says("main", "3 articles, 2 outlets", "People killed: 4")
		then.omits("main", "nine", "Evening Signal")
	})
	t.Run("has three lengths", func(t *testing.T) {
		short, medium, long := s.get(link+"?length=short").texts(summaryLines), story.texts(summaryLines), s.get(link+"?length=long").texts(summaryLines)
		if len(short) != 2 || len(medium) <= len(short) || len(long) < len(medium) {
			t.Errorf("they have %d, %d and %d sentences", len(short), len(medium), len(long))
		}
	})
	t.Run("summarizes chosen articles by any method", func(t *testing.T) {
		id := story.attributes(`.sources > li:contains("Valley Post") input`, "value")[0]
		for _, method := range summarizer.Methods() {
			outlets := s.get(fmt.Sprintf("%s?article=%s&method=%s", link, id, method)).attributes("#summary li", "data-outlet")
			if !slices.Equal(slices.Compact(outlets), []string{"Valley Post"}) {
				t.Errorf("%s quotes %v", method, outlets)
			}
		}
	})
	t.Run("draws the dendrogram on request", func(t *testing.T) {
		if leaves := s.get(story.href(`a[href$="#tree"]`)).texts(".tree li"); len(leaves) != 4 {
			t.Errorf("its leaves are %q", leaves)
		}
	})
}

func TestCorrectionIsShown(t *testing.T) {
	t.Parallel()
	corrected := capsizes
	corrected.Text, corrected.Published = strings.Replace(capsizes.Text, "Four people", "Three people", 1), april(15, 11)
	s := newSite(t, capsizes, corrected)
	story := s.get(s.story(capsizes.Title))
	story.says(summaryLines, "Three people")
	story.says(".edit del", "Four")
	story.says(".edit ins", "Three")
	story.says(".versions > li:last-child", "since corrected", "Four people", "since changed by its outlet")
}

func TestMergedStoryRedirectsAndKeepsItsVersions(t *testing.T) {
	t.Parallel()
	s := newSite(t, libraryOpens, otters)
	survivor, absorbed := s.story(libraryOpens.Title), s.story(otters.Title)
	version := s.get(absorbed).href(".versions .more a")
	s.exec(`
		WITH moved AS (UPDATE articles SET story_id = $1::text::bigint)
		UPDATE stories SET merged_into = $1::text::bigint WHERE id <> $1::text::bigint`, strings.TrimPrefix(survivor, "/story/"))

	moved := s.request(http.MethodGet, absorbed+"?length=short")
	if to := moved.Header().Get("Location"); moved.Code != http.StatusMovedPermanently || to != survivor+"?length=short" {
		t.Errorf("got %d to %q", moved.Code, to)
	}
	s.get(s.request(http.MethodGet, version).Header().Get("Location")).says(summaryLines, "Otters")
	s.get(survivor).says("main", "1 story was merged into this one")
}

// longReport has twenty sentences of one length, of which the later ones give figures for the facts to quote.
func longReport() (report newsroom.Article, sentences []string) {
	for place := range strings.FieldsSeq("Arden Brenn Corvin Dunmar Elling Farrow Galt Harlow Iver Jessop Kell Lenn Marrow Norvik") {
		sentences = append(sentences, fmt.Sprintf("Flood water closed the %s road and the %[1]s school, the mayor of %[1]s said.", place))
	}
	for i, state := range []string{"killed", "injured", "reported missing", "evacuated", "arrested", "rescued"} {
		sentences = append(sentences, fmt.Sprintf("Police said that %d people were %s in the flood in the valley on Thursday.", 10*i+12, state))
	}
	return piece("Valley Post", "", april(16, 9), "Flood closes valley roads", sentences...), sentences
}

func TestNoPageShowsMostOfAnArticle(t *testing.T) {
	t.Parallel()
	report, sentences := longReport()
	s := newSite(t, report)
	link := s.story(report.Title)
	quoted := func(text string) (bytes int) {
		for _, sentence := range sentences {
			if strings.Contains(text, strings.TrimSuffix(sentence, ".")) {
				bytes += len(sentence)
			}
		}
		return bytes
	}
	for _, other := range []string{"/api/v1/stories/" + strings.TrimPrefix(link, "/story/"), link + "/feed.atom", "/feed.atom", "/search.atom?q=flood"} {
		if n := quoted(s.get(other).Body.String()); n == 0 || 2*n > len(report.Text) {
			t.Errorf("%s quotes %d bytes of %d", other, n, len(report.Text))
		}
	}
	var allSummaries strings.Builder
	for _, method := range summarizer.Methods() {
		for _, length := range []string{"short", "medium", "long"} {
			p := s.get(fmt.Sprintf("%s?method=%s&length=%s&article=1", link, method, length))
			if n := quoted(p.text("main")); n == 0 || 2*n > len(report.Text) {
				t.Errorf("%s quotes %d bytes of %d", p.link, n, len(report.Text))
			}
			allSummaries.WriteString(p.text(summaryLines))
		}
	}
	if n := quoted(allSummaries.String()); 2*n > len(report.Text) {
		t.Errorf("the summaries together quote %d bytes of %d", n, len(report.Text))
	}
}

func TestChangesPageKeepsToExcerpts(t *testing.T) {
	t.Parallel()
	tally := func(hour int) newsroom.Article {
		var sentences []string
		for i, state := range []string{"killed", "injured", "evacuated", "arrested"} {
			sentences = append(sentences, fmt.Sprintf(
				"Police said that %d people were %s in the flood, which swept through the low streets of the valley and the old market quarter on Thursday.", 10*i+hour, state))
		}
		return piece("Valley Post", "", april(16, hour), "Flood closes valley roads", sentences...)
	}
	edited := tally(12)
	p := newSite(t, tally(9), edited).get("/changes")
	if quoted := p.text(".change .prose"); len(p.texts(".change")) < 3 || quoted == "" || 2*len(quoted) > len(edited.Text) {
		t.Errorf("of %d bytes, it quotes %d: %s", len(edited.Text), len(quoted), p.text("main"))
	}
}

func TestLargeStoryIsPagedAndFolded(t *testing.T) {
	t.Parallel()
	const articles = 170
	all := newsroom.Generate(newsroom.Load{Stories: 1, Outlets: 40, Coverage: articles, Sentences: 4, Start: april(16, 0), Every: time.Second})
	s := newSite(t, all...)
	link := s.story(all[0].Title)
	s.exec(`UPDATE articles SET story_id = $1::text::bigint`, strings.TrimPrefix(link, "/story/"))

	first := s.get(link + "?method=lexrank")
	first.says("#summary", "From the latest 60 articles")
	first.says(".folded > summary", "more in between")
	listed := append(first.attributes(".sources li", "id"), s.get(first.href("[rel=next]")).attributes(".sources li", "id")...)
	if slices.Sort(listed); len(listed) != articles || len(slices.Compact(listed)) != articles {
		t.Errorf("two pages list %d sources, want %d different ones", len(listed), articles)
	}
}

func TestHeadlineDropsAReplacedFigure(t *testing.T) {
	t.Parallel()
	first, second, last := capsizes, searchGoesOn, tollRises
	first.Title, second.Title = "Four killed as ferry capsizes off Port Selwyn", "Port Selwyn ferry capsizes in storm, four killed"
	last.Title, last.Published = "What the divers found in the Marigold", april(15, 13)
	s := newSite(t, first, second, last)
	link := s.story(first.Title)
	s.get(link).says("h1", last.Title)
	s.get(link+"?at=2026-04-15T12:30").says("h1", "killed")
}
