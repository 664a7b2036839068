// Package summarizer summarizes a story in its articles' own sentences.
//
// A summary is made in five steps, each in its own files:
//
//   - read: trim each sentence safely, and note its flaws and what it needs said before it (source.go);
//   - gather: pool the current reporting, less what has been overtaken (pool.go);
//   - weigh: rank sentences by LexRank, and from that weigh words and word pairs (lexrank.go, model.go);
//   - select: fill a draft that refuses whatever would not read well (draft.go, repeat.go, coverage.go, brief.go, classic.go);
//   - present: order the sentences and credit the outlets that agree (order.go, alsoin.go).
package summarizer

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"essence/internal/news"
	"essence/internal/text"
	"essence/summarizer/facts"
)

// Version changes when stored summaries are worth making again.
const Version = 4

// DefaultWords is the length of a summary when none is asked for, and of every stored version.
const DefaultWords = 100

// Options say what kind of summary to make. The zero value gives DefaultWords on the whole story as it stands.
type Options struct {
	Words int     // the most words, counted by splitting on white space
	Share float64 // when Words is zero: the most words, as a share of all the articles' words
	Query string  // a topic or question to focus on

	Method     Method
	Redundancy Redundancy // replaces a classic method's own filter
	Model      *Model     // replaces the shipped weights, for training and cross-validation

	AsOf     time.Time        // ignore texts after this news time
	Since    time.Time        // the reader knows the texts up to this news time
	Previous []*text.Document // the reader knows these too
	Only     []news.ArticleID // when not empty, ignore all other articles

	// Excerpt quotes only from the first half of any article, or else its first sentence.
	Excerpt bool
	// Brief keeps to the latest event, and stops short of the limit rather than risk a repetition or a stray sentence.
	// It applies to the default method, with no query and nothing known to the reader.
	Brief bool
}

// Story is a story's texts, with the work that its summaries share. It is not safe for concurrent use.
type Story struct {
	docs       []*text.Document
	sources    map[*text.Document]*source
	vocabulary *vocabulary
	tracker    func() *facts.Tracker
	headline   func([]*text.Document) news.Headline // may be nil
}

// Read takes every revision of every article of a story, with copies marked. It does no work until asked.
func Read(docs []*text.Document) *Story {
	return &Story{
		docs:       docs,
		sources:    make(map[*text.Document]*source, len(docs)),
		vocabulary: newVocabulary(len(docs)),
		tracker:    sync.OnceValue(func() *facts.Tracker { return facts.Read(docs) }),
	}
}

// Facts returns the story's facts as they stand now.
func (s *Story) Facts() []news.Fact { return s.tracker().Facts(time.Time{}) }

// Outdated returns the sentences and titles that give a figure which had been replaced by asOf.
func (s *Story) Outdated(asOf time.Time) []news.Citation { return s.tracker().Outdated(asOf) }

// Summarize returns a summary in reading order. It is empty when there is no text,
// nothing that the reader does not know, or no sentence or headline short enough.
func (s *Story) Summarize(o Options) []news.Sentence {
	if len(o.Only) > 0 {
		only := setOf(o.Only, func(id news.ArticleID) news.ArticleID { return id })
		s = Read(slices.DeleteFunc(slices.Clone(s.docs), func(d *text.Document) bool { return !only[d.ID] })).Under(s.headline)
	}
	p := s.gather(o)
	return p.present(p.choose())
}

// choose falls back on flawed prose and then on headlines, since a poor summary serves better than none.
func (p *pool) choose() []*wording {
	if picks := p.Method.choose(p); len(picks) > 0 {
		return picks
	}
	if len(p.previous) > 0 && len(p.sentences) > 0 {
		return nil
	}
	return p.lastResort()
}

func (p *pool) present(picks []*wording) []news.Sentence {
	sentences := make([]news.Sentence, len(picks))
	for i, w := range picks {
		sentences[i] = news.Sentence{Citation: w.citation(), Text: w.String(), AlsoIn: p.alsoIn(w)}
	}
	return sentences
}

// limit returns the most words that a summary of docs may have.
func (o Options) limit(docs []*text.Document) int {
	if o.Words > 0 || o.Share <= 0 {
		return cmp.Or(max(o.Words, 0), DefaultWords)
	}
	words := 0
	for _, d := range docs {
		words += countWords(d.Text, len(d.Tokens))
	}
	return int(math.Ceil(min(o.Share, 1) * float64(words)))
}

// countWords counts by white space, or as two characters to a word in scripts that are written without it.
func countWords(s string, tokens int) int {
	words := 0
	for range strings.FieldsSeq(s) {
		words++
	}
	return max(words, tokens/2)
}
