package jsonl

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"essence/internal/news"
)

// All the news in these tests is fictional.
const ferry = `{"id":"f","url":"https://www.lantern.example/ferry","title":"Ferry fares rise","text":"One.\n\nTwo.","published":"2026-04-16T13:40:00Z"}`

func fileOf(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func readAll(t testing.TB, content string) (articles []Article, problems []string) {
	t.Helper()
	for a, err := range Articles([]string{fileOf(t, "in.jsonl", content)}) {
		if err != nil {
			problems = append(problems, err.Error())
		} else {
			articles = append(articles, a)
		}
	}
	return articles, problems
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want, _ := readAll(t, ferry)
	if len(want) != 1 || want[0].Outlet.Site != "lantern.example" || want[0].Text != "One.\n\nTwo." {
		t.Fatalf("the clean file gives %+v", want)
	}
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	if _, err := zipper.Write([]byte(ferry)); err != nil || zipper.Close() != nil {
		t.Fatal("cannot zip")
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(ferry + "\r\n")
	dated := func(spelling string) string { return strings.Replace(ferry, `"2026-04-16T13:40:00Z"`, spelling, 1) }
	for name, content := range map[string]string{
		"mark, CRLF and blank lines": "\ufeff\r\n" + ferry + "\r\n \r\n",
		"lone CR":                    " \r" + ferry + "\r \r",
		"colour codes":               strings.Replace(ferry, `One.`, `\u001b[1;32mOne.\u001b[0m`, 1),
		"gzip":                       zipped.String(),
		"UTF-16":                     wide,
		"capital keys":               strings.Replace(ferry, `"title"`, `"Title"`, 1),
		"CRLF and NUL in the text":   strings.Replace(ferry, `\n\n`, `\u0000\r\n\r\n`, 1),
		"no zone":                    dated(`"2026-04-16 13:40"`),
		"offset":                     dated(`"2026-04-16T15:40:00.000+0200"`),
		"mail style":                 dated(`"Thu, 16 Apr 2026 13:40:00 GMT"`),
		"Unix time":                  dated(`1776346800`),
	} {
		got, problems := readAll(t, content)
		if diff := cmp.Diff(want, got); diff != "" || problems != nil {
			t.Errorf("%s: %v\n%s", name, problems, diff)
		}
	}
}

func TestBadLinesAreNamedAndTheRestRead(t *testing.T) {
	articles, problems := readAll(t, strings.Join([]string{
		`{"title":"cut off`, ferry, `[1]`, `{"url":"https://a.example/"}`, `{"title":3}`,
		`{"title":"a","published":"01/02/2026"}`, "{\"title\":\"caf\xe9\"}",
	}, "\n"))
	want := []string{":1: not valid JSON", ":3: not a JSON object", `:4: an article needs a "title"`, `:5: "title" cannot be a JSON number`, `:6: the time "01/02/2026" is unclear`, ":7: not UTF-8"}
	if len(articles) != 1 || !slices.EqualFunc(problems, want, strings.Contains) {
		t.Errorf("read %d articles, with the problems %q", len(articles), problems)
	}
}

func TestLinesAreCountedAlikeWhateverEndsThem(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		articles, problems := readAll(t, ferry+end+ferry+end+"oops"+end)
		if len(articles) != 2 || len(problems) != 1 || !strings.Contains(problems[0], ":3:") {
			t.Errorf("with %q, read %d articles and the problems %q", end, len(articles), problems)
		}
	}
}

func TestWriteIsReadBack(t *testing.T) {
	noon := time.Date(2026, 4, 16, 12, 0, 0, 0, time.UTC)
	first := news.Article{
		ID: 1, Revision: 1, URL: "https://relay.example/x", Outlet: news.Outlet{Site: "lantern.example", Name: "The Lantern"},
		Title: "Two <hurt>", Text: "Two were hurt.", Language: "en", Published: noon, Kind: news.LiveBlog, Section: "world",
	}
	second, third := first, first
	second.Revision, second.Text, second.Edited = 2, "Three were hurt.", noon.Add(time.Hour)
	third.Revision, third.Title, third.Edited = 3, "Three hurt", noon.Add(2*time.Hour)
	want := []news.Article{first, second, third}
	var written strings.Builder
	if err := Write(&written, want); err != nil {
		t.Fatal(err)
	}
	got, _ := readAll(t, written.String())
	if diff := cmp.Diff(want, got[0].Texts()); diff != "" {
		t.Error(diff)
	}
}

func TestLooseArticlesMakeOneLastStory(t *testing.T) {
	paths := []string{
		fileOf(t, "note.txt", "A plain note."),
		fileOf(t, "page.html", "<p>A page."),
		fileOf(t, "in.jsonl", `{"id":7,"words":50,"articles":[{"id":"a","text":"A."}],"previous":[{"text":"B."}]}`+"\n"+ferry),
	}
	var got []string
	for story, err := range Stories(paths, func(html []byte) (news.Article, error) { return news.Article{Text: string(html[3:])}, nil }) {
		if err != nil {
			t.Fatal(err)
		}
		for _, d := range story.Documents() {
			got = append(got, story.Name+" "+filepath.Base(story.NameOf(d.ID))+" "+d.Sentences[0].In(d.Text))
		}
	}
	if want := []string{"7 a A.", "story note.txt A plain note.", "story page.html A page.", "story f One."}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSpoolSortsByPublication(t *testing.T) {
	articles, _ := readAll(t, `{"text":"undated"}`+"\n"+`{"text":"late","published":"2026-05-01"}`+"\n"+`{"text":"early","published":"2026-04-01"}`)
	spool, err := NewSpool()
	if err != nil {
		t.Fatal(err)
	}
	defer spool.Close()
	for _, a := range articles {
		if err := spool.Add(a); err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	for texts, err := range spool.ByPublication() {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, texts[0].Text)
	}
	if want := []string{"early", "late", "undated"}; !slices.Equal(got, want) || spool.Len() != 0 {
		t.Errorf("got %q with %d left", got, spool.Len())
	}
}

func FuzzArticlesAreFitToStore(f *testing.F) {
	f.Add(ferry)
	f.Add(`{"title":"\u0000\ud800 a","revisions":[{"text":"\u001b[2J"}],"published":1776346800}`)
	f.Fuzz(func(t *testing.T, raw string) {
		if raw == "" {
			return
		}
		l, err := decodeLine([]byte(raw))
		if err != nil {
			return
		}
		a, err := l.article(1, "")
		for _, revision := range a.Texts() {
			if all := revision.Title + revision.Text + revision.Outlet.Name; err == nil && strings.ContainsAny(all, "\x00\x1b\r") {
				t.Fatalf("control characters in %q", all)
			}
		}
	})
}
