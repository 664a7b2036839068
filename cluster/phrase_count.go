package cluster

import (
	"math/bits"
	"slices"
	"strings"

	"essence/internal/text"
)

// A phrase is a run of up to four telling words, as first written in mid-sentence.
type phrase struct {
	written  string
	tokens   []text.Token
	inProse  bool // written is from mid-sentence, where its capitals can be believed
	inTitle  bool
	uses     int
	articles int
	lastSeen *text.Document
	weight   float64
	longer   int // the uses of its commonest extension by one word
}

type phraseCounter struct {
	places      map[uint64]int
	phrases     []phrase
	commonplace map[text.Term]bool
}

func (c *phraseCounter) noteCommonplace(d *text.Document) {
	v, err := decodeVector([]byte(d.Vector))
	if err != nil {
		return // it has left the window
	}
	var common featureTable
	for _, f := range v.features {
		if f.is(isCommonplace) {
			common.add(f)
		}
	}
	for _, t := range slices.Concat(d.TitleTokens, d.Tokens[:min(len(d.Tokens), phraseTokens)]) {
		if place, _ := common.find(v.featureOf(t.Term)); place >= 0 {
			c.commonplace[t.Term] = true
		}
	}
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
		if first.Start > 0 && isJoiner(source[first.Start-1]) {
			continue
		}
		for j := i; j < min(len(tokens), i+maxPhraseWords) && !tokens[j].Is(text.Stop|text.Number); j++ {
			if j > i && !adjoin(source, tokens[j-1], tokens[j]) {
				break
			}
			if end := int(tokens[j].End); end < len(source) && isJoiner(source[end]) {
				continue
			}
			p := c.find(tokens[i : j+1])
			if inProse := !isTitle && !first.Is(text.Opening); p.uses == 0 || inProse && !p.inProse {
				p.written, p.tokens, p.inProse = source[first.Start:tokens[j].End], tokens[i:j+1], inProse
			}
			p.uses++
			p.inTitle = p.inTitle || isTitle
			if p.lastSeen != d {
				p.lastSeen = d
				p.articles++
			}
			p.weight += weight * phraseTokens / float64(phraseTokens+i)
		}
	}
}

// isJoiner reports whether the tokens on either side of c are parts of one word, as in "R&D".
func isJoiner(c byte) bool { return c == '&' || c == '/' }

// adjoin reports whether only a space, hyphen or joiner parts two words, or they are overlapping pairs of characters.
func adjoin(source string, a, b text.Token) bool {
	if b.Start != a.End+1 {
		return b.Start < a.End
	}
	gap := source[a.End]
	return (gap == ' ' || gap == '-' || isJoiner(gap)) && withoutPossessive(a.In(source)) == a.In(source)
}

func withoutPossessive(s string) string {
	return strings.TrimSuffix(strings.TrimSuffix(s, "'s"), "’s")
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

func (c *phraseCounter) known(tokens []text.Token) *phrase {
	if place, known := c.places[phraseKey(tokens)]; known {
		return &c.phrases[place]
	}
	return nil
}
