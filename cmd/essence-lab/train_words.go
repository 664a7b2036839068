package main

import (
	"bytes"
	"errors"
	"os"

	"essence/internal/jsonl"
	"essence/internal/text"
)

type trainWordsCommand struct {
	Files   []string `arg:"" name:"file" help:"Article lines. Those not in English are skipped."`
	AtLeast int      `default:"4" help:"Keep the words that so many articles hold."`
	Output  string   `default:"internal/text/frequency.txt" type:"path" help:"Where to write the list."`
}

func (c *trainWordsCommand) Run() error {
	var frequencies text.Frequencies
	for article, err := range jsonl.Articles(c.Files) {
		if err != nil {
			return err
		}
		if d := text.Analyze(article.Article); d.Language == "en" {
			frequencies.Add(d)
		}
	}
	var list bytes.Buffer
	if err := frequencies.Write(&list, c.AtLeast); err != nil {
		return err
	}
	if list.Len() == 0 {
		return errors.New("too few English articles to count words in")
	}
	return os.WriteFile(c.Output, list.Bytes(), 0o644)
}
