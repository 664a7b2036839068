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
)

// answer returns the tracked fact that a question asks for, or nil.
func (s *server) answer(ctx context.Context, question string, hits []store.Hit) (*views.Answer, error) {
	best := hits[:min(len(hits), answeringStories)]
	headings, err := s.store.FactHeadings(ctx, each(best, func(h store.Hit) news.StoryID { return h.Story }))
	i := slices.IndexFunc(headings, func(f store.StoryFact) bool { return facts.Answers(question, f.Fact) })
	if i < 0 {
		return nil, err
	}
	asked := headings[i]
	stories, err := s.store.Stories(ctx, []news.StoryID{asked.Story})
	if len(stories) == 0 {
		return nil, err
	}
	all, err := s.store.Facts(ctx, asked.Story, recentReports)
	position := slices.IndexFunc(all, func(f news.Fact) bool { return f.Label == asked.Label })
	if position < 0 {
		return nil, err
	}
	for _, report := range slices.Backward(all[position].Reports) {
		if report.Value == all[position].Current && report.CopyOf == 0 {
			return &views.Answer{Story: stories[0], Position: position, Fact: all[position], Report: report}, nil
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
	answer, err := s.answer(ctx, req.search.Query.Words(), found.Hits)
	if answer == nil || facts.Answers(looser.search.Query.Words(), answer.Fact) {
		return nil, err
	}
	return answer, nil
}
