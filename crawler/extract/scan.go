package extract

import (
	"bytes"

	"golang.org/x/net/html/atom"
)

// This file finds the edges of tags. It leaps through a page with bytes.IndexByte, where html.Tokenizer
// reads a byte at a time, and leaves the meaning of what it finds to the real parser.

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func endsName(c byte) bool { return c <= '>' && (c == '>' || c == '/' || isSpace(c)) }

// after returns what follows the first mark in s, or nothing if there is none.
func after(s []byte, mark string) []byte {
	_, rest, _ := bytes.Cut(s, []byte(mark))
	return rest
}

// afterComment returns what follows the comment, doctype or processing instruction that s starts with.
func afterComment(s []byte) []byte {
	if bytes.HasPrefix(s, []byte("<!--")) {
		return after(s[2:], "-->") // "<!-->" is a whole comment
	}
	return after(s, ">")
}

// cutName splits s after the tag name that it starts with.
func cutName(s []byte) (name, rest []byte) {
	i := 0
	for i < len(s) && !endsName(s[i]) {
		i++
	}
	return s[:i], s[i:]
}

// startsWithName reports whether s starts with the tag name, given in lower case.
func startsWithName(s []byte, name string) bool {
	n := len(name)
	return len(s) > n && s[0]|0x20 == name[0] && endsName(s[n]) && bytes.EqualFold(s[:n], []byte(name))
}

// lookUp returns the atom of a tag or attribute name in any case, or 0.
func lookUp(name []byte) atom.Atom {
	if len(name) > 0 && name[0] < 'a' {
		name = bytes.ToLower(name)
	}
	return atom.Lookup(name)
}

// attribute is one attribute of a tag, as it was written.
type attribute struct {
	name  []byte
	whole []byte // name, equals sign and quoted value
}

// cutAttribute splits the inside of a tag after its next attribute. When there are no more, the name is
// empty and rest starts at the tag's ">" or "/>".
func cutAttribute(s []byte) (a attribute, rest []byte) {
	for len(s) > 0 && (isSpace(s[0]) || s[0] == '/' && !bytes.HasPrefix(s, []byte("/>"))) {
		s = s[1:]
	}
	i := 0
	for i < len(s) && !endsName(s[i]) && (s[i] != '=' || i == 0) {
		i++
	}
	a.name = s[:i]
	if equals := skipSpace(s, i); i > 0 && equals < len(s) && s[equals] == '=' {
		i = endOfValue(s, skipSpace(s, equals+1))
	}
	a.whole = s[:i]
	return a, s[i:]
}

func skipSpace(s []byte, i int) int {
	for i < len(s) && isSpace(s[i]) {
		i++
	}
	return i
}

func endOfValue(s []byte, i int) int {
	if i < len(s) && (s[i] == '"' || s[i] == '\'') {
		if n := bytes.IndexByte(s[i+1:], s[i]); n >= 0 {
			return i + n + 2
		}
		return len(s)
	}
	for i < len(s) && s[i] != '>' && !isSpace(s[i]) {
		i++
	}
	return i
}

// cutRawText splits s around the end tag of an element, such as script, whose content is not markup.
func cutRawText(s []byte, name string) (content, rest []byte) {
	for i := 0; ; {
		n := bytes.IndexByte(s[i:], '<')
		if n < 0 {
			return s, nil
		}
		i += n + 1
		if i < len(s) && s[i] == '/' && startsWithName(s[i+1:], name) {
			return s[:i-1], after(s[i:], ">")
		}
	}
}

// afterElement returns what follows the end tag of the element whose content s starts with.
func afterElement(s []byte, name string) (rest []byte, closed bool) {
	for depth := 1; depth > 0; {
		i := bytes.IndexByte(s, '<')
		if i < 0 || i+1 == len(s) {
			return nil, false
		}
		tag := s[i:]
		switch s = tag[1:]; {
		case s[0] == '/':
			if startsWithName(s[1:], name) {
				depth--
			}
		case s[0] == '!':
			s = afterComment(tag)
		case startsWithName(s, name):
			depth++
		case startsWithName(s, "script"):
			_, s = cutRawText(s, "script")
		}
	}
	return after(s, ">"), true
}
