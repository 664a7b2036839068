package facts_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"essence/internal/news"
	"essence/internal/text"
	"essence/summarizer/facts"
)

var wordings = []string{
	"A fire in Arden killed at least %d people, police said.", "The death toll rose to %d.", "The toll was revised down to %d.",
	"About %d people were injured, two of them badly.", "The blaze has burned %d00 acres.", "It is %d%% contained.",
	"Insurers put the damage at $%d million.", "In 1994 a fire killed %d people.", "Police arrested %d men.",
	"The fire was caused by lightning at %d pm.", "Police ruled out arson after %d hours.", "Some %d00 homes were without power.",
}

const scenery = "Smoke hung over the valley as crews worked along the ridge and neighbours carried water to the school."

// randomStory returns articles of some 400 words by a dozen outlets, with figures that drift upwards.
func randomStory(random *rand.Rand, articles int) []*text.Document {
	reports := make([]report, articles)
	for i := range reports {
		var body []string
		for _, w := range random.Perm(len(wordings))[:5] {
			body = append(body, fmt.Sprintf(wordings[w], 2+i/4+random.IntN(4)))
		}
		body = append(body, slices.Repeat([]string{scenery}, 20)...)
		reports[i] = report{fmt.Sprint("outlet", random.IntN(12)), float64(i / 2), strings.Join(body, " ")}
	}
	return story(reports...)
}

func TestRandomStories(t *testing.T) {
	seen := map[news.Change]bool{}
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		docs := randomStory(random, 1+random.IntN(20))
		all := factsOf(docs)
		for _, f := range all {
			if problem := problemWith(f, docs); problem != "" {
				t.Fatalf("seed %d, %s: %s in %s", seed, f.Label, problem, timeline(f))
			}
			for _, r := range f.Reports {
				seen[r.Change] = true
			}
		}
		random.Shuffle(len(docs), func(i, j int) { docs[i], docs[j] = docs[j], docs[i] })
		if shuffled := factsOf(docs); !reflect.DeepEqual(all, shuffled) {
			t.Fatalf("seed %d: the order of the input matters:\n%s\n%s", seed, findings(all), findings(shuffled))
		}
	}
	if len(seen) < 5 {
		t.Errorf("the stories only gave the changes %v", seen)
	}
}

// problemWith returns the first promise that a fact breaks, or "".
func problemWith(f news.Fact, docs []*text.Document) string {
	reported, firsts, current := map[news.ArticleID]bool{}, 0, false
	for i, r := range f.Reports {
		if r.Change == news.First {
			firsts++
		}
		switch {
		case docs[r.Article-1].Text[r.Start:r.End] != r.Quote:
			return "a quote is not where its citation says"
		case reported[r.Article]:
			return "an article reports twice"
		case i > 0 && r.At.Before(f.Reports[i-1].At):
			return "reports are out of order"
		case r.Value.Known() != (r.Change != ""), r.Value.Known() && firsts != 1:
			return "the first value is not the only one called first"
		case strings.Contains(r.Quote, "1994"):
			return "another event's figure is reported"
		}
		reported[r.Article], current = true, current || r.Value == f.Current
	}
	if !current {
		return "nobody reported the current value"
	}
	if again, _ := facts.AsOf(f, time.Time{}); !reflect.DeepEqual(again, f) {
		return "once stored it is judged as " + timeline(again)
	}
	return ""
}

// BenchmarkFacts leaves out the analysis of the text, which clustering and summaries share.
func BenchmarkFacts(b *testing.B) {
	for _, articles := range []int{10, 100, 1000} {
		docs := randomStory(rand.New(rand.NewPCG(1, 0)), articles)
		b.Run(fmt.Sprint(articles), func(b *testing.B) {
			for b.Loop() {
				facts.Read(docs).Facts(time.Time{})
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*articles), "µs/article")
		})
	}
}
