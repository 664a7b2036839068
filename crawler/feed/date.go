package feed

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const maxDateBytes = 100

var (
	// A time of day with all that may follow it: a fraction, AM or PM, and a zone.
	clock   = regexp.MustCompile(`(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*(?:([ap])\.?m\b\.?)?\s*\(?([a-z]{1,5}\b)?\s*(?:([+-])(\d\d?):?(\d\d)?\b)?`)
	compact = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)(?:t?(\d\d):?(\d\d):?(\d\d))?(\D.*)?$`)
)

// parseDate reads a date in any usual order and in several languages. It returns the zero time for one
// that is unreadable or ambiguous (01/02/2024). vague says that the zone is missing, and was taken as
// UTC, or has several meanings. gofeed's own reading is not used: it takes most named zones for UTC.
func parseDate(s string) (t time.Time, vague bool) {
	if s = strings.TrimSpace(s); s == "" || len(s) > maxDateBytes {
		return time.Time{}, false
	}
	for _, layout := range []string{time.RFC1123Z, time.RFC3339, "Mon, 02 Jan 2006 15:04:05 GMT"} {
		if t, err := time.Parse(layout, s); err == nil {
			return plausible(t), false
		}
	}
	if seconds, err := strconv.ParseInt(s, 10, 64); err == nil && len(s) == 10 {
		return plausible(time.Unix(seconds, 0)), false
	}
	s = strings.ToLower(s)
	if m := compact.FindStringSubmatch(s); m != nil {
		s = m[1] + "-" + m[2] + "-" + m[3] + " " + strings.Trim(m[4]+":"+m[5]+":"+m[6], ":") + m[7]
	}
	sinceMidnight, vague := time.Duration(0), true
	if m := clock.FindStringSubmatch(s); m != nil {
		var ok bool
		if sinceMidnight, vague, ok = readClock(m); !ok {
			return time.Time{}, false
		}
		zone := m[5]
		if _, known := zones[zone]; known {
			zone = "" // any other word may be the month
		}
		s = strings.Replace(s, m[0], " "+zone+" ", 1)
	}
	day, ok := readDay(s)
	if !ok {
		return time.Time{}, false
	}
	t = plausible(day.Add(sinceMidnight))
	return t, vague && !t.IsZero()
}

// plausible refuses the placeholders that stand for no date, such as the start of 1970 or of the year 1.
func plausible(t time.Time) time.Time {
	if t = t.UTC(); t.Year() <= 1970 || t.Year() > 9999 {
		return time.Time{}
	}
	return t
}

// readClock turns a match of clock into a time after midnight UTC.
func readClock(m []string) (sinceMidnight time.Duration, vague, ok bool) {
	hour, minute, second := number(m[1]), number(m[2]), number(m[3])
	if hour > 24 || minute > 59 || second > 60 {
		return 0, false, false
	}
	switch {
	case m[4] == "p" && hour < 12:
		hour += 12
	case m[4] == "a" && hour == 12:
		hour = 0
	}
	zone, known := zones[m[5]]
	if m[6] != "" {
		zone, known = timeZone{minutes: 60*number(m[7]) + number(m[8])}, true
		if m[6] == "-" {
			zone.minutes = -zone.minutes
		}
	}
	return time.Duration((hour*60+minute-zone.minutes)*60+second) * time.Second, zone.ambiguous || !known, true
}

func readDay(s string) (time.Time, bool) {
	var month time.Month
	for _, word := range strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) }) {
		if named := monthNamed(word); named != 0 {
			month = named // the last, since the Tuesday of "mar, 05 ene 2021" comes first
		}
	}
	numbers := strings.FieldsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
	var year, day int
	switch {
	case slices.ContainsFunc(numbers, func(n string) bool { return strings.HasPrefix(n, "000") }):
		return time.Time{}, false // the year 0 or 1, which stands for no date
	case month != 0 && len(numbers) >= 2 && len(numbers[0]) == 4 && !isNumeric(numbers):
		year, day = number(numbers[0]), number(numbers[1])
	case month != 0 && len(numbers) >= 2 && !isNumeric(numbers):
		day, year = number(numbers[0]), number(numbers[1])
	case len(numbers) < 3:
		return time.Time{}, false
	case len(numbers[0]) == 4:
		year, month, day = number(numbers[0]), time.Month(number(numbers[1])), number(numbers[2])
	default:
		first, second := number(numbers[0]), number(numbers[1])
		if first <= 12 && second <= 12 && first != second && !strings.Contains(s, numbers[0]+".") {
			return time.Time{}, false
		}
		if second > 12 {
			first, second = second, first
		}
		day, month, year = first, time.Month(second), number(numbers[2])
	}
	if year < 70 {
		year += 2000
	} else if year < 100 {
		year += 1900
	}
	t := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	return t, t.Month() == month && t.Day() == day
}

// isNumeric reports whether the numbers alone make a date, so that a word like a month must be a weekday.
func isNumeric(numbers []string) bool {
	return len(numbers) >= 3 && len(numbers[1]) <= 2 && len(numbers[0])+len(numbers[2]) <= 6
}

func monthNamed(word string) time.Month {
	for i, beginnings := range months {
		for _, beginning := range beginnings {
			if strings.HasPrefix(word, beginning) {
				return time.Month(i + 1)
			}
		}
	}
	return 0
}

// number reads digits; an absent part of a date counts as 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
