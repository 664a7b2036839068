package cluster

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"essence/internal/news"
	"essence/internal/text"
)

// Headline picks the title that best stands for a story, given each article's current text:
// one that says what the others say, is recent, and is plainly worded. Commentary is chosen
// only where there is no reporting. A story with no titles is headed by an opening sentence.
func Headline(current []*text.Document) news.Headline {
	eligible := mostEligible(current)
	if len(eligible) == 0 {
		return news.Headline{}
	}
	best := eligible[0]
	if len(eligible) > 1 {
		best = bestTitled(eligible, current)
	}
	if best.Title == "" {
		return openingOf(best)
	}
	start, end := plainTitle(best)
	citation := best.CiteTitle()
	citation.Start, citation.End = start, end
	return news.Headline{Citation: citation, Text: best.Title[start:end]}
}

// mostEligible returns the documents of the best sort that the story has.
func mostEligible(docs []*text.Document) []*text.Document {
	sortOf := func(d *text.Document) int {
		switch {
		case d.Title == "":
			return 3
		case d.Kind.Commentary():
			return 2
		case d.Kind.Sprawling():
			return 1
		}
		return 0
	}
	var eligible []*text.Document
	for _, d := range docs {
		if len(eligible) == 0 || sortOf(d) < sortOf(eligible[0]) {
			eligible = append(eligible[:0], d)
		} else if sortOf(d) == sortOf(eligible[0]) {
			eligible = append(eligible, d)
		}
	}
	return eligible
}

func bestTitled(eligible, all []*text.Document) *text.Document {
	const (
		copyFactor       = 0.9 // so that the original is credited
		supersededFactor = 0.7
		priorityFactor   = 0.15
	)
	now := newPresent(eligible)
	topic := newTopic(all, now)
	var best *text.Document
	bestScore := -1.0
	for _, d := range eligible {
		start, end := plainTitle(d)
		tokens := tokensWithin(d.TitleTokens, start, end)
		score := topic.centrality(tokens) * plainness(d.Title, tokens, d.Title[start:end]) *
			(1 + now.freshness(d)) * (1 + priorityFactor*float64(d.Outlet.Priority))
		if d.CopyOf != 0 {
			score *= copyFactor
		}
		if now.supersedes(d) {
			score *= supersededFactor
		}
		if score > bestScore || score == bestScore && cmp.Or(d.At().Compare(best.At()), cmp.Compare(d.ID, best.ID)) < 0 {
			best, bestScore = d, score
		}
	}
	return best
}

// A topic is how strongly a story's titles and opening sentences use each word.
type topic map[text.Term]float64

func newTopic(docs []*text.Document, now present) topic {
	const leadTokens, leadWeight, copyWeight = 30, 0.4, 0.25
	t := make(topic, leadTokens*min(len(docs), 10))
	note := func(tokens []text.Token, weight float64) {
		for _, token := range tokens {
			if !token.Is(text.Stop) {
				t[token.Term] += weight
			}
		}
	}
	for _, d := range docs {
		weight := 1 + now.freshness(d)
		if d.CopyOf != 0 {
			weight *= copyWeight
		}
		note(d.TitleTokens, weight)
		note(d.Tokens[:min(len(d.Tokens), leadTokens)], weight*leadWeight)
	}
	return t
}

// centrality is the cosine of a title with the topic, but for a constant factor.
func (t topic) centrality(title []text.Token) float64 {
	const shortest, longestRead = 5, 40 // a title of fewer telling words gains nothing by its brevity
	var sum float64
	words := 0
	title = title[:min(len(title), longestRead)]
	for i, token := range title {
		if token.Is(text.Stop) {
			continue
		}
		words++
		if !slices.ContainsFunc(title[:i], func(earlier text.Token) bool { return earlier.Term == token.Term }) {
			sum += t[token.Term]
		}
	}
	return sum / math.Sqrt(float64(max(words, shortest)))
}

// teaserWords mark a headline that sells or addresses the reader rather than says what happened.
var teaserWords = map[string]bool{
	"why": true, "how": true, "what": true, "here's": true, "here’s": true, "you": true, "your": true, "we": true, "i": true,
	"watch": true, "video": true, "photos": true, "live": true, "latest": true, "breaking": true, "exclusive": true,
	"update": true, "updates": true, "explained": true, "explainer": true, "takeaways": true, "analysis": true,
}

// plainness is 1 for a statement of ordinary length, and less for each way in which a title is not one.
func plainness(title string, tokens []text.Token, plain string) float64 {
	const penalty, mild, longTitle = 0.6, 0.85, 18
	factor := 1.0
	if strings.ContainsAny(plain, "?!？！") || strings.HasSuffix(plain, "...") || strings.HasSuffix(plain, "…") {
		factor *= penalty
	}
	if slices.ContainsFunc(tokens, func(t text.Token) bool { return teaserWords[strings.ToLower(t.In(title))] }) {
		factor *= penalty
	}
	if strings.ContainsFunc(plain, unicode.IsUpper) && !strings.ContainsFunc(plain, unicode.IsLower) {
		factor *= penalty
	}
	if strings.ContainsAny(plain, ":;|") || strings.IndexAny(plain, `"'‘“`) == 0 {
		factor *= mild
	}
	if strings.Count(plain, " ") >= longTitle {
		factor *= mild
	}
	return factor
}

// openingOf makes a headline of an untitled article's first words.
func openingOf(d *text.Document) news.Headline {
	const mostTokens = 24
	if len(d.Sentences) == 0 {
		return news.Headline{Citation: d.Cite(0, 0)}
	}
	first := d.Sentences[0]
	end, ellipsis := first.End, ""
	if len(first.Tokens) > mostTokens {
		end, ellipsis = int(first.Tokens[mostTokens-1].End), "…"
	}
	return news.Headline{Citation: d.Cite(first.Start, end), Text: text.CleanLine(d.Text[first.Start:end]) + ellipsis}
}
