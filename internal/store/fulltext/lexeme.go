// Package fulltext turns articles into tsvector values and readers' queries into tsquery values.
//
// Postgres's own parsers miss "École" for "ecole", miss Japanese words, split Sinhala ones and
// cost 3 ms an article. So the words come from package text, and Postgres only matches hashes.
package fulltext

import (
	"encoding/binary"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"

	"essence/internal/text"
)

// lexeme is what the index holds for a word: 36 bits, written as six characters. Among a million
// distinct words, about one query word in 70,000 also finds some unrelated one.
type lexeme uint64

const (
	lexemeLength = 6
	bitsPerDigit = 6
	lexemeBits   = lexemeLength * bitsPerDigit

	// digits are in byte order, so that lexemes sort as Postgres sorts their spellings.
	digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz~"
)

func (l lexeme) appendTo(b []byte) []byte {
	for shift := lexemeBits - bitsPerDigit; shift >= 0; shift -= bitsPerDigit {
		b = append(b, digits[l>>shift%lexeme(len(digits))])
	}
	return b
}

func (l lexeme) String() string { return string(l.appendTo(nil)) }

// vocabulary keeps one language's lexemes apart from another's, since stems of unrelated
// words coincide: German reduces "under" to "und".
type vocabulary uint64

func vocabularyOf(language string) vocabulary { return vocabulary(xxhash.Sum64String(language)) }

func (v vocabulary) lexeme(t text.Term) lexeme {
	return lexeme((uint64(t) ^ uint64(v)) >> (64 - lexemeBits))
}

// Each article also holds one lexeme for each of the periods it was published in: its hour, its
// 4 hours, its 16 hours, and so on to 170 days. A query that asks for a period lets the index
// skip the rest of a common word's matches, so its cost does not grow with the archive.
const (
	periodLevels = 7
	mostPeriods  = 5 // in one query; each slows the index scan, but fewer would fit the range worse
)

func periodAt(t time.Time, level int) int64 { return t.Unix() / 3600 >> (2 * level) }

func periodLexeme(period int64, level int) lexeme {
	key := binary.BigEndian.AppendUint64([]byte{byte(level)}, uint64(period))
	return lexeme(xxhash.Sum64(key) >> (64 - lexemeBits))
}

// Within narrows a tsquery to periods that cover from..to. They may cover more, so the caller
// still compares dates. A range of years leaves the query as it is.
func Within(tsquery string, from, to time.Time) string {
	for level := range periodLevels {
		first, last := periodAt(from, level), periodAt(to, level)
		if last-first >= mostPeriods || last < first {
			continue
		}
		var periods []string
		for period := first; period <= last; period++ {
			periods = append(periods, periodLexeme(period, level).String())
		}
		return "(" + tsquery + ")&(" + strings.Join(periods, "|") + ")"
	}
	return tsquery
}
