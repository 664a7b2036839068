package newsroom

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// Filler returns n articles in nonsense words, each a story of its own, for load and fault tests.
func Filler(n int, start time.Time) []Article {
	return Generate(Load{Stories: n, Outlets: 8, Coverage: 1, Sentences: 8, Start: start, Every: time.Second})
}

// Load says how much news to generate.
type Load struct {
	Stories   int
	Outlets   int
	Coverage  int // articles in each story
	Sentences int // in each article
	Start     time.Time
	Every     time.Duration // between articles
}

// Generate returns articles in nonsense words, in order of publication, and the same ones for the same load.
// Each story has names of its own, and draws the rest from a vocabulary with word frequencies like English's.
func Generate(load Load) []Article {
	const vocabulary, namesInStory = 50_000, 12
	random := rand.New(rand.NewPCG(1, 2))
	common := rand.NewZipf(random, 1.1, 8, vocabulary)
	var articles []Article
	for story := range load.Stories {
		phrase := func() string {
			name := nonsense(vocabulary + story*namesInStory + random.IntN(namesInStory))
			return fmt.Sprintf("%s%s %s %s", strings.ToUpper(name[:1]), name[1:], nonsense(int(common.Uint64())), nonsense(int(common.Uint64())))
		}
		for report := range load.Coverage {
			paragraphs := make([]string, load.Sentences)
			for i := range paragraphs {
				paragraphs[i] = fmt.Sprintf("The %s was at the %s with %s after the %s.", phrase(), phrase(), phrase(), phrase())
			}
			articles = append(articles, Article{
				Outlet: fmt.Sprint("Outlet ", (story+report)%load.Outlets+1), Slug: fmt.Sprint("report-", len(articles)+1),
				Title: phrase() + " at " + phrase(), Text: strings.Join(paragraphs, "\n\n"),
				Published: load.Start.Add(time.Duration(len(articles)) * load.Every),
			})
		}
	}
	return articles
}

// nonsense spells a number in syllables.
func nonsense(n int) string {
	const consonants, vowels = "bdfgklmnprtvz", "aiou"
	var word []byte
	for n += len(consonants) * len(vowels); n > 0; n /= len(consonants) * len(vowels) {
		word = append(word, consonants[n%len(consonants)], vowels[n/len(consonants)%len(vowels)])
	}
	return string(word)
}
