// Package text is the one analysis that clustering, summarizing, facts and search share:
// tokens with byte offsets, stems, sentences, word frequencies and copies.
package text

import (
	"time"

	"essence/internal/news"
)

// Document is an article with its words and sentences found.
type Document struct {
	news.Article

	TitleTokens []Token
	Tokens      []Token
	Sentences   []Sentence
}

// Analyze finds an article's words and sentences, and its language if it states none.
func Analyze(a news.Article) *Document {
	if a.Language == "" {
		a.Language = DetectLanguage(a.Title + "\n" + a.Text[:min(len(a.Text), detectionSample)])
	}
	d := &Document{Article: a, TitleTokens: Tokenize(a.Title, a.Language), Tokens: Tokenize(a.Text, a.Language)}
	if len(d.TitleTokens) > 0 {
		d.TitleTokens[0].Flags |= Opening
	}
	d.Sentences = splitSentences(a.Text, d.Tokens)
	return d
}

// Current returns each article's latest text up to asOf, in the order in which the
// articles first appear in docs. A zero asOf sets no limit.
func Current(docs []*Document, asOf time.Time) []*Document {
	current := make([]*Document, 0, len(docs))
	place := make(map[news.ArticleID]int, len(docs))
	for _, d := range docs {
		if !asOf.IsZero() && d.At().After(asOf) {
			continue
		}
		if i, seen := place[d.ID]; !seen {
			place[d.ID] = len(current)
			current = append(current, d)
		} else if d.Revision >= current[i].Revision {
			current[i] = d
		}
	}
	return current
}
