package text

import (
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/unicode/norm"
)

// Term is the hash of a word's stem. It is stored, so it must be the same on every run and machine.
type Term uint64

// TermOf returns the term that Tokenize gives to a word.
func TermOf(word, language string) Term {
	term, _ := languageFor(language).lookUp(word)
	return term
}

// Stem returns a word without its case, accents and, where we have a stemmer, inflection.
func Stem(word, language string) string { return languageFor(language).stem(fold(word)) }

// hashTerm leaves the lowest bit clear, for the memo's stop flag.
func hashTerm(stem string) Term { return Term(xxhash.Sum64String(stem) &^ 1) }

func (l *language) stem(folded string) string {
	const longestWord = 64 // stemmers are quadratic in the length
	if first, _ := utf8.DecodeRuneInString(folded); unicode.IsDigit(first) {
		return strings.ReplaceAll(folded, ",", "")
	}
	folded = strings.ReplaceAll(folded, ".", "")
	if l.elides {
		if article, rest, found := strings.Cut(folded, "'"); found && len(article) <= len("dell") {
			folded = rest
		}
	}
	if l.stemmer == nil || len(folded) > longestWord {
		return folded
	}
	env := snowballstem.NewEnv(folded)
	l.stemmer(env)
	return env.Current()
}

// memo remembers lookUp's answers, since stemming costs fifty times a hash. A slot holds the
// answer and the answer XOR its key, so a write torn by another goroutine reads as a miss.
var memo [1 << 17]struct{ check, answer atomic.Uint64 }

func (l *language) lookUp(word string) (Term, Flags) {
	key := xxhash.Sum64String(word) ^ l.seed
	slot := &memo[key%uint64(len(memo))]
	answer := slot.answer.Load()
	if slot.check.Load()^answer != key {
		folded := fold(word)
		answer = uint64(hashTerm(l.stem(folded)))
		if l.stopWords[folded] && !acronyms[word] {
			answer |= uint64(Stop)
		}
		slot.answer.Store(answer)
		slot.check.Store(answer ^ key)
	}
	return Term(answer &^ uint64(Stop)), Flags(answer) & Stop
}

// acronyms are names that spell a function word.
var acronyms = map[string]bool{"US": true, "WHO": true, "IT": true}

// plainLetters are the letters that decomposition does not simplify.
var plainLetters = strings.NewReplacer(
	"’", "'", "ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ı", "i", "ς", "σ",
	"\u00ad", "", "\u200c", "", "\u200d", "", "\u200e", "", "\u200f", "", "\u2060", "", "\ufeff", "", "\u0640", "",
)

var optionalMarkScripts = []*unicode.RangeTable{unicode.Latin, unicode.Greek, unicode.Hebrew, unicode.Arabic}

// fold drops case, and the marks that writers may leave out. In Indic scripts marks are vowels, and stay.
func fold(word string) string {
	if isASCII(word) {
		return strings.ToLower(word)
	}
	var folded strings.Builder
	var base rune
	for _, r := range norm.NFKD.String(word) {
		if !unicode.Is(unicode.Mn, r) {
			base = r
		} else if unicode.IsOneOf(optionalMarkScripts, base) {
			continue
		}
		folded.WriteRune(unicode.ToLower(r))
	}
	return plainLetters.Replace(norm.NFC.String(folded.String()))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
