package extract

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
)

// PlainText turns a fragment of HTML, such as a feed's description, into plain text with a blank line
// between paragraphs. Captions are left out. A fragment past the limits on size or nesting gives nothing.
func PlainText(fragment string) string {
	if len(fragment) > MaxBytes {
		return ""
	}
	if !strings.Contains(fragment, "<") {
		return splitAtBlankLines(html.UnescapeString(fragment))
	}
	doc, err := parse(prune([]byte(fragment)))
	if err != nil {
		return ""
	}
	shown := layOut(doc.Get(0))
	return join(shown.pick(shown.within(0, caption|hidden)))
}

// splitAtBlankLines tidies text that has no markup, keeping the paragraphs that it was typed in.
func splitAtBlankLines(s string) string {
	var w layoutWriter
	for line := range strings.Lines(s) {
		if w.text(line); strings.TrimSpace(line) == "" {
			w.endBlock()
		}
	}
	w.endBlock()
	return join(w.blocks)
}

func join(blocks []block) string {
	texts := make([]string, len(blocks))
	for i, b := range blocks {
		texts[i] = b.text
	}
	return strings.Join(texts, "\n\n")
}

// tidy returns s as one line of valid, printable text.
func tidy(s string) string {
	return strings.TrimSuffix(string(appendTidy(make([]byte, 0, len(s)), s)), " ")
}

// appendTidy appends s to line with white space collapsed, and without control characters or stray bytes.
func appendTidy(line []byte, s string) []byte {
	for len(s) > 0 {
		n := 0 // the length of the run of ASCII words that s starts with
		for n < len(s) && (s[n]-'!' <= '~'-'!' || s[n] == ' ' && n > 0 && s[n-1] != ' ') {
			n++
		}
		if line, s = append(line, s[:n]...), s[n:]; s == "" {
			break
		}
		r, width := utf8.DecodeRuneInString(s)
		switch {
		case unicode.IsSpace(r):
			if len(line) > 0 && line[len(line)-1] != ' ' {
				line = append(line, ' ')
			}
		case unicode.IsControl(r), r == utf8.RuneError && width == 1, r == softHyphen, r == zeroWidthSpace, r == byteOrderMark:
		default:
			line = append(line, s[:width]...)
		}
		s = s[width:]
	}
	return line
}

const softHyphen, zeroWidthSpace, byteOrderMark = '\u00ad', '\u200b', '\ufeff'

// textSize measures text in Latin letters, so that one threshold serves all scripts: a character of
// Chinese, Japanese or Korean says about as much as two.
func textSize(text []byte) int {
	size := 0
	for _, c := range text {
		switch {
		case c >= 0xe3: // the first byte of U+3000 and above
			size += 2
		case utf8.RuneStart(c):
			size++
		}
	}
	return size
}
