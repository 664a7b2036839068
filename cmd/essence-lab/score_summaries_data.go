package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"essence/internal/jsonl"
	"essence/internal/news"
	"essence/internal/text"
	"essence/summarizer"
	"essence/summarizer/rouge"
)

// summarySet is one file of stories with summaries written by people.
type summarySet struct {
	name  string
	tasks []summaryTask
}

type summaryTask struct {
	docs       []*text.Document
	story      *summarizer.Story
	options    summarizer.Options
	references []string
}

func readSummarySets(paths []string) ([]summarySet, error) {
	noPages := func([]byte) (news.Article, error) {
		return news.Article{}, errors.New("expected story lines, not a web page")
	}
	sets := make([]summarySet, len(paths))
	for i, path := range paths {
		sets[i].name, _, _ = strings.Cut(filepath.Base(path), ".")
		for story, err := range jsonl.Stories([]string{path}, noPages) {
			if err != nil {
				return nil, err
			}
			if len(story.References) == 0 || len(story.Articles) == 0 {
				return nil, fmt.Errorf("%s: story %q needs articles and references", path, story.Name)
			}
			docs := story.Documents()
			sets[i].tasks = append(sets[i].tasks, summaryTask{
				docs: docs, story: summarizer.Read(docs), references: story.References,
				options: summarizer.Options{Words: story.Words, Query: story.Query, Previous: story.PreviousDocuments()},
			})
		}
		if len(sets[i].tasks) == 0 {
			return nil, fmt.Errorf("%s holds no stories", path)
		}
	}
	return sets, nil
}

// meanRecall returns the set's mean ROUGE-2 recall in percent. Each task's options pass through adjust, with its number.
func (set summarySet) meanRecall(adjust func(task int, o *summarizer.Options)) float64 {
	var sum float64
	for i, task := range set.tasks {
		adjust(i, &task.options)
		var summary []string
		for _, s := range task.story.Summarize(task.options) {
			summary = append(summary, s.Text)
		}
		sum += rouge.Compare(strings.Join(summary, " "), task.references, task.options.Words, task.docs[0].Language).Two.Recall
	}
	return 100 * sum / float64(len(set.tasks))
}
