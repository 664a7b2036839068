package text

import (
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"
)

// Token is a word or a number, and where it stands.
type Token struct {
	Term       Term
	Start, End int32 // byte offsets
	Flags      Flags
}

// Flags describe a token.
type Flags uint8

// The flags.
const (
	Stop    Flags = 1 << iota // a function word of its language
	Capital                   // begins with a capital letter
	Number                    // begins with a digit
	Opening                   // first of its sentence; set by Analyze
)

// Is reports whether the token has any of the flags.
func (t Token) Is(f Flags) bool { return t.Flags&f != 0 }

// In returns the token as it is written in s, the string that it came from.
func (t Token) In(s string) string { return s[t.Start:t.End] }

// Tokenize splits s at Unicode's word boundaries and keeps the words and numbers.
// Scripts written without spaces give overlapping pairs of characters.
func Tokenize(s, language string) []Token {
	const bytesPerWord = 5
	lang := languageFor(language)
	tokens := make([]Token, 0, len(s)/bytesPerWord+1)
	for at := 0; at < len(s); {
		r, size := utf8.DecodeRuneInString(s[at:])
		switch {
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			at += size
		case unspaced(r):
			tokens, at = appendPairs(tokens, s, at)
		default:
			end := wordEnd(s, at)
			term, flags := lang.lookUp(s[at:end])
			tokens = append(tokens, Token{Term: term, Start: int32(at), End: int32(end), Flags: flags | shapeOf(r)})
			at = end
		}
	}
	return tokens
}

func wordEnd(s string, start int) int {
	word := words.FromString(s[start:])
	word.Next()
	return start + word.End()
}

func shapeOf(first rune) Flags {
	switch {
	case unicode.IsUpper(first):
		return Capital
	case unicode.IsDigit(first):
		return Number
	}
	return 0
}

var unspacedScripts = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer}

func unspaced(r rune) bool {
	const firstThai, longVowelMark = 0x0E00, 'ー'
	return r >= firstThai && (r == longVowelMark || unicode.IsOneOf(unspacedScripts, r))
}

// appendPairs adds the character bigrams of the run at start, or its only character, and returns the run's end.
func appendPairs(tokens []Token, s string, start int) ([]Token, int) {
	add := func(from, to int) {
		tokens = append(tokens, Token{Term: hashTerm(s[from:to]), Start: int32(from), End: int32(to)})
	}
	previous, at := start, start
	for at < len(s) {
		r, size := utf8.DecodeRuneInString(s[at:])
		if !unspaced(r) {
			break
		}
		if at > start {
			add(previous, at+size)
		}
		previous, at = at, at+size
	}
	if previous == start {
		add(start, at)
	}
	return tokens, at
}
