package feed

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A mender rewrites a document as XML that encoding/xml accepts, since one flaw would cost the whole feed.
// It drops what surrounds the root, comments, characters that XML forbids and end tags that close nothing,
// escapes a "<" that opens no tag, and ends a cut-off document after its last whole item.
type mender struct {
	in, out []byte
	root    string
	open    []element
	items   int
}

type element struct {
	name  []byte
	start int // in the output
}

// mend returns the lower-case name of the root element, and the repaired document.
func mend(document []byte) (root string, mended []byte, err error) {
	m := mender{in: document, out: make([]byte, 0, len(document)+64)}
	for len(m.in) > 0 && (m.root == "" || len(m.open) > 0) {
		characters, _, _ := bytes.Cut(m.in, []byte("<"))
		if m.in = m.in[len(characters):]; m.root != "" {
			m.write(characters, false)
		}
		if len(m.in) > 0 {
			if err := m.markup(); err != nil {
				return "", nil, err
			}
		}
	}
	if m.root == "" {
		return "", nil, notFeed(document)
	}
	if len(m.open) > 0 && m.items == 0 {
		return "", nil, errors.New("the feed is cut off before the end of its first item")
	}
	if i := slices.IndexFunc(m.open, func(e element) bool { return isItem(e.name) }); i > 0 {
		m.out, m.open = m.out[:m.open[i].start], m.open[:i]
	}
	m.closeTo(0)
	return m.root, m.out, nil
}

func notFeed(document []byte) error {
	start := bytes.ToLower(document[:min(len(document), 4096)])
	for _, sign := range []string{"<!doctype html", "<html", "<head>", "<body", "<div", "<meta "} {
		if bytes.Contains(start, []byte(sign)) && !bytes.Contains(start, []byte("<opml")) {
			return ErrWebPage
		}
	}
	return ErrNotFeed
}

// markup consumes whatever begins with the "<" at the head of the input.
func (m *mender) markup() error {
	switch {
	case bytes.HasPrefix(m.in, []byte("<![CDATA[")):
		var section []byte
		if section, m.in, _ = bytes.Cut(m.in, []byte("]]>")); m.root != "" {
			m.write(section, true)
			m.out = append(m.out, "]]>"...)
		}
	case bytes.HasPrefix(m.in, []byte("<!--")):
		_, m.in, _ = bytes.Cut(m.in, []byte("-->"))
	case bytes.HasPrefix(m.in, []byte("<?")), bytes.HasPrefix(m.in, []byte("<!")):
		_, m.in, _ = bytes.Cut(m.in, []byte(">"))
	default:
		name, length := scanTag(m.in)
		if length == 0 {
			if m.in = m.in[1:]; m.root != "" {
				m.out = append(m.out, "&lt;"...)
			}
			return nil
		}
		whole := m.in[:length]
		if m.in = m.in[length:]; whole[1] != '/' {
			return m.startTag(name, whole)
		}
		for i, e := range slices.Backward(m.open) {
			if bytes.EqualFold(e.name, name) {
				m.closeTo(i)
				break
			}
		}
	}
	return nil
}

func (m *mender) startTag(name, whole []byte) error {
	if m.root == "" {
		// Servers print warnings before a feed, so other elements are passed over, but not a whole page.
		switch local := strings.ToLower(string(name[bytes.IndexByte(name, ':')+1:])); local {
		case "rss", "rdf", "feed", "urlset", "sitemapindex":
			m.root = local
		case "html":
			return ErrWebPage
		default:
			return nil
		}
	}
	if len(m.open) == MaxDepth {
		return fmt.Errorf("the feed nests elements more than %d deep", MaxDepth)
	}
	if whole[len(whole)-2] != '/' && !isVoid(name) {
		m.open = append(m.open, element{name, len(m.out)})
		m.write(whole, false)
		return nil
	}
	m.write(bytes.TrimRight(whole, "/>"), false)
	m.out = append(m.out, "/>"...)
	return nil
}

func (m *mender) closeTo(depth int) {
	for _, e := range slices.Backward(m.open[depth:]) {
		m.out = append(append(append(m.out, "</"...), e.name...), '>')
		if isItem(e.name) {
			m.items++
		}
	}
	m.open = m.open[:depth]
}

// write copies text without the characters that XML forbids, be they literal or, outside CDATA, references.
func (m *mender) write(text []byte, cdata bool) {
	copied := 0
	for i := 0; i < len(text); i++ {
		skip, instead := 0, ""
		switch c := text[i]; {
		case c < ' ' && !legal(rune(c)):
			skip = 1
		case c == 0xEF:
			if r, size := utf8.DecodeRune(text[i:]); !legal(r) {
				skip = size
			}
		case c == '&' && !cdata:
			skip = illegalReference(text[i:])
		case c == ']' && !cdata && bytes.HasPrefix(text[i:], []byte("]]>")):
			skip, instead = 3, "]]&gt;"
		}
		if skip > 0 {
			m.out = append(append(m.out, text[copied:i]...), instead...)
			copied = i + skip
			i = copied - 1
		}
	}
	m.out = append(m.out, text[copied:]...)
}

// illegalReference returns the length of the reference, such as "&#8;", that text begins with, or 0.
func illegalReference(text []byte) int {
	reference, _, closed := bytes.Cut(text[:min(len(text), 12)], []byte(";"))
	digits, numeric := bytes.CutPrefix(reference, []byte("&#"))
	if !closed || !numeric {
		return 0
	}
	base := 10
	if hex, found := bytes.CutPrefix(digits, []byte("x")); found {
		digits, base = hex, 16
	}
	if code, err := strconv.ParseInt(string(digits), base, 32); err != nil || legal(rune(code)) {
		return 0
	}
	return len(reference) + 1
}

// legal is the Char production of XML 1.0.
func legal(r rune) bool {
	return r == '\t' || r == '\n' || r == '\r' || r >= ' ' && r != 0xFFFE && r != 0xFFFF && utf8.ValidRune(r)
}

func isItem(name []byte) bool {
	return string(name) == "item" || string(name) == "entry" || string(name) == "url" || string(name) == "sitemap"
}

// isVoid knows the HTML elements that are left unclosed in the unescaped bodies of careless feeds.
func isVoid(name []byte) bool {
	return string(name) == "br" || string(name) == "img" || string(name) == "hr"
}
