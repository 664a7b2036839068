package main

import (
	"encoding/json"
	"math"
	"os"

	"essence/summarizer"
)

type trainSummariesCommand struct {
	Files  []string `arg:"" name:"file" help:"Story lines with references, a file for each set."`
	Output string   `default:"summarizer/model.json" help:"Where to write the weights."`
}

func (c *trainSummariesCommand) Run() error {
	sets, err := readSummarySets(c.Files)
	if err != nil {
		return err
	}
	model, err := trainSummaryModel(sets, func(int) bool { return true })
	if err != nil {
		return err
	}
	encoded, err := json.MarshalIndent(model, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(c.Output, append(encoded, '\n'), 0o644)
}

// trainSummaryModel fits the words first, since the pairs' features build on them. It uses the tasks whose number passes.
func trainSummaryModel(sets []summarySet, use func(task int) bool) (*summarizer.Model, error) {
	words, err := fitGrams(sets, use, nil)
	if err != nil {
		return nil, err
	}
	pairs, err := fitGrams(sets, use, &summarizer.Model{Words: words})
	return &summarizer.Model{Words: words, Pairs: pairs}, err
}

func fitGrams(sets []summarySet, use func(task int) bool, soFar *summarizer.Model) ([]float64, error) {
	const unusedSample, ridge = 8, 1 // nearly all pairs are in no reference, so one in eight stands for those
	var observations []observation
	for _, set := range sets {
		for i, task := range set.tasks {
			if !use(i) {
				continue
			}
			task.options.Model = soFar
			for n, e := range task.story.Examples(task.options, task.references) {
				if e.Share > 0 {
					observations = append(observations, observation{e.Features, e.Share, 1})
				} else if n%unusedSample == 0 {
					observations = append(observations, observation{e.Features, 0, unusedSample})
				}
			}
		}
	}
	weights, err := fitLogistic(observations, ridge)
	for i, w := range weights {
		weights[i] = math.Round(w*1000) / 1000
	}
	return weights, err
}
