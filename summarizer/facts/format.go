package facts

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"essence/internal/news"
	"essence/summarizer/facts/claim"
)

var hedges = map[news.Bound]string{news.AtLeast: "at least ", news.AtMost: "up to ", news.About: "about "}

var currencySigns = map[string]string{"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥"}

// Format writes a value as readers do: "at least 3", "€55 million", "9,500 acres". It names the
// unit of a measurement, but not of a count, whose label already says what is counted.
func Format(v news.Value, unit string) string {
	switch {
	case v.Bound == news.Unknown:
		return "not yet known"
	case v.Words != "":
		return v.Words
	}
	figure := formatNumber(v.Number)
	if v.Bound == news.Range {
		figure += " to " + currencySigns[unit] + formatNumber(v.Upper)
	}
	switch sign := currencySigns[unit]; {
	case sign != "":
		figure = sign + figure
	case unit == "%":
		figure += unit
	case unit == "magnitude" && !strings.Contains(figure, "."):
		figure += ".0"
	case len(unit) == 3 && unit == strings.ToUpper(unit):
		figure = unit + " " + figure
	case claim.Measures(unit):
		figure += " " + unit
	}
	return hedges[v.Bound] + figure
}

var scales = []struct {
	size float64
	name string
}{{1e12, " trillion"}, {1e9, " billion"}, {1e6, " million"}}

// formatNumber names a scale only where that loses no digit.
func formatNumber(number float64) string {
	for _, scale := range scales {
		if number >= scale.size && math.Mod(number, scale.size/1000) == 0 {
			return formatNumber(number/scale.size) + scale.name
		}
	}
	whole, fraction, decimal := strings.Cut(strconv.FormatFloat(number, 'f', -1, 64), ".")
	for at := len(whole) - 3; at > 0; at -= 3 {
		whole = whole[:at] + "," + whole[at:]
	}
	if decimal {
		return whole + "." + fraction
	}
	return whole
}

// Finding says in a line what a fact's history shows: "Reported deaths rose from 2 to 3".
func Finding(f news.Fact) string {
	if strings.HasPrefix(strings.ToLower(f.Label), f.Unit+" ") {
		f.Unit = "" // "Acres burned: 9,500"
	}
	now := Format(f.Current, f.Unit)
	if rival, found := lastRival(f); found {
		return f.Label + ": reports differ, " + now + " or " + Format(rival, f.Unit)
	}
	first := slices.IndexFunc(f.Reports, func(r news.Report) bool { return r.Change == news.First })
	if first < 0 || !slices.ContainsFunc(f.Reports, func(r news.Report) bool { return r.Change == news.Revises }) {
		return f.Label + ": " + now
	}
	subject, from, to := f.Label, f.Reports[first].Value, f.Current
	for _, measure := range slices.Concat(casualtyMeasures, wordedMeasures) {
		if measure.name == f.Measure {
			subject = measure.subject
		}
	}
	if from.Worded() {
		return subject + " changed from “" + from.Words + "” to “" + to.Words + "”"
	}
	// The last movement is the news when it runs against the whole: 20, 60, 36 is a fall.
	if before := valueBeforeLast(f); (to.Number < before.Number) != (to.Number < from.Number) || from.Number == to.Number {
		from = before
	}
	if from.Number == to.Number {
		return f.Label + ": " + now
	}
	verb := " rose from "
	if to.Number < from.Number {
		verb = " fell from "
	}
	if from.Bound != news.Range {
		from.Bound = news.Exact
	}
	return subject + verb + Format(from, f.Unit) + " to " + now
}

// valueBeforeLast returns the value that the last revision replaced.
func valueBeforeLast(f news.Fact) news.Value {
	var before, standing news.Value
	for _, r := range f.Reports {
		if r.Change == news.First || r.Change == news.Revises {
			before, standing = standing, r.Value
		}
	}
	return before
}

func lastRival(f news.Fact) (news.Value, bool) {
	for _, r := range slices.Backward(f.Reports) {
		if f.Disputed && r.Change == news.Conflicts {
			return r.Value, true
		}
	}
	return news.Value{}, false
}
