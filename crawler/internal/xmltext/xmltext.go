// Package xmltext turns the bytes of a feed or a feed list into UTF-8.
package xmltext

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// A declaration that can be read as ASCII is not in UTF-16, whatever it says, so that label is not captured.
var declaration = regexp.MustCompile(`(?i)<\?xml\s[^>]*?encoding\s*=\s*["'](?:utf-?16|([\w.:-]+))`)

// Decode returns the document as valid UTF-8 without a byte order mark. The XML declaration outranks
// the Content-Type, which is often only the web server's default. The declaration stays in the
// result and is then untrue, so the parser that follows must not act on it.
func Decode(document []byte, contentType string) ([]byte, error) {
	if m := declaration.FindSubmatch(document[:min(len(document), 1024)]); m != nil && m[1] != nil {
		contentType = "text/xml; charset=" + string(m[1])
	}
	// The library reads one kilobyte, and ASCII tells it nothing.
	telling := max(0, slices.IndexFunc(document, func(b byte) bool { return b >= utf8.RuneSelf }))
	encoding, name, _ := charset.DetermineEncoding(document[telling:], contentType)
	decoded, err := encoding.NewDecoder().Bytes(document)
	if err != nil {
		return nil, fmt.Errorf("read as %s: %w", name, err)
	}
	return bytes.TrimPrefix(bytes.ToValidUTF8(decoded, []byte("\uFFFD")), []byte("\uFEFF")), nil
}
