package claim

import (
	"math"
	"strings"

	"essence/internal/news"
)

// quantity is a figure with its hedge and, where that is a currency or a unit of measurement, its unit.
type quantity struct {
	value   news.Value
	unit    string
	money   bool
	time    bool
	overall bool // "a total of"
	paired  bool // half of a score such as "72-25"
	claimed bool // a rule has said what it measures
}

func (s *sentence) quantityAt(i int) *quantity { return &s.quantities[s.words[i].quantity] }

// isCount reports whether a word is a figure that could count things or people.
func (s *sentence) isCount(i int) bool {
	if !s.is(i, figure) {
		return false
	}
	q := s.quantityAt(i)
	return q.unit == "" && !q.paired && q.value.Number == math.Trunc(q.value.Number)
}

// joinQuantities makes one word of each quantity, and of each age, and marks the years.
func (s *sentence) joinQuantities() {
	// Reading looks one word back, so a word is moved down only once the next has been read.
	kept, held := 0, nothing
	for i := 0; i < len(s.words); {
		w, end := s.words[i], i+1
		if w.class&(numeral|vague|hedge|currency) != 0 || w.shape&digits != 0 || w.text == "between" {
			w, end = s.readQuantity(i)
		}
		if i > 0 {
			s.words[kept] = held
			kept++
		}
		held, i = w, end
	}
	if len(s.words) > 0 {
		s.words = append(s.words[:kept], held)
	}
}

// readQuantity returns the word that begins at i, and where the next begins.
func (s *sentence) readQuantity(i int) (word, int) {
	q, at := quantity{value: news.Value{Bound: news.Exact}}, i
	for ; s.is(at, hedge) && !s.has(at+1, hyphenated); at++ {
		if b := s.at(at).bound; q.value.Bound == news.Exact {
			q.value.Bound = b
		}
		q.overall = q.overall || s.says(at, "a total of")
	}
	if s.is(at, vague) {
		q.value = news.Value{Bound: news.Vague, Words: strings.TrimPrefix(s.at(at).text, "a number of")}
		if q.value.Words == "" {
			q.value.Words = "several"
		}
		if at++; s.says(at, "of") && !s.is(at+1, determiner|pronoun|relative) {
			at++
		}
		return s.figure(i, at, q), at
	}
	between := s.says(at, "between")
	if between {
		at++
	}
	first := at
	number, multiple, at := s.readAmount(at, &q)
	if at == first {
		return s.words[i], i + 1
	}
	if w, end, found := s.notQuantity(i, first, at, number, &q); found {
		return w, end
	}
	q.value.Number = number * multiple
	at = s.readSecond(i, at, multiple, between, &q)
	if between && q.value.Bound != news.Range {
		return s.words[i], i + 1
	}
	if s.says(at, "plus") && s.has(at, hyphenated) {
		q.value.Bound, at = news.AtLeast, at+1
	}
	if s.says(at, "an", "per") && s.says(at+1, "hour") && speeds[q.unit] != "" {
		q.unit, at = speeds[q.unit], at+2
	}
	if q.unit == "" && s.says(at, "more", "additional") && s.is(at+1, unit) { // the role still needs "more"
		q.unit = s.at(at + 1).unit
	}
	q.value.Number, q.value.Upper = tidy(q.value.Number), tidy(q.value.Upper)
	return s.figure(i, at, q), at
}

// tidy removes what binary fractions leave in a product such as 1.1 times a million.
func tidy(number float64) float64 {
	if number < 1000 {
		return number
	}
	return math.Round(number*100) / 100
}

func (s *sentence) figure(from, to int, q quantity) word {
	s.quantities = append(s.quantities, q)
	return word{
		entry: unlisted, class: figure, start: s.words[from].start, end: s.words[to-1].end,
		shape: s.words[from].shape & hyphenated, quantity: int16(len(s.quantities) - 1),
	}
}

// readSecond reads the rest of a range ("20 to 30") or a score ("72-25"), if one follows.
func (s *sentence) readSecond(start, at int, multiple float64, between bool, q *quantity) int {
	next := at
	switch {
	case between && s.says(at, "and"), s.says(at, "to", "or") && !s.says(start-1, "from", "by", "up from", "down from"):
		next++
	case s.says(at, "votes") && s.says(at+1, "to"):
		next += 2
	case !s.has(at, hyphenated):
		return at
	}
	second := *q
	number, secondMultiple, end := s.readAmount(next, &second)
	if end == next || q.unit != "" && (second.unit != q.unit || !q.money && !between && next > at && s.is(start-1, rise|fall)) {
		return at
	}
	if multiple == 1 && q.value.Number < number {
		q.value.Number *= secondMultiple
	}
	switch upper := number * secondMultiple; {
	case s.source[s.words[next].start-1] == '/': // a quotation or a fraction
		q.paired = true
	case upper > q.value.Number && next < at+2 && upper <= 10*q.value.Number:
		second.value = news.Value{Number: q.value.Number, Upper: upper, Bound: news.Range}
		*q = second
	case second.unit == "" && secondMultiple == 1:
		q.paired = true
	default:
		return at
	}
	return end
}
