package claim

import (
	"math"
	"strconv"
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

// readAmount reads a number with its scale, and its currency or unit into q. It returns i as the end if there is none.
func (s *sentence) readAmount(i int, q *quantity) (number, multiple float64, end int) {
	at := i
	if s.is(at, currency) && s.has(at+1, digits) && !s.has(at, plural) && !s.says(at, "won") {
		q.unit, q.money = s.at(at).unit, true
		at++
	}
	number, end = s.readNumber(at)
	if end == at {
		return 0, 0, i
	}
	for multiple = 1; s.is(end, scale) && multiple < 1e12; end++ {
		if letter := len(s.at(end).text) == 1; letter && !q.money && !s.is(end+1, person|unit|currency) && !s.has(end+1, plural) {
			q.unit = "metres"
			return number, multiple, end + 1
		}
		multiple *= s.at(end).number
	}
	switch w := s.at(end); {
	case w.class&currency != 0 && (w.text != "won" || multiple > 1) && !s.has(end+1, digits):
		q.unit, q.money = w.unit, true
	case q.money:
		return number, multiple, end
	case w.unit == "pounds" && multiple > 1 && !s.says(end+1, "of"):
		q.unit, q.money = "GBP", true
	case w.class&(unit|duration) != 0:
		q.unit, q.time = w.unit, w.class&duration != 0
	default:
		return number, multiple, end
	}
	return number, multiple, end + 1
}

// readNumber reads digits, or words such as "two hundred and forty-one".
func (s *sentence) readNumber(i int) (float64, int) {
	const mostDigits = 18
	if s.has(i, digits) {
		written := s.written(i, i+1)
		number, err := strconv.ParseFloat(strings.ReplaceAll(written, ",", ""), 64)
		last := strings.LastIndexByte(written, ',')
		grouped := last < 0 || len(strings.SplitN(written[last+1:], ".", 2)[0]) == 3
		if err != nil || !grouped || len(written) > mostDigits {
			return 0, i
		}
		return number, i + 1
	}
	if !s.is(i, numeral) {
		return 0, i
	}
	number, at := s.at(i).number, i+1
	if s.says(at, "hundred") {
		number, at = number*100, at+1
	}
	if number >= 100 && s.says(at, "and") && s.is(at+1, numeral) && s.at(at+1).number < 100 {
		number, at = number+s.at(at+1).number, at+2
	}
	if tens := int(number) % 100; tens >= 20 && tens%10 == 0 && s.is(at, numeral) && s.at(at).number < 10 {
		number, at = number+s.at(at).number, at+1
	}
	return number, at
}

// notQuantity recognizes the numbers that measure nothing: ages, dates, clock times and parts of names.
func (s *sentence) notQuantity(start, first, end int, number float64, q *quantity) (word, int, bool) {
	plain := word{entry: s.words[first].entry, start: s.words[first].start, end: s.words[end-1].end, shape: s.words[first].shape & hyphenated}
	bare, counts := end == first+1 && s.has(first, digits), s.is(end, person|harm) || s.has(end, plural) && !s.has(end, capital)
	isYear := bare && number >= 1800 && number < 2100 && plain.end-plain.start == 4 &&
		(!counts || start == first && (s.is(first-1, month|determiner) || s.says(first-1, "since")))
	isDay := bare && number <= 31 && (s.is(first-1, month) || s.is(end, month))
	switch {
	case q.time && s.says(end, "old", "olds"):
		plain.end, plain.shape, end = s.words[end].end, plain.shape|s.words[end].shape&plural, end+1
	case isYear:
		plain.class, plain.quantity = year, int16(number)
	case q.time && s.says(end, "ago", "earlier"), isDay, s.says(first-1, "aged", "age"), bare && s.isAge(first, number):
	case q.unit == "" && s.isRatio(first, end, number):
	case q.unit != "" || s.says(first-1, "magnitude"):
		return plain, end, false
	case s.has(first, hyphenated), s.says(end, ":") && s.has(end+1, digits), s.says(first-1, ":") && s.has(first-2, digits):
	case bare && start == first && s.isName(first-1) && !counts && !s.has(end, hyphenated) && !s.is(end, other):
	default:
		return plain, end, false
	}
	if start < first { // the hedge was a preposition: "around 1994"
		return s.words[start], start + 1, true
	}
	return plain, end, true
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

// isAge reads "the driver, 42, was arrested".
func (s *sentence) isAge(i int, number float64) bool {
	const oldest = 110
	return number <= oldest && s.is(i-1, comma) && (s.is(i+1, comma|stop) || i+1 == len(s.words))
}

// isRatio reports whether a small number is either half of "five in six".
func (s *sentence) isRatio(first, end int, number float64) bool {
	return number <= 10 && (s.says(end, "in", "out of") && s.is(end+1, numeral) && !s.is(end+2, duration) && !s.is(first-1, harm) || s.says(first-1, "in", "out of") && s.at(first-2).number > 0)
}
