package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"essence/internal/jsonl"
	"essence/internal/news"
	"essence/internal/text"
)

// storySet is a stream of articles, some or all of them labelled with their true story.
type storySet struct {
	name string
	docs []*text.Document
	gold map[news.ArticleID]string
}

// headlinesOnly reports whether the articles have no text.
func (s *storySet) headlinesOnly() bool {
	return !slices.ContainsFunc(s.docs, func(d *text.Document) bool { return d.Text != "" })
}

// readStorySets reads each NAME.gold.tsv in a folder, with its NAME.jsonl.gz.
func readStorySets(dir string) ([]*storySet, error) {
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var sets []*storySet
	for _, file := range files {
		if name, isGold := strings.CutSuffix(file.Name(), ".gold.tsv"); isGold {
			set, err := readStorySet(dir, name)
			if err != nil {
				return nil, err
			}
			sets = append(sets, set)
		}
	}
	if len(sets) == 0 {
		return nil, fmt.Errorf("%s has no NAME.gold.tsv", dir)
	}
	return sets, nil
}

func readStorySet(dir, name string) (*storySet, error) {
	path := filepath.Join(dir, name+".gold.tsv")
	table, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	labels := map[string]string{}
	for i, line := range strings.Split(string(table), "\n") {
		if article, story, found := strings.Cut(strings.TrimSpace(line), "\t"); found {
			labels[article] = story
		} else if article != "" {
			return nil, fmt.Errorf("%s:%d: want an article id, a tab and a story id", path, i+1)
		}
	}
	set := &storySet{name: name, gold: map[news.ArticleID]string{}}
	for a, err := range jsonl.Articles([]string{filepath.Join(dir, name+".jsonl.gz")}) {
		if err != nil {
			return nil, err
		}
		set.docs = append(set.docs, text.Analyze(a.Article))
		if story, labelled := labels[a.Name]; labelled {
			set.gold[a.ID] = story
		}
	}
	if len(set.gold) == 0 || len(set.gold) < len(labels) {
		return nil, fmt.Errorf("%s labels %d articles, and %d of them were found", path, len(labels), len(set.gold))
	}
	return set, nil
}

// bCubed returns the B-cubed precision, recall and F1 of a clustering, in percent (Bagga and Baldwin 1998).
func (s *storySet) bCubed(found map[news.ArticleID]news.StoryID) (precision, recall, f1 float64) {
	type cell struct {
		gold  string
		found news.StoryID
	}
	both, inGold, inFound := map[cell]float64{}, map[string]float64{}, map[news.StoryID]float64{}
	for article, story := range s.gold {
		both[cell{story, found[article]}]++
		inGold[story]++
		inFound[found[article]]++
	}
	for _, d := range s.docs {
		if story, labelled := s.gold[d.ID]; labelled {
			shared := 100 * both[cell{story, found[d.ID]}] / float64(len(s.gold))
			precision += shared / inFound[found[d.ID]]
			recall += shared / inGold[story]
		}
	}
	return precision, recall, 2 * precision * recall / (precision + recall)
}
