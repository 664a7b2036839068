package cluster

import (
	"slices"
	"strings"
	"unicode"

	"essence/internal/text"
)

// titleSeparators set an outlet's name or a section off from the headline.
var titleSeparators = []string{" | ", " - ", " – ", " — ", " :: ", " » ", " · ", " • "}

// plainTitle returns the byte offsets of the title without its outlet's name and other trimmings.
func plainTitle(d *text.Document) (start, end int) {
	const mostTrimmings = 4
	end = len(d.Title)
	for range mostTrimmings {
		title, trimmed := d.Title[start:end], false
		for _, separator := range titleSeparators {
			first, last := strings.Index(title, separator), strings.LastIndex(title, separator)
			if first <= 0 {
				continue
			}
			head, tail := title[:first], title[last+len(separator):]
			// A bar is never a sentence's punctuation, so the shorter side of one is a label.
			isBar := separator == titleSeparators[0]
			if namesOutlet(tail, d) || isBar && len(tail) < last {
				end, trimmed = start+last, true
				break
			}
			if namesOutlet(head, d) || isBar && first < len(title)/2 {
				start, trimmed = start+first+len(separator), true
				break
			}
		}
		if !trimmed {
			break
		}
	}
	return start, end
}

// namesOutlet reports whether s is the outlet's name or domain, give or take a word such as "The" or "News".
func namesOutlet(s string, d *text.Document) bool {
	const slack, shortestName = 8, 3 // letters
	s = lettersOf(s)
	domain, _, _ := strings.Cut(d.Outlet.Site, ".")
	return slices.ContainsFunc([]string{lettersOf(d.Outlet.Name), lettersOf(domain)}, func(name string) bool {
		if name == "" || min(len(s), len(name)) < shortestName {
			return name != "" && s == name
		}
		return len(s) <= len(name)+slack && strings.Contains(s, name) || len(name) <= len(s)+slack && strings.Contains(name, s)
	})
}

func lettersOf(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

func tokensWithin(tokens []text.Token, start, end int) []text.Token {
	for len(tokens) > 0 && int(tokens[0].Start) < start {
		tokens = tokens[1:]
	}
	for len(tokens) > 0 && int(tokens[len(tokens)-1].End) > end {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}
