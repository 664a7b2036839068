package summarizer_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"essence/internal/news"
	"essence/internal/text"
	"essence/summarizer"
)

// The parts of a made-up sentence, which between them call on every deletion.
var sentenceParts = [][]string{
	{"", "", "", "But ", "Meanwhile, ", "VALMORA (Wire) - ", "Speaking in Arden, ", "On Monday, "},
	{"Mayor Ines Moreau", "Moreau", "She", "Skipper Tomas Brandt, 54,", "The harbour board", "Valmora Museum, which opened in 1902,", "A union — not the largest —"},
	{" ", " ", " also ", " yesterday ", " never ", " reportedly "},
	{"bought", "sold", "closed", "inspected", "repaired", "painted", "insured", "moved"},
	{" the old bridge", " 40 fishing boats", " a warehouse (not a shop)", " a tram depot (built in 1950)", ` the "last, best school"`, " twelve medieval maps"},
	{" in Lucerra", " near the northern railway", " beside the Senn", " with public money", " during a storm"},
	{"", "", ", angering local traders", ", which did not please traders", " after a long dispute", ", allegedly breaking the law"},
	{".", ".", ", police said.", ", according to a clerk."},
}

// keptWords may never be cut from a sentence.
var keptWords = []string{"not", "never", "reportedly", "allegedly", "said", "according", "best"}

func madeUpStory(random *rand.Rand, articles, sentences int) []news.Article {
	story := make([]news.Article, articles)
	for i := range story {
		paragraphs := make([]string, sentences/2+1+random.IntN(sentences))
		for j := range paragraphs {
			for _, parts := range sentenceParts {
				paragraphs[j] += parts[random.IntN(len(parts))]
			}
		}
		story[i] = report(fmt.Sprint("outlet", i%40), random.IntN(72), "Harbour board sold boats", paragraphs...)
	}
	return story
}

func wordsOf(s string) (words []string) {
	for _, t := range text.Tokenize(s, "en") {
		words = append(words, strings.ToLower(t.In(s)))
	}
	return words
}

// checkFaithful demands that a sentence is the words at the place that it cites, in order, less only some that may go.
func checkFaithful(t *testing.T, s news.Sentence, article news.Article) {
	t.Helper()
	cited := article.Title
	if !s.Title {
		cited = article.Text[s.Start:s.End]
	}
	rest := wordsOf(s.Text)
	for _, word := range wordsOf(cited) {
		if len(rest) > 0 && rest[0] == word {
			rest = rest[1:]
		} else if slices.Contains(keptWords, word) {
			t.Fatalf("%q was cut from %q to give %q", word, cited, s.Text)
		}
	}
	if len(rest) > 0 {
		t.Fatalf("%q is not in %q", s.Text, cited)
	}
}

func TestEverySummaryIsFaithfulShortEnoughAndRepeatable(t *testing.T) {
	random, shortened := rand.New(rand.NewPCG(1, 2)), 0
	for range 200 {
		story := madeUpStory(random, 1+random.IntN(6), 8)
		o := summarizer.Options{
			Words: 5 + random.IntN(200), Excerpt: random.IntN(2) == 0, Brief: random.IntN(2) == 0, Query: []string{"", "fishing boats"}[random.IntN(2)],
			Method:     append(summarizer.Methods(), "", "", "")[random.IntN(len(summarizer.Methods())+3)],
			Redundancy: []summarizer.Redundancy{"", summarizer.MMR, summarizer.PivotedQR, summarizer.Unfiltered}[random.IntN(4)],
		}
		got := summarize(o, story...)
		if words := len(strings.Fields(joined(got))); words == 0 || words > o.Words {
			t.Fatalf("%+v gave %d words", o, words)
		}
		for _, s := range got {
			checkFaithful(t, s, story[s.Article-1])
			if len(s.Text) < s.End-s.Start {
				shortened++
			}
		}
		if again := summarize(o, story...); !reflect.DeepEqual(got, again) {
			t.Fatalf("%+v gave two summaries:\n%s\n\n%s", o, joined(got), joined(again))
		}
	}
	if shortened == 0 {
		t.Error("no sentence was shortened, so deletions went untested")
	}
}

func TestNoNumberOfExcerptsGivesMostOfAnArticle(t *testing.T) {
	story := madeUpStory(rand.New(rand.NewPCG(3, 4)), 6, 8)
	for i, article := range story {
		quoted, id := map[int]int{}, news.ArticleID(i+1)
		for _, method := range summarizer.Methods() {
			for _, only := range [][]news.ArticleID{nil, {id}} {
				for _, s := range summarize(summarizer.Options{Words: 10_000, Excerpt: true, Method: method, Only: only}, story...) {
					if s.Article == id && !s.Title {
						quoted[s.Start] = s.End - s.Start
					}
				}
			}
		}
		total := 0
		for _, length := range quoted {
			total += length
		}
		if 2*total > len(article.Text) {
			t.Errorf("article %d: %d of %d bytes were quoted", id, total, len(article.Text))
		}
	}
}

func FuzzSummarize(f *testing.F) {
	for _, a := range append(flood(), madeUpStory(rand.New(rand.NewPCG(5, 6)), 4, 4)...) {
		f.Add(a.Text[:min(len(a.Text), 400)])
	}
	f.Fuzz(func(t *testing.T, written string) {
		story := append(flood(), report("fuzz", 1, "Valmora", strings.ToValidUTF8(written, "")))
		for _, articles := range [][]news.Article{story, story[3:]} {
			for _, s := range summarize(summarizer.Options{Words: 300}, articles...) {
				if a := articles[s.Article-1]; !s.Title && (s.Start >= s.End || s.End > len(a.Text)) {
					t.Errorf("%q cites bytes %d to %d of %d", s.Text, s.Start, s.End, len(a.Text))
				}
			}
		}
	})
}

func BenchmarkSummarize(b *testing.B) {
	benchmarkSizes(b, func(story *summarizer.Story) { story.Summarize(summarizer.Options{}) })
}

func BenchmarkHistory(b *testing.B) {
	benchmarkSizes(b, func(story *summarizer.Story) { story.History(nil) })
}

func benchmarkSizes(b *testing.B, run func(*summarizer.Story)) {
	for _, articles := range []int{10, 500, 5000} {
		b.Run(fmt.Sprint(articles), func(b *testing.B) {
			docs := analyze(madeUpStory(rand.New(rand.NewPCG(7, 8)), articles, 20)...)
			b.ReportAllocs()
			for b.Loop() {
				run(summarizer.Read(docs))
			}
		})
	}
}
