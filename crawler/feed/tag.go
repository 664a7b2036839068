package feed

import "bytes"

// scanTag measures the start or end tag at the head of in. The length is 0 unless
// encoding/xml, in its lenient mode, would accept the tag. It never reads past the next "<".
func scanTag(in []byte) (name []byte, length int) {
	if next := bytes.IndexByte(in[1:], '<'); next >= 0 {
		in = in[:1+next]
	}
	rest, _ := bytes.CutPrefix(in[1:], []byte("/"))
	if name, rest = cutName(rest); name == nil {
		return nil, 0
	}
	for {
		rest = trimSpace(rest)
		if bytes.HasPrefix(rest, []byte(">")) {
			return name, len(in) - len(rest) + 1
		}
		if bytes.HasPrefix(rest, []byte("/>")) {
			return name, len(in) - len(rest) + 2
		}
		var ok bool
		if rest, ok = cutAttribute(rest); !ok {
			return nil, 0
		}
	}
}

func cutAttribute(in []byte) (rest []byte, ok bool) {
	name, rest := cutName(in)
	rest, assigned := bytes.CutPrefix(trimSpace(rest), []byte("="))
	if rest = trimSpace(rest); name == nil || !assigned || len(rest) == 0 {
		return nil, false
	}
	if rest[0] == '"' || rest[0] == '\'' {
		_, rest, ok = bytes.Cut(rest[1:], rest[:1])
		return rest, ok
	}
	n := 0
	for n < len(rest) && isNameByte(rest[n]) && rest[n] != '.' {
		n++
	}
	return rest[n:], n > 0
}

// cutName accepts only ASCII names, which all the elements that we read have.
func cutName(in []byte) (name, rest []byte) {
	n := 0
	for n < len(in) && isNameByte(in[n]) {
		n++
	}
	if n == 0 || !isLetter(in[0]) && in[0] != '_' || bytes.Count(in[:n], []byte(":")) > 1 {
		return nil, in
	}
	return in[:n], in[n:]
}

func trimSpace(in []byte) []byte { return bytes.TrimLeft(in, " \t\r\n") }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isNameByte(c byte) bool {
	return isLetter(c) || '0' <= c && c <= '9' || c == '_' || c == ':' || c == '-' || c == '.'
}
