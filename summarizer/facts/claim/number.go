package claim

import (
	"strconv"
	"strings"
)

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
	rest := at
	if s.says(rest, "and") {
		rest++
	}
	if number >= 100 && s.is(rest, numeral) && s.at(rest).number < 100 {
		number, at = number+s.at(rest).number, rest+1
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
		(!counts || start == first && (s.is(first-1, month|determiner|indefinite) || s.says(first-1, "since")))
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

// isAge reads "the driver, 42, was arrested".
func (s *sentence) isAge(i int, number float64) bool {
	const oldest = 110
	return number <= oldest && s.is(i-1, comma) && (s.is(i+1, comma|stop) || i+1 == len(s.words))
}

// isRatio reports whether a small number is either half of "five in six".
func (s *sentence) isRatio(first, end int, number float64) bool {
	return number <= 10 && (s.says(end, "in", "out of") && s.is(end+1, numeral) && !s.is(end+2, duration) && !s.is(first-1, harm) || s.says(first-1, "in", "out of") && s.at(first-2).number > 0)
}
