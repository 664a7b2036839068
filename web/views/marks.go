package views

import (
	"github.com/a-h/templ"

	"essence/internal/edition"
)

// storyMarks tell the script which version of which story an element shows.
func storyMarks(it edition.Item) templ.OrderedAttributes {
	marks := templ.OrderedAttributes{
		{Key: "data-story", Value: digits(it.Story.ID)},
		{Key: "data-version", Value: digits(it.Summary.ID)},
		{Key: "data-created", Value: digits(max(it.Summary.Created.Unix(), 0))},
	}
	if outlet := soleOutlet(it); outlet != "" {
		marks = append(marks, templ.KV[string, any]("data-outlet", outlet))
	}
	return marks
}
