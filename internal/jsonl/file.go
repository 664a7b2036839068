// Package jsonl reads and writes articles and stories as JSON Lines.
package jsonl

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLine is the most bytes in one line, or in one text or HTML file.
const MaxLine = 256 << 20

var errNotUTF8 = errors.New("not UTF-8: save the file as UTF-8")

// Open reads a file, or standard input for "-", and unzips it if it is gzipped.
func Open(path string) (io.ReadCloser, error) {
	file := os.Stdin
	if path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
	}
	buffered := bufio.NewReaderSize(file, 64<<10)
	if magic, _ := buffered.Peek(2); string(magic) != "\x1f\x8b" {
		return readCloser{buffered, file}, nil
	}
	unzipped, err := gzip.NewReader(buffered)
	if err != nil {
		file.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return readCloser{unzipped, file}, nil
}

type readCloser struct {
	io.Reader
	io.Closer
}

func decodeText(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// LineError is a line that could not be used. The lines after it are still read.
type LineError struct {
	Path  string
	Line  int
	Cause error
}

func (e *LineError) Error() string { return fmt.Sprintf("%s:%d: %v", e.Path, e.Line, e.Cause) }
func (e *LineError) Unwrap() error { return e.Cause }

// eachLine decodes the lines of r that are not blank, until use returns false, and reports whether it never did.
// It gives use a function that places an error at the line.
func eachLine(path string, r io.Reader, use func(l *line, err error, place func(error) error) bool) bool {
	scanner := bufio.NewScanner(decodeText(r))
	scanner.Buffer(nil, MaxLine)
	scanner.Split(splitLines())
	number := 0
	place := func(cause error) error { return &LineError{Path: path, Line: number, Cause: cause} }
	for scanner.Scan() {
		number++
		// Joined files have a byte order mark at each joint.
		raw := bytes.TrimSpace(bytes.TrimPrefix(scanner.Bytes(), []byte("\ufeff")))
		if len(raw) == 0 {
			continue
		}
		l, err := decodeLine(raw)
		if !use(l, err, place) {
			return false
		}
	}
	number++
	switch err := scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return use(nil, fmt.Errorf("the line is longer than %d MB", MaxLine>>20), place)
	case err != nil:
		return use(nil, fmt.Errorf("cannot read on: %w", err), place)
	}
	return true
}

// splitLines also ends a line at a lone carriage return, as old Mac programs write. It remembers
// how far it has searched, or a long line that arrives in small reads would cost its length squared.
func splitLines() bufio.SplitFunc {
	searched := 0
	return func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		found := bytes.IndexAny(data[searched:], "\r\n")
		if found < 0 && !atEOF {
			searched = len(data)
			return 0, nil, nil
		}
		i := searched + found
		searched = 0
		if found >= 0 && data[i] == '\r' && i+1 < len(data) && data[i+1] != '\n' && data[i+1] != '\r' {
			return i + 1, data[:i], nil
		}
		return bufio.ScanLines(data, atEOF)
	}
}

func decodeLine(raw []byte) (*line, error) {
	if raw[0] == '[' {
		return nil, errors.New("not a JSON object but an array: `jq -c '.[]'` writes its items one a line")
	}
	if raw[0] != '{' {
		return nil, errors.New("not a JSON object: each line must hold one whole {...}")
	}
	if !utf8.Valid(raw) {
		return nil, errNotUTF8
	}
	var l line
	err := json.Unmarshal(raw, &l)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("%q cannot be a JSON %s", wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:], wrong.Value)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("not valid JSON at byte %d: %w", syntax.Offset, err)
	}
	return &l, err
}
