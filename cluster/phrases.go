package cluster

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"essence/internal/text"
)

const (
	maxKeyPhrases  = 6
	maxPhraseWords = 3
	phraseArticles = 24  // so many of a large story's articles are read, evenly spaced
	phraseTokens   = 160 // from the top of each
)

// A phrase is a run of up to three telling words, as first written in mid-sentence.
type phrase struct {
	written  string
	tokens   []text.Token
	inProse  bool // written is from mid-sentence, where its capitals can be believed
	uses     int
	articles int
	lastSeen *text.Document
	weight   float64
	longer   int // the uses of its commonest extension by one word
}

// KeyPhrases returns up to six words and collocations that set a story apart from news in
// general, the most telling first, spelled as its articles spell them.
func KeyPhrases(current []*text.Document) []string {
	voices := slices.DeleteFunc(slices.Clone(current), func(d *text.Document) bool { return d.CopyOf != 0 })
	if len(voices) == 0 {
		voices = current
	}
	voices = evenlySpaced(voices, phraseArticles)
	read := len(voices)
	counter := phraseCounter{places: make(map[uint64]int, read*phraseTokens), phrases: make([]phrase, 0, read*phraseTokens)}
	for _, d := range voices {
		start, end := plainTitle(d)
		counter.count(d, d.Tokens[:min(len(d.Tokens), phraseTokens)], false)
		counter.count(d, tokensWithin(d.TitleTokens, start, end), true)
	}
	return choosePhrases(counter.candidates(min(2, read)))
}

type phraseCounter struct {
	places  map[uint64]int
	phrases []phrase
}

func phraseKey(tokens []text.Token) (key uint64) {
	for _, t := range tokens {
		key = bits.RotateLeft64(key, 21) ^ uint64(t.Term)
	}
	return key
}

func (c *phraseCounter) count(d *text.Document, tokens []text.Token, isTitle bool) {
	source, weight := d.Text, 1.0
	if isTitle {
		source, weight = d.Title, 2
	}
	for i, first := range tokens {
		for j := i; j < min(len(tokens), i+maxPhraseWords) && !tokens[j].Is(text.Stop|text.Number); j++ {
			if j > i && !adjoin(source, tokens[j-1], tokens[j]) {
				break
			}
			p := c.find(tokens[i : j+1])
			if inProse := !isTitle && !first.Is(text.Opening); p.uses == 0 || inProse && !p.inProse {
				p.written, p.tokens, p.inProse = source[first.Start:tokens[j].End], tokens[i:j+1], inProse
			}
			p.uses++
			if p.lastSeen != d {
				p.lastSeen = d
				p.articles++
			}
			p.weight += weight * phraseTokens / float64(phraseTokens+i)
		}
	}
}

// adjoin reports whether only a space or a hyphen parts two words, or they are overlapping pairs of characters.
func adjoin(source string, a, b text.Token) bool {
	return b.Start < a.End || b.Start == a.End+1 && (source[a.End] == ' ' || source[a.End] == '-')
}

func (c *phraseCounter) find(tokens []text.Token) *phrase {
	key := phraseKey(tokens)
	place, known := c.places[key]
	if !known {
		place = len(c.phrases)
		c.places[key] = place
		c.phrases = append(c.phrases, phrase{})
	}
	return &c.phrases[place]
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
			for _, part := range []*phrase{c.find(p.tokens[1:]), c.find(p.tokens[:n-1])} {
				part.longer = max(part.longer, p.uses)
			}
		}
	}
	recurring = slices.DeleteFunc(recurring, func(p *phrase) bool {
		return float64(p.longer) >= boundShare*float64(p.uses) || utf8.RuneCountInString(p.written) < 2
	})
	for _, p := range recurring {
		p.weight *= p.interest()
	}
	slices.SortStableFunc(recurring, func(a, b *phrase) int { return cmp.Compare(b.weight, a.weight) })
	return recurring
}

// interest favours rare words, several words and names. A lone common word is often a verb.
func (p *phrase) interest() float64 {
	const rarestShare, loneWordFactor = 0.002, 0.5
	var rarity float64
	for _, t := range p.tokens {
		rarity -= math.Log(max(rarestShare, text.DocumentShare(t.Term)))
	}
	if len(p.tokens) == 1 && !(p.inProse && p.tokens[0].Is(text.Capital)) {
		return rarity * loneWordFactor
	}
	return rarity
}

// choosePhrases takes the best candidates that repeat no word.
func choosePhrases(candidates []*phrase) []string {
	var chosen []string
	var used []text.Term
	for _, p := range candidates {
		if slices.ContainsFunc(p.tokens, func(t text.Token) bool { return slices.Contains(used, t.Term) }) {
			continue
		}
		for _, t := range p.tokens {
			used = append(used, t.Term)
		}
		written := strings.TrimSuffix(strings.TrimSuffix(p.written, "'s"), "’s")
		if chosen = append(chosen, strings.Clone(written)); len(chosen) == maxKeyPhrases {
			break
		}
	}
	return chosen
}
