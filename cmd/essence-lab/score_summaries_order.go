package main

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"essence/internal/news"
	"essence/internal/text"
	"essence/summarizer"
)

// standIn is another article's sentence that says what a held-out article says at some place.
type standIn struct {
	citation news.Citation
	position int // in its own article
}

// measureOrdering asks whether we order sentences from several articles as a journalist would. Each article in turn is
// held out, and its sentences are replaced by the closest ones in the other articles. Those after the first are
// shuffled and put in order again, and the result is compared with the held-out article's order.
func (set summarySet) measureOrdering() string {
	const fewest = 4
	random := rand.New(rand.NewPCG(1, 1))
	var experts, position, trials float64
	for _, task := range set.tasks {
		originals := slices.DeleteFunc(slices.Clone(task.docs), func(d *text.Document) bool { return d.CopyOf != 0 })
		for i, heldOut := range originals {
			others := slices.Concat(originals[:i], originals[i+1:])
			want := findStandIns(heldOut, others)
			if len(want) < fewest {
				continue
			}
			shuffled := slices.Clone(want)
			rest := shuffled[1:]
			random.Shuffle(len(rest), func(a, b int) { rest[a], rest[b] = rest[b], rest[a] })
			voted := summarizer.Read(others).Arrange(citationsOf(shuffled))
			if len(voted) != len(want) {
				continue
			}
			slices.SortStableFunc(rest, func(a, b standIn) int { return a.position - b.position })
			experts += kendallTau(citationsOf(want[1:]), voted[1:])
			position += kendallTau(citationsOf(want[1:]), citationsOf(rest))
			trials++
		}
	}
	if trials == 0 {
		return "too short"
	}
	return fmt.Sprintf("%.2f / %.2f (%.0f)", experts/trials, position/trials, trials)
}

// findStandIns takes no more than two sentences from one article, or position would simply give the order back.
func findStandIns(heldOut *text.Document, others []*text.Document) []standIn {
	const most, leastShared, fewestTerms = 6, 0.4, 5
	var found []standIn
	taken := map[news.ArticleID]int{}
	for _, s := range heldOut.Sentences {
		terms := map[text.Term]bool{}
		for _, t := range s.Tokens {
			if !t.Is(text.Stop) {
				terms[t.Term] = true
			}
		}
		best, bestShared := standIn{}, leastShared
		for _, d := range others {
			for position, candidate := range d.Sentences {
				if shared := sharedTerms(terms, candidate.Tokens); shared > bestShared && taken[d.ID] < 2 {
					best, bestShared = standIn{d.Cite(candidate.Start, candidate.End), position}, shared
				}
			}
		}
		if len(terms) >= fewestTerms && bestShared > leastShared && !slices.Contains(found, best) {
			found = append(found, best)
			taken[best.citation.Article]++
		}
		if len(found) == most {
			break
		}
	}
	return found
}

// sharedTerms is Dice's coefficient of terms and the content words of tokens.
func sharedTerms(terms map[text.Term]bool, tokens []text.Token) float64 {
	shared, content := 0, 0
	for _, t := range tokens {
		if !t.Is(text.Stop) {
			content++
			if terms[t.Term] {
				shared++
			}
		}
	}
	return 2 * float64(shared) / float64(max(1, len(terms)+content))
}

func citationsOf(standIns []standIn) []news.Citation {
	citations := make([]news.Citation, len(standIns))
	for i, s := range standIns {
		citations[i] = s.citation
	}
	return citations
}

// kendallTau is 1 when got is in the order of want, -1 when it is reversed, and 0 on average by chance.
func kendallTau(want, got []news.Citation) float64 {
	var agreement, pairs float64
	for i, a := range got {
		for _, b := range got[i+1:] {
			pairs++
			if slices.Index(want, a) < slices.Index(want, b) {
				agreement++
			}
		}
	}
	return 2*agreement/pairs - 1
}
