package extract

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Dates outside these years are placeholders or other numbers.
const firstYear, lastYear = 1990, 2099

const maxOffset = 14 * time.Hour

// patterns match dates in lower case. Groups y, m and d are the year, month and day, and a and b are a
// day and a month in either order.
type patterns struct {
	dates       []*regexp.Regexp
	clock, path *regexp.Regexp
}

// datePatterns are compiled on first use, so that other commands do not pay for them.
var datePatterns = sync.OnceValue(func() (p patterns) {
	const year, month, day = `(?P<y>(?:19|20)\d\d)`, `(?P<m>\d\d?)`, `(?P<d>\d\d?)`
	const name, ordinal, start = `(?P<m>[\pL\pM]{3,})\.?`, `(?:st|nd|rd|th|er|\.|º)?`, `(?:^|\D)`
	for _, pattern := range []string{
		start + year + ` ?[-/.年년] ?` + month + ` ?[-/.月월] ?` + day + `[日일]?`,
		start + day + ordinal + `[ -]?(?:de |of )?` + name + `,?[ -](?:del? )?` + year,
		name + ` ` + day + ordinal + `,? ` + year,
		start + `(?P<a>\d\d?)(?P<sep>[-/.]) ?(?P<b>\d\d?)[-/.] ?` + year,
		`^` + year + `(?P<m>\d\d)(?P<d>\d\d)(?:$|T|\d{4,6}$)`,
		start + `(?P<a>\d\d)(?P<sep>[/.])(?P<b>\d\d)[/.](?P<y>[0-3]\d)\b`,
	} {
		p.dates = append(p.dates, regexp.MustCompile(pattern))
	}
	p.clock = regexp.MustCompile(`^\D{0,8}?(\d\d?)[:h時](\d\d)(?::(\d\d)(?:\.\d+)?)? ?(?:([ap])\.?m\b\.?)? ?(?:gmt|utc)?(?:([-+])(\d\d?):?(\d\d)?\b)?`)
	p.path = regexp.MustCompile(`[-/_]` + year + `[-/]?(?P<m>\d\d|[a-z]{3})[-/]?(?P<d>\d\d)(?:[-/_.]|$)`)
	return p
})

// findDate returns the first date in a short text, with the time of day and offset that follow it, or zero.
// monthFirst settles whether 4/3/2026 is in April.
func findDate(s string, monthFirst bool) time.Time {
	const maxBytes = 400
	if t, err := time.Parse(time.RFC3339, s); err == nil && t.Year() >= firstYear && t.Year() <= lastYear {
		return t
	}
	if len(s) > maxBytes || !strings.ContainsAny(s, "0123456789") {
		return time.Time{}
	}
	s = strings.ToLower(tidy(s))
	var first time.Time
	firstAt := len(s)
	for _, pattern := range datePatterns().dates {
		if match := pattern.FindStringSubmatchIndex(s); match != nil && match[0] < firstAt {
			if day := dayOf(pattern, s, match, monthFirst); !day.IsZero() {
				first, firstAt = withClock(day, s[match[1]:]), match[0]
			}
		}
	}
	return first
}

// addressDate returns the day in a path such as /2026/04/16/ferry.
func addressDate(path string) time.Time {
	if !strings.Contains(path, "20") {
		return time.Time{}
	}
	pattern := datePatterns().path
	if match := pattern.FindStringSubmatchIndex(path); match != nil {
		return dayOf(pattern, path, match, false)
	}
	return time.Time{}
}

// dayOf returns the day that a pattern matched, or zero if the calendar has no such day.
func dayOf(pattern *regexp.Regexp, s string, match []int, monthFirst bool) time.Time {
	group := func(name string) string {
		if i := pattern.SubexpIndex(name); i >= 0 {
			return s[match[2*i]:match[2*i+1]]
		}
		return ""
	}
	year, month, day := number(group("y")), monthNumber(group("m")), number(group("d"))
	if separator := group("sep"); separator != "" {
		day, month = number(group("a")), number(group("b"))
		if month > 12 || day <= 12 && monthFirst && separator != "." {
			day, month = month, day
		}
	}
	if year < 100 {
		year += 2000
	}
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if year < firstYear || int(t.Month()) != month || t.Day() != day {
		return time.Time{}
	}
	return t
}

// withClock adds the time of day and the offset that rest starts with, if any.
func withClock(day time.Time, rest string) time.Time {
	match := datePatterns().clock.FindStringSubmatch(rest)
	if match == nil {
		return day
	}
	hour, minute, second := number(match[1]), number(match[2]), number(match[3])
	switch half := match[4]; {
	case half == "p" && hour < 12:
		hour += 12
	case half == "a" && hour == 12:
		hour = 0
	}
	if hour > 23 || minute > 59 || second > 59 {
		return day
	}
	zone := time.UTC
	if offset := number(match[6])*3600 + number(match[7])*60; offset != 0 && offset <= int(maxOffset.Seconds()) {
		zone = time.FixedZone("", number(match[5]+"1")*offset)
	}
	return time.Date(day.Year(), day.Month(), day.Day(), hour, minute, second, 0, zone)
}

// number returns the value of a pattern's digits, or 0 if the group was absent.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// monthNumber reads a month's number or name, and returns 0 for anything else.
func monthNumber(s string) int {
	for i, stems := range monthStems {
		for stem := range strings.FieldsSeq(stems) {
			if strings.HasPrefix(s, stem) {
				return i + 1
			}
		}
	}
	return number(s)
}

// monthStems begin the months' names in the Germanic and Romance languages, Polish, Russian, Ukrainian,
// Greek, Turkish, Indonesian, Arabic and Hindi.
var monthStems = [12]string{
	"jan jän ene gen stycz янв січ ιαν ocak يناير जनवरी",
	"feb fév fev lut фев лют φεβ şub فبراير फरवरी",
	"mar mär maart mrt мар берез μαρ مارس मार्च",
	"apr avr abr kwie апр квіт απρ nis أبريل ابريل अप्रैल",
	"may mai mag mei maj мая май трав μαΐ μαι مايو मई",
	"jun juin giu czerw июн черв ιουν haz يونيو जून",
	"jul juil lug lip июл лип ιουλ tem يوليو जुलाई",
	"aug aoû aou ago agu sierp авг серп αυγ ağu أغسطس अगस्त",
	"sep set wrze сен верес σεπ eyl سبتمبر सितंबर",
	"oct okt ott out paźdz окт жовт οκτ eki أكتوبر अक्टूबर",
	"nov listop ноя листоп νοε kas نوفمبر नवंबर",
	"dec dez déc dic des grud дек груд δεκ ara ديسمبر दिसंबर",
}
