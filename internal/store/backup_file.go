package store

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/klauspost/compress/gzip"
)

// A backup is gzipped text: the format line, the manifest as one line of JSON, and then each
// table in the text format of COPY, which every version of Postgres reads. Gzip's checksum and
// length cover the whole.
const (
	backupFormatLine = "Essence backup, format 1\n"
	endOfTable       = "\\.\n" // COPY doubles the backslashes in data, so no row reads like this

	maxManifestBytes = 1 << 20
)

var errNotABackup = errors.New("it is not a file that `essence backup` wrote")

// Manifest says what a backup holds.
type Manifest struct {
	TakenAt   time.Time        `json:"taken_at"`
	Schema    int64            `json:"schema"`
	Articles  int64            `json:"articles"`
	Tables    []backupTable    `json:"tables"`
	Sequences []backupSequence `json:"sequences"`
}

type backupTable struct {
	Name    string   `json:"name"`
	Columns []string `json:"columns"`
}

type backupSequence struct {
	Name string `json:"name"`
	Last int64  `json:"last"`
}

// writeBackup writes the manifest and then, for each of its tables, what copyOut writes.
func writeBackup(w io.Writer, m Manifest, copyOut func(io.Writer, backupTable) error) error {
	compressed := gzip.NewWriter(w)
	if _, err := io.WriteString(compressed, backupFormatLine); err != nil {
		return err
	}
	if err := json.NewEncoder(compressed).Encode(m); err != nil {
		return err
	}
	for _, table := range m.Tables {
		if err := copyOut(compressed, table); err != nil {
			return err
		}
		if _, err := io.WriteString(compressed, endOfTable); err != nil {
			return err
		}
	}
	return compressed.Close()
}

// Backup is a backup whose manifest has been read, and whose tables are still to come.
type Backup struct {
	Manifest
	text *bufio.Reader
}

// ReadBackup reads the beginning of a backup. Damage further on shows when it is restored.
func ReadBackup(r io.Reader) (*Backup, error) {
	decompressed, err := gzip.NewReader(r)
	if errors.Is(err, gzip.ErrHeader) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errNotABackup
	} else if err != nil {
		return nil, err
	}
	b := &Backup{text: bufio.NewReaderSize(decompressed, maxManifestBytes)}
	line, err := b.text.Peek(len(backupFormatLine))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, damaged(err)
	} else if string(line) != backupFormatLine {
		return nil, errNotABackup
	}
	_, _ = b.text.Discard(len(line))
	if line, err = b.text.ReadSlice('\n'); err == nil {
		err = json.Unmarshal(line, &b.Manifest)
	}
	if err != nil {
		return nil, damaged(err)
	}
	return b, nil
}

// nextTable reads the rows of the next table.
func (b *Backup) nextTable() io.Reader { return &tableReader{text: b.text} }

// verify reads to the end, where the checksum is, and returns how many bytes were still unread.
func (b *Backup) verify() (int64, error) {
	n, err := io.Copy(io.Discard, b.text)
	if err != nil {
		return n, damaged(err)
	}
	return n, nil
}

func damaged(cause error) error {
	if errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF) {
		return errors.New("the backup is cut short")
	}
	return fmt.Errorf("the backup is damaged: %w", cause)
}

// tableReader reads up to the next endOfTable, in constant memory however long a row is.
type tableReader struct {
	text   *bufio.Reader
	unread []byte
	midRow bool
	ended  bool
}

func (t *tableReader) Read(p []byte) (n int, err error) {
	for n < len(p) && !t.ended {
		if len(t.unread) == 0 {
			piece, err := t.text.ReadSlice('\n')
			if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
				return n, damaged(err)
			}
			if t.ended = !t.midRow && string(piece) == endOfTable; t.ended {
				break
			}
			t.unread, t.midRow = piece, err != nil
		}
		copied := copy(p[n:], t.unread)
		t.unread, n = t.unread[copied:], n+copied
	}
	if t.ended {
		return n, io.EOF
	}
	return n, nil
}
