package cluster

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"essence/internal/text"
)

const (
	maxKeyPhrases  = 6
	maxPhraseWords = 4
	phraseArticles = 24  // so many of a large story's articles are read, evenly spaced
	phraseTokens   = 160 // from the top of each
)

// KeyPhrases returns up to six words and collocations that set a story apart from news in
// general, the most telling first, spelled as its articles spell them. Documents that have their
// Vector also tell it which words are commonplace in the reader's own feeds.
func KeyPhrases(current []*text.Document) []string {
	voices := slices.DeleteFunc(slices.Clone(current), func(d *text.Document) bool { return d.CopyOf != 0 })
	if len(voices) == 0 {
		voices = current
	}
	voices = evenlySpaced(voices, phraseArticles)
	read := len(voices)
	counter := phraseCounter{places: make(map[uint64]int, read*phraseTokens), phrases: make([]phrase, 0, read*phraseTokens), commonplace: map[text.Term]bool{}}
	for _, d := range voices {
		counter.noteCommonplace(d)
		start, end := plainTitle(d)
		counter.count(d, d.Tokens[:min(len(d.Tokens), phraseTokens)], false)
		counter.count(d, tokensWithin(d.TitleTokens, start, end), true)
	}
	return choosePhrases(counter.candidates(min(2, read)))
}

// candidates returns the phrases that recur and are not just part of a longer one, the most telling first.
func (c *phraseCounter) candidates(leastArticles int) []*phrase {
	const boundShare = 0.6 // a phrase that has the same neighbour so often is not whole without it
	var recurring []*phrase
	for i := range c.phrases {
		p := &c.phrases[i]
		if p.uses < 2 || p.articles < leastArticles {
			continue
		}
		recurring = append(recurring, p)
		if n := len(p.tokens); n > 1 {
			for _, part := range [][]text.Token{p.tokens[1:], p.tokens[:n-1]} {
				if shorter := c.known(part); shorter != nil {
					shorter.longer = max(shorter.longer, p.uses)
				}
			}
		}
	}
	recurring = slices.DeleteFunc(recurring, func(p *phrase) bool {
		return float64(p.longer) >= boundShare*float64(p.uses) || !c.namesSomething(p)
	})
	for _, p := range recurring {
		p.weight *= c.interest(p)
	}
	slices.SortStableFunc(recurring, func(a, b *phrase) int { return cmp.Compare(b.weight, a.weight) })
	return recurring
}

// namesSomething weeds out what a reader would not take for a subject. With no parts of speech to go by,
// it trusts names, and other words only as far as the titles use them.
func (c *phraseCounter) namesSomething(p *phrase) bool {
	if !slices.ContainsFunc(p.tokens, func(t text.Token) bool { return !c.commonplace[t.Term] }) {
		return false
	}
	// A short word is more often an abbreviation such as "Ltd" than a name, unless a title has it.
	if letters := utf8.RuneCountInString(p.written); letters < 2 || letters <= 3 && !p.inTitle {
		return false
	}
	if p.isName() {
		return true
	}
	if p.lastSeen.Language == "en" && (strings.HasSuffix(p.written, "ed") || strings.HasSuffix(p.written, "ly")) {
		return false
	}
	last := c.known(p.tokens[len(p.tokens)-1:])
	return p.lastSeen.Title == "" || last != nil && last.inTitle
}

func (p *phrase) isName() bool {
	return p.inProse && p.tokens[0].Is(text.Capital) && p.tokens[len(p.tokens)-1].Is(text.Capital)
}

// interest favours rare words, several words and names. A lone common word is often a verb.
func (c *phraseCounter) interest(p *phrase) float64 {
	const rarestShare, loneWordFactor = 0.002, 0.5
	var rarity float64
	for _, t := range p.tokens {
		if !c.commonplace[t.Term] {
			rarity -= math.Log(max(rarestShare, text.DocumentShare(t.Term)))
		}
	}
	if len(p.tokens) == 1 && !p.isName() {
		return rarity * loneWordFactor
	}
	return rarity
}

// choosePhrases takes the best candidates that repeat no word.
func choosePhrases(candidates []*phrase) []string {
	var chosen []string
	var used []text.Term
	for _, p := range candidates {
		written := withoutPossessive(p.written)
		if slices.ContainsFunc(p.tokens, func(t text.Token) bool { return slices.Contains(used, t.Term) }) ||
			slices.ContainsFunc(chosen, func(other string) bool { return derived(other, written) || derived(written, other) }) {
			continue
		}
		for _, t := range p.tokens {
			used = append(used, t.Term)
		}
		if chosen = append(chosen, strings.Clone(written)); len(chosen) == maxKeyPhrases {
			break
		}
	}
	return chosen
}

// derived reports whether a word is another with an ending that stemmers leave, as "Nepali" is of "Nepal".
func derived(word, root string) bool {
	const shortestRoot, longestEnding = 4, 4
	return len(root) >= shortestRoot && len(word) <= len(root)+longestEnding && strings.HasPrefix(word, root)
}
