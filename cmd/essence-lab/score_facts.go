package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"time"

	"essence/internal/jsonl"
	"essence/internal/news"
	"essence/summarizer/facts"
	"essence/summarizer/facts/claim"
)

type scoreFactsCommand struct {
	Files    []string `arg:"" name:"file" type:"existingfile" help:"Story lines with an \"expect\" field; see docs/facts.md."`
	Mistakes bool     `help:"List every wrong or missing figure on standard error."`
}

// factLabel is the right figure for one measure in one article. A nil Value means that it gives none.
type factLabel struct {
	Article, Measure string
	Value            *float64
	Also             []*float64
	Words            []string // of an open measure: a word of the fact's name must begin with one
}

// factTally counts figures that were reported, expected and correct, and labels and series with no mistake.
type factTally struct{ reported, expected, correct, labels, exact, series, clean int }

type factScore struct {
	File        string   `json:"file"`
	Precision   float64  `json:"precision"`
	Recall      float64  `json:"recall"`
	F1          float64  `json:"f1"`
	ExactMatch  float64  `json:"exact_match"`
	Labels      int      `json:"labels"`
	F1Fixed     *float64 `json:"f1_fixed,omitempty"`
	F1Open      *float64 `json:"f1_open,omitempty"`
	CleanSeries *float64 `json:"clean_series,omitempty"`
}

