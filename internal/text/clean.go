package text

import (
	"regexp"
	"strings"
	"unicode"
)

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2029", "\n\n")

// colourCode is what a scraper's output picks up on its way through a terminal.
var colourCode = regexp.MustCompile(`\x1b\[[0-9;]*m`)

// Clean makes text fit to store and print: valid UTF-8, Unix line breaks, and no
// control characters, which Postgres refuses (NUL) or a terminal obeys (ESC).
func Clean(s string) string {
	if strings.Contains(s, "\r") || strings.Contains(s, "\u2029") {
		s = lineBreaks.Replace(s)
	}
	if strings.Contains(s, "\x1b") {
		s = colourCode.ReplaceAllString(s, "")
	}
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || !unicode.IsControl(r):
			return r
		case unicode.IsSpace(r):
			return ' '
		}
		return -1
	}, s))
}

// CleanLine is Clean for a headline or a name, which has single spaces and no line breaks.
func CleanLine(s string) string { return strings.Join(strings.Fields(Clean(s)), " ") }
