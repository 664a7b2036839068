package main

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"essence/crawler/extract"
	"essence/internal/text"
)

// pageScores averages each measure over the pages that have its label.
type pageScores struct {
	precision, recall, title, date, language, extractMS, parseMS pageMean
}

type pageMean struct{ sum, count float64 }

func (m *pageMean) add(x float64) { m.sum, m.count = m.sum+x, m.count+1 }

func (m *pageMean) addVerdict(right bool) {
	if m.count++; right {
		m.sum++
	}
}

func (m *pageMean) value() float64 { return m.sum / max(1, m.count) }

func (s *pageScores) add(gold goldPage, page extract.Page) {
	if gold.Text != "" {
		s.addBody(gold, page.Text)
	}
	if gold.Title != "" {
		s.title.addVerdict(slices.Equal(titleWords(gold.Title), titleWords(page.Title)))
	}
	if gold.Published != "" {
		s.date.addVerdict(onLabelledDay(gold.Published, page.Published))
	}
	if gold.Language != "" {
		s.language.addVerdict(gold.Language == cmp.Or(page.Language, text.DetectLanguage(page.Text)))
	}
}

// addBody compares runs of four words, as scrapinghub/article-extraction-benchmark does.
func (s *pageScores) addBody(gold goldPage, body string) {
	wanted, optional := pageShingles(gold.Text), pageShingles(gold.TextFull)
	var hits, extra, total int
	for shingle, n := range pageShingles(body) {
		hits += min(n, wanted[shingle])
		extra += max(0, n-max(wanted[shingle], optional[shingle]))
	}
	for _, n := range wanted {
		total += n
	}
	s.recall.add(float64(hits) / float64(max(1, total)))
	if hits+extra > 0 {
		s.precision.add(float64(hits) / float64(hits+extra))
	}
}

func (s *pageScores) report() pageReport {
	round := func(x float64) float64 { return math.Round(100*x) / 100 }
	precision, recall := 100*s.precision.value(), 100*s.recall.value()
	return pageReport{
		Pages:     int(s.extractMS.count),
		Precision: round(precision),
		Recall:    round(recall),
		F1:        round(2 * precision * recall / cmp.Or(precision+recall, 1)),
		Title:     round(100 * s.title.value()),
		Date:      round(100 * s.date.value()),
		Language:  round(100 * s.language.value()),
		ExtractMS: round(s.extractMS.value()),
		ParseMS:   round(s.parseMS.value()),
		Ratio:     round(s.extractMS.sum / cmp.Or(s.parseMS.sum, 1)),
	}
}

func pageWords(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' })
}

func titleWords(s string) []string { return pageWords(cases.Fold().String(norm.NFKC.String(s))) }

func pageShingles(s string) map[[4]string]int {
	words, counts := pageWords(s), map[[4]string]int{}
	for i := 0; i < len(words) && (i == 0 || i+4 <= len(words)); i++ {
		var shingle [4]string
		copy(shingle[:], words[i:])
		counts[shingle]++
	}
	return counts
}

// onLabelledDay reports whether t falls on the label's day, as written or in the label's offset.
func onLabelledDay(label string, t time.Time) bool {
	if strings.HasPrefix(label, t.Format(time.DateOnly)) {
		return true
	}
	labelled, err := time.Parse(time.RFC3339, label)
	return err == nil && strings.HasPrefix(label, t.In(labelled.Location()).Format(time.DateOnly))
}