func (c *scoreFactsCommand) Run() error {
	mistakes := io.Discard
	if c.Mistakes {
		mistakes = os.Stderr
	}
	for _, path := range c.Files {
		score, err := scoreFacts(path, mistakes)
		if err == nil {
			err = json.NewEncoder(os.Stdout).Encode(score)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func scoreFacts(path string, mistakes io.Writer) (factScore, error) {
	labels, err := readFactLabels(path)
	if err != nil {
		return factScore{}, fmt.Errorf("%s: %w", path, err)
	}
	var fixed, open factTally
	noPage := func([]byte) (news.Article, error) { return news.Article{}, errors.New("story lines are wanted here") }
	for story, err := range jsonl.Stories([]string{path}, noPage) {
		if err != nil {
			return factScore{}, err
		}
		unused := facts.Read(story.Documents()).Facts(time.Time{})
		for _, series := range labels[story.Name] {
			var f news.Fact
			if i := factFor(series, unused, story); i >= 0 {
				f = unused[i]
				unused = slices.Delete(unused, i, i+1)
			}
			if t := tallyFact(series, f, story, mistakes); countsPeople(series[0].Measure) {
				fixed = fixed.plus(t)
			} else {
				open = open.plus(t)
			}
		}
	}
	all := fixed.plus(open)
	score := factScore{
		File: path, Precision: factPercent(all.correct, all.reported), Recall: factPercent(all.correct, all.expected),
		F1: all.f1(), ExactMatch: factPercent(all.exact, all.labels), Labels: all.labels,
	}
	if open.series > 0 {
		score.F1Fixed, score.F1Open, score.CleanSeries = new(fixed.f1()), new(open.f1()), new(factPercent(all.clean, all.series))
	}
	return score, nil
}

// readFactLabels returns each story's labels, grouped by measure in order of appearance.
func readFactLabels(path string) (map[string][][]factLabel, error) {
	file, err := jsonl.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	stories := map[string][][]factLabel{}
	for decoder := json.NewDecoder(file); decoder.More(); {
		var line struct {
			ID     string
			Expect json.RawMessage
		}
		if err := decoder.Decode(&line); err != nil {
			return nil, err
		}
		labels, err := decodeFactLabels(line.ID, line.Expect)
		if err != nil {
			return nil, fmt.Errorf("the \"expect\" of story %q: %w", line.ID, err)
		}
		for _, label := range labels {
			series := stories[line.ID]
			if i := slices.IndexFunc(series, func(s []factLabel) bool { return s[0].Measure == label.Measure }); i >= 0 {
				series[i] = append(series[i], label)
			} else {
				stories[line.ID] = append(series, []factLabel{label})
			}
		}
	}
	return stories, nil
}

// decodeFactLabels reads a list of labels, or the counts of a one-article story as {"killed": 12}.
func decodeFactLabels(story string, expect json.RawMessage) ([]factLabel, error) {
	var labels []factLabel
	if !strings.HasPrefix(string(expect), "{") {
		return labels, json.Unmarshal(expect, &labels)
	}
	var counts map[string]*float64
	err := json.Unmarshal(expect, &counts)
	for measure, value := range counts {
		labels = append(labels, factLabel{Article: story, Measure: measure, Value: value})
	}
	slices.SortFunc(labels, func(a, b factLabel) int { return cmp.Compare(a.Measure, b.Measure) })
	return labels, err
}

func countsPeople(measure string) bool {
	return slices.Contains([]string{claim.Killed, claim.Injured, claim.Missing, claim.Arrested, claim.Evacuated}, measure)
}

// factFor returns the index of the fact that a series of labels is scored on, or -1: a fixed
// measure's by its name, and for an open one the best of those with a fitting name.
func factFor(labels []factLabel, found []news.Fact, story jsonl.Story) int {
	if countsPeople(labels[0].Measure) {
		return slices.IndexFunc(found, func(f news.Fact) bool { return f.Measure == labels[0].Measure })
	}
	best, mostExact := -1, -1
	for i, f := range found {
		if countsPeople(f.Measure) || !namedWith(f.Measure, labels[0].Words) && !namedWith(f.Label, labels[0].Words) {
			continue
		}
		if t := tallyFact(labels, f, story, io.Discard); t.correct > 0 && t.exact > mostExact {
			best, mostExact = i, t.exact
		}
	}
	return best
}

func namedWith(name string, beginnings []string) bool {
	const wordsRead = 8
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' })
	return slices.ContainsFunc(words[:min(len(words), wordsRead)], func(word string) bool {
		return slices.ContainsFunc(beginnings, func(beginning string) bool { return strings.HasPrefix(word, beginning) })
	})
}

func tallyFact(labels []factLabel, f news.Fact, story jsonl.Story, mistakes io.Writer) factTally {
	t := factTally{labels: len(labels), series: 1}
	for _, label := range labels {
		var report news.Report
		var got *float64
		if i := slices.IndexFunc(f.Reports, func(r news.Report) bool { return story.NameOf(r.Article) == label.Article }); i >= 0 {
			report = f.Reports[i]
			if v := report.Value; v.Known() && !v.Worded() && (v.Number != 0 || !countsPeople(label.Measure)) {
				got = &v.Number
			}
		}
		right := slices.ContainsFunc(append([]*float64{label.Value}, label.Also...), func(want *float64) bool {
			return want == got || want != nil && got != nil && math.Abs(*want-*got) <= 1e-6*max(math.Abs(*want), math.Abs(*got))
		})
		t = t.plus(factTally{
			reported: oneIf(got != nil), correct: oneIf(got != nil && right), exact: oneIf(right),
			expected: oneIf(got == nil && !right || got != nil && (right || label.Value != nil)),
		})
		if !right {
			fmt.Fprintf(mistakes, "%s\t%s\t%s\twant %s, got %s\t%q\n", story.Name, label.Article, label.Measure, figureOrNone(label.Value), figureOrNone(got), report.Quote)
		}
	}
	t.clean = oneIf(t.exact == t.labels)
	return t
}

func figureOrNone(number *float64) string {
	if number == nil {
		return "none"
	}
	return facts.Format(news.Value{Number: *number, Bound: news.Exact}, "")
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (t factTally) plus(u factTally) factTally {
	return factTally{
		t.reported + u.reported, t.expected + u.expected, t.correct + u.correct,
		t.labels + u.labels, t.exact + u.exact, t.series + u.series, t.clean + u.clean,
	}
}

func (t factTally) f1() float64 { return factPercent(2*t.correct, t.reported+t.expected) }

func factPercent(part, whole int) float64 {
	return math.RoundToEven(1000*float64(part)/float64(max(whole, 1))) / 10
}
