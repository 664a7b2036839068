package web

import (
	"context"
	"slices"

	"essence/internal/news"
	"essence/internal/store"
	"essence/summarizer/facts"
	"essence/web/views"
)

const (
	// answeringStories is how far down the results a fact may be and still be taken as the answer.
	answeringStories = 2

	mostSuggestions      = 3
	mostSuggestionsTried = 8
	suggestionDepth      = 30 // matching articles, enough to rank the story that holds an answer
)

// answer returns the tracked fact that a question asks for, or nil.
func (s *server) answer(ctx context.Context, question string, results []store.Result) (*views.Answer, error) {
	for _, r := range results[:min(len(results), answeringStories)] {
		if i := slices.IndexFunc(r.Facts, func(f news.Fact) bool { return facts.Answers(question, f) }); i >= 0 {
			return s.standing(ctx, r.Story, r.Facts[i].Label)
		}
	}
	return nil, nil
}

// standing returns a story's fact with the latest report of its present value.
func (s *server) standing(ctx context.Context, story news.Story, label string) (*views.Answer, error) {
	all, err := s.store.Facts(ctx, story.ID, recentReports)
	position := slices.IndexFunc(all, func(f news.Fact) bool { return f.Label == label })
	if position < 0 {
		return nil, err
	}
	for _, report := range slices.Backward(all[position].Reports) {
		if report.Value == all[position].Current && report.CopyOf == 0 {
			return &views.Answer{Story: story, Position: position, Fact: all[position], Report: report}, nil
		}
	}
	return nil, nil // only a hidden outlet gave this value
}

// suggest fills an empty page with looser searches that do find something.
func (s *server) suggest(ctx context.Context, req searchRequest, page *views.Results) error {
	if page.Pasted {
		return nil
	}
	forms := req.form.Widened()
	for _, looser := range req.search.Query.Looser() {
		form := req.form
		form.Query = looser.String()
		forms = append(forms, form)
	}
	for _, form := range forms[:min(len(forms), mostSuggestionsTried)] {
		looser, err := s.parseSearch(form)
		if err != nil {
			continue // its quotation marks took it over the limit
		}
		looser.search.Enough = suggestionDepth
		found, err := s.find(ctx, looser)
		if err != nil {
			return err
		}
		if len(found.Hits) == 0 {
			continue
		}
		if page.Answer == nil && form.Query != req.form.Query {
			if page.Answer, err = s.answerDespiteWording(ctx, req, looser, found); err != nil {
				return err
			}
		}
		if page.Suggestions = append(page.Suggestions, form); len(page.Suggestions) == mostSuggestions {
			break
		}
	}
	return nil
}

// answerDespiteWording answers "how many were hurt in Valmora" when every report says "injured".
// The word that looser drops must be the one that names the fact: were it "Valmora", the answer
// would be about somewhere else.
func (s *server) answerDespiteWording(ctx context.Context, req, looser searchRequest, found store.Found) (*views.Answer, error) {
	best, err := s.store.Results(ctx, found.Hits[:min(len(found.Hits), answeringStories)], answeringStories)
	if err != nil {
		return nil, err
	}
	answer, err := s.answer(ctx, req.search.Query.Words(), best)
	if answer == nil || facts.Answers(looser.search.Query.Words(), answer.Fact) {
		return nil, err
	}
	return answer, nil
}
