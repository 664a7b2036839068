package crawler

import (
	"math"
	"net/url"
	"slices"
	"strings"

	"essence/internal/news"
	"essence/internal/text"
)

const (
	topicTokens = 80 // from the top of each article, where a report says what it is about
	// tellingWords is how many of a topic's best words make a link as promising as one can be.
	tellingWords = 5
	// rarestShare is the share of articles below which a word counts as no rarer.
	rarestShare = 0.002
	// blindPromise is for a link that says nothing either way, such as "reported earlier".
	blindPromise = 0.05
)

// Topic knows a story's words, and so which links are likely to lead to more of it.
type Topic struct {
	language string
	weights  map[text.Term]float64
	full     float64
}

// NewTopic weighs the words of the articles' headlines and openings by their rarity in news
// at large and by how many of the articles use them. The first article sets the language.
func NewTopic(docs []*text.Document) Topic {
	topic := Topic{language: docs[0].Language, weights: map[text.Term]float64{}}
	for _, d := range docs {
		for _, tokens := range [][]text.Token{d.TitleTokens, d.Tokens[:min(len(d.Tokens), topicTokens)]} {
			for _, term := range contentTerms(tokens) {
				topic.weights[term] -= math.Log(max(rarestShare, text.DocumentShare(term)))
			}
		}
	}
	var weights []float64
	for _, weight := range topic.weights {
		weights = append(weights, weight)
	}
	slices.Sort(weights)
	for _, weight := range weights[max(0, len(weights)-tellingWords):] {
		topic.full += weight
	}
	return topic
}

// Promise scores a link from 0 to 1 by the topic's words in its text and address. Zero is not worth a request.
func (t Topic) Promise(link news.Entry) float64 {
	slug := slugOf(link.URL)
	var weight float64
	for _, term := range contentTerms(text.Tokenize(link.Title+"\n"+slug, t.language)) {
		weight += t.weights[term]
	}
	if weight > blindPromise*t.full {
		return min(1, weight/t.full)
	}
	if isMute := len(strings.Fields(link.Title)) < 4 && len(strings.Fields(slug)) < 6; isMute && hasSerial(slug) {
		return blindPromise
	}
	return 0
}

// slugOf returns the words of an address's path and query.
func slugOf(address string) string {
	u, err := url.Parse(withoutTracking(address))
	if err != nil {
		return ""
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("/-_.+=&", r) {
			return ' '
		}
		return r
	}, u.Path+" "+u.RawQuery)
}

// hasSerial reports whether the words of an address hold a year or an article's number, as a menu's do not.
func hasSerial(slug string) bool {
	const leastDigits = 4
	return slices.ContainsFunc(strings.FieldsFunc(slug, func(r rune) bool { return r < '0' || r > '9' }),
		func(digits string) bool { return len(digits) >= leastDigits })
}
