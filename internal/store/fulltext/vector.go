package fulltext

import (
	"iter"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/jackc/pgx/v5/pgtype"

	"essence/internal/text"
)

const (
	// Postgres's limits on a tsvector. Words past the last position are not indexed.
	positionBits  = 14
	lastPosition  = 1<<positionBits - 1
	mostPositions = 256 // of one lexeme

	leadWords = 60 // how much of the text ranks as its opening
)

// occurrence is a lexeme above its position, so that sorting integers orders both.
type occurrence uint64

func occurs(l lexeme, position int) occurrence {
	return occurrence(l)<<positionBits | occurrence(position)
}

func (o occurrence) lexeme() lexeme { return lexeme(o >> positionBits) }
func (o occurrence) position() int  { return int(o & lastPosition) }

// Vectors encodes an article twice. Words has all of it, even function words: without them the
// phrase "not guilty" would find "found guilty". Gist has only what ranking weighs, which
// makes it small enough to stay in its row, where it is six times as quick to read.
func Vectors(d *text.Document) (words, gist pgtype.TSVector) {
	all := lexemesOf(d)
	return pgtype.TSVector{Lexemes: all, Valid: true}, pgtype.TSVector{Lexemes: gistOf(all), Valid: true}
}

// gistOf keeps the title, the opening, and the words that the rest of the text repeats.
func gistOf(all []pgtype.TSVectorLexeme) []pgtype.TSVectorLexeme {
	const repeated = 3
	var gist []pgtype.TSVectorLexeme
	for _, l := range all {
		keep := 0
		for keep < len(l.Positions) && l.Positions[keep].Weight != pgtype.TSVectorWeightD {
			keep++
		}
		if len(l.Positions)-keep >= repeated {
			keep += repeated - 1 // ts_rank counts the nth mention as 1/n², so more would add little
		}
		if keep > 0 {
			gist = append(gist, pgtype.TSVectorLexeme{Word: l.Word, Positions: l.Positions[:keep]})
		}
	}
	return gist
}

func lexemesOf(d *text.Document) []pgtype.TSVectorLexeme {
	all := occurrences(d)
	slices.Sort(all)
	all = slices.Compact(all)

	// All spellings share one string and all positions one array, to spare a thousand allocations.
	var spelled []byte
	for i, o := range all {
		if i == 0 || o.lexeme() != all[i-1].lexeme() {
			spelled = o.lexeme().appendTo(spelled)
		}
	}
	spellings := string(spelled)
	positions := make([]pgtype.TSVectorPosition, len(all))
	lexemes := make([]pgtype.TSVectorLexeme, 0, len(spellings)/lexemeLength)
	start := 0
	for i, o := range all {
		positions[i] = pgtype.TSVectorPosition{Position: uint16(o.position()), Weight: weightAt(o.position(), len(d.TitleTokens))}
		if i+1 == len(all) || all[i+1].lexeme() != o.lexeme() {
			lexemes = append(lexemes, pgtype.TSVectorLexeme{
				Word: spellings[:lexemeLength], Positions: positions[start:min(i+1, start+mostPositions)],
			})
			spellings, start = spellings[lexemeLength:], i+1
		}
	}
	return lexemes
}

func occurrences(d *text.Document) []occurrence {
	all := make([]occurrence, 0, periodLevels+len(d.TitleTokens)+len(d.Tokens))
	for level := range periodLevels {
		all = append(all, occurs(periodLexeme(periodAt(d.Published, level), level), lastPosition))
	}
	words, position := vocabularyOf(d.Language), 1
	add := func(s string, tokens []text.Token) {
		for _, t := range tokens[:max(0, min(len(tokens), lastPosition-position))] {
			all = append(all, occurs(words.lexeme(t.Term), position))
			for character := range ideographs(s, t) {
				all = append(all, occurs(words.lexeme(character.Term), position))
			}
			position++
		}
		position++ // no phrase runs from the title into the text
	}
	add(d.Title, d.TitleTokens)
	add(d.Text, d.Tokens)
	return all
}

func weightAt(position, titleWords int) pgtype.TSVectorWeight {
	switch {
	case position <= titleWords:
		return pgtype.TSVectorWeightA
	case position <= titleWords+leadWords:
		return pgtype.TSVectorWeightB
	}
	return pgtype.TSVectorWeightD
}

// ideographs yields the Han characters in a token of s, since each may be a word by itself.
func ideographs(s string, t text.Token) iter.Seq[text.Token] {
	return func(yield func(text.Token) bool) {
		if s[t.Start] < utf8.RuneSelf {
			return
		}
		for offset, r := range t.In(s) {
			if !unicode.Is(unicode.Han, r) {
				continue
			}
			start := t.Start + int32(offset)
			character := text.Token{Start: start, End: start + int32(utf8.RuneLen(r))}
			character.Term = text.TermOf(character.In(s), "")
			if !yield(character) {
				return
			}
		}
	}
}
