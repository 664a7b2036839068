package claim

import (
	"slices"
	"strings"
	"time"

	"essence/internal/text"
)

// word is a word, a phrase from the tables, a punctuation mark or a whole quantity.
type word struct {
	*entry

	class      class // the entry's, unless the context has settled it
	start, end int32
	shape      shape
	quantity   int16 // of a figure: its index in the sentence's quantities
}

type shape uint8

const (
	capital    shape = 1 << iota
	digits           // begins with one
	hyphenated       // joined to the word before
	possessive
	plural   // by its ending
	pastForm // ends in -ed
	gerund   // ends in -ing
	manner   // ends in -ly
)

// sentence is the engine's state: the sentence being read, and the claims of its text so far.
type sentence struct {
	lexicon   *lexicon
	published time.Time
	setting   Setting
	scenes    []string // the kinds of vehicle and of mishap in the opening
	places    []text.Term
	claims    []Claim

	source     string
	index      int
	firstClaim int // this sentence's, in claims
	words      []word
	quantities []quantity
	classes    class // of all the words together
	titleCase  bool  // capitals do not mark names
	asks       bool
	quoted     bool // it opens with a quotation mark
}

var nothing = word{entry: unlisted}

// at returns a word, or one of no class beyond either end, so that rules need no bounds checks.
func (s *sentence) at(i int) *word {
	if i < 0 || i >= len(s.words) {
		return &nothing
	}
	return &s.words[i]
}

func (s *sentence) is(i int, c class) bool  { return s.at(i).class&c != 0 }
func (s *sentence) has(i int, h shape) bool { return s.at(i).shape&h != 0 }

// says reports whether a word is one of the options, which are in lower case. A phrase must be in a table to be one word.
func (s *sentence) says(i int, options ...string) bool {
	w := s.at(i)
	if w.entry != unlisted {
		return slices.Contains(options, w.text)
	}
	written := s.source[w.start:w.end]
	return slices.ContainsFunc(options, func(option string) bool {
		return len(option) == len(written) && strings.EqualFold(option, written)
	})
}

// written returns words from to to, the last excluded, as the text has them.
func (s *sentence) written(from, to int) string {
	return s.source[s.words[from].start:s.words[to-1].end]
}

func (s *sentence) lower(i int) string {
	if w := s.at(i); w.text != "" || w == &nothing {
		return w.text
	}
	return strings.ToLower(s.written(i, i+1))
}

// isName reports whether a word is capitalized for being a name.
func (s *sentence) isName(i int) bool {
	return s.has(i, capital) && !s.titleCase && !s.is(i, function|weekday|month|figure|adverb) &&
		(i > 0 || s.at(i).entry == unlisted && !s.has(i, plural|manner|gerund|pastForm))
}

// next returns the first word of a class among the n from i on, or -1. It looks no further than a word of class until.
func (s *sentence) next(i, n int, c, until class) int {
	for end := min(i+n, len(s.words)); i < end; i++ {
		if s.is(i, c) {
			return i
		} else if s.is(i, until) {
			break
		}
	}
	return -1
}

// previous is next, going back.
func (s *sentence) previous(i, n int, c, until class) int {
	for end := max(i-n, -1); i > end; i-- {
		if s.is(i, c) {
			return i
		} else if s.is(i, until) {
			break
		}
	}
	return -1
}

// skip returns the first word from i on that is not of a class.
func (s *sentence) skip(i int, c class) int {
	for s.is(i, c) {
		i++
	}
	return i
}

// before returns the word before i, passing over one that is the optional word.
func (s *sentence) before(i int, optional string) int {
	if s.says(i-1, optional) {
		return i - 2
	}
	return i - 1
}
