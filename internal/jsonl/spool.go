package jsonl

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"os"
	"slices"
	"sync/atomic"

	"essence/internal/news"
)

// Spool sorts more articles than fit in memory, by keeping their texts in a temporary file.
type Spool struct {
	file     *os.File
	size     int64
	articles [][]spooledText
	taken    atomic.Int64
}

type spooledText struct {
	news.Article // without its Text

	offset int64
	length int
}

// NewSpool returns an empty spool.
func NewSpool() (*Spool, error) {
	file, err := os.CreateTemp("", "essence-import-")
	if err != nil {
		return nil, err
	}
	// Where an open file can be unlinked, even a killed process leaves nothing behind.
	_ = os.Remove(file.Name())
	return &Spool{file: file}, nil
}

// Close removes the temporary file.
func (s *Spool) Close() {
	s.file.Close()
	_ = os.Remove(s.file.Name())
}

// Add keeps an article for later.
func (s *Spool) Add(a Article) error {
	var texts []spooledText
	for _, t := range a.Texts() {
		length, err := s.file.WriteString(t.Text)
		if err != nil {
			return fmt.Errorf("cannot keep the articles for sorting; free some space or set TMPDIR: %w", err)
		}
		t.Text = ""
		texts = append(texts, spooledText{Article: t, offset: s.size, length: length})
		s.size += int64(length)
	}
	s.articles = append(s.articles, texts)
	return nil
}

// Len counts the articles not yet given back. It may be called while ByPublication runs.
func (s *Spool) Len() int { return len(s.articles) - int(s.taken.Load()) }

// ByPublication gives each article's texts back, once: the oldest article first and the undated last.
func (s *Spool) ByPublication() iter.Seq2[[]news.Article, error] {
	published := func(texts []spooledText) int64 {
		if texts[0].Published.IsZero() {
			return math.MaxInt64
		}
		return texts[0].Published.UnixMicro()
	}
	slices.SortStableFunc(s.articles, func(a, b []spooledText) int { return cmp.Compare(published(a), published(b)) })
	return func(yield func([]news.Article, error) bool) {
		for i := range s.articles {
			texts, err := s.read(s.articles[i])
			s.articles[i] = nil
			s.taken.Add(1)
			if !yield(texts, err) {
				return
			}
		}
	}
}

func (s *Spool) read(spooled []spooledText) ([]news.Article, error) {
	texts := make([]news.Article, len(spooled))
	for i, t := range spooled {
		body := make([]byte, t.length)
		if _, err := s.file.ReadAt(body, t.offset); err != nil {
			return nil, err
		}
		texts[i] = t.Article
		texts[i].Text = string(body)
	}
	return texts, nil
}
