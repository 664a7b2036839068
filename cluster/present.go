package cluster

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"essence/internal/text"
)

// The present is where a story stands, by which its headlines are judged current.
type present struct {
	latest   time.Time
	halfLife time.Duration
	counted  *text.Document // the latest article, copies apart, whose title has a figure; or nil
	dropped  time.Time      // when a title last told of something called off
}

// How English titles announce a plan, and its end.
var (
	planned   = regexp.MustCompile(`(?i) (to|will|tomorrow)\b`)
	calledOff = regexp.MustCompile(`(?i)\b(call(s|ed)? off|postpone[sd])\b`)
)

func newPresent(docs []*text.Document) present {
	var p present
	var first time.Time
	for _, d := range docs {
		if d.At().After(p.latest) {
			p.latest = d.At()
		}
		if first.IsZero() || !d.At().IsZero() && d.At().Before(first) {
			first = d.At()
		}
		if d.CopyOf == 0 && (p.counted == nil || d.At().After(p.counted.At())) && len(figuresInTitle(d)) > 0 {
			p.counted = d
		}
		if d.At().After(p.dropped) && calledOff.MatchString(d.Title) {
			p.dropped = d.At()
		}
	}
	// The first report of a story that is an hour old is as stale as Monday's is on Wednesday.
	p.halfLife = min(max(p.latest.Sub(first)/2, 30*time.Minute), 24*time.Hour)
	return p
}

// freshness falls from 1, for the story's latest text, by half in each half-life before it.
func (p present) freshness(d *text.Document) float64 {
	if d.At().IsZero() {
		return 1
	}
	return math.Exp2(-max(0, float64(p.latest.Sub(d.At()))/float64(p.halfLife)))
}

// supersedes reports whether d's title tells of a plan since called off, or gives a figure that the latest title with figures no longer does.
func (p present) supersedes(d *text.Document) bool {
	if d.At().Before(p.dropped) && planned.MatchString(d.Title) && !calledOff.MatchString(d.Title) {
		return true
	}
	if p.counted == nil || !d.At().Before(p.counted.At()) {
		return false
	}
	standing := figuresInTitle(p.counted)
	return slices.ContainsFunc(figuresInTitle(d), func(figure text.Term) bool { return !slices.Contains(standing, figure) })
}

// numerals gives the digits of the small numbers, which headlines write out.
var numerals = map[string]string{
	"two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9", "ten": "10",
}

func figuresInTitle(d *text.Document) []text.Term {
	const longestRead = 40
	var figures []text.Term
	for _, t := range d.TitleTokens[:min(len(d.TitleTokens), longestRead)] {
		if t.Is(text.Number) {
			figures = append(figures, t.Term)
		} else if digits, isNumeral := numerals[strings.ToLower(t.In(d.Title))]; isNumeral {
			figures = append(figures, text.TermOf(digits, d.Language))
		}
	}
	return figures
}
