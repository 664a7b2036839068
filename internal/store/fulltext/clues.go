package fulltext

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"essence/internal/text"
)

// clues hold, for each wanted phrase, the letters that the forms of its words begin with.
// Looking for those is much quicker than stemming a paragraph. They miss a few irregular
// forms, so they choose snippets and never decide a match.
type clues [][][]byte

func cluesOf(wanted []reading, language string) clues {
	all := make(clues, len(wanted))
	for i, c := range wanted {
		for _, t := range c.tokens {
			stem := text.Stem(t.In(c.text), language)
			// The last letter may be the stemmer's: "study" gives "studi". "1,200" and "U.S." lose their marks.
			keep := len(stem) - 1
			if t.Is(text.Number) || len(stem) <= len("usa") {
				keep = min(1, len(stem))
			}
			all[i] = append(all[i], []byte(stem[:keep]))
		}
	}
	return all
}

// suggest reports whether a paragraph may hold any of a set of the phrases.
// One with letters beyond ASCII always may, since those are folded.
func (c clues) suggest(paragraph string, phrases uint64) bool {
	var buffer [1024]byte
	lower := append(buffer[:0], paragraph...)
	for i, b := range lower {
		if b >= utf8.RuneSelf {
			if r, _ := utf8.DecodeRuneInString(paragraph[i:]); unicode.IsLetter(r) {
				return true
			}
		}
		lower[i] = b | ('a' - 'A') // which leaves digits as they are, and costs no branch
	}
	for i, words := range c {
		if phrases&(1<<i) != 0 && !slices.ContainsFunc(words, func(w []byte) bool { return !bytes.Contains(lower, w) }) {
			return true
		}
	}
	return false
}
