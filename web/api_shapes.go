package web

import (
	"strconv"
	"time"

	"essence/internal/news"
	"essence/summarizer/facts"
	"essence/web/views"
)

// These are the shapes that docs/api.md promises. Times are in UTC, and lists are never null.

type storyListJSON struct {
	Stories []storyJSON `json:"stories"`
	Total   int         `json:"total"`
	Next    string      `json:"next,omitempty"`
}

type searchJSON struct {
	storyListJSON

	Older   string      `json:"older,omitempty"`
	Summary summaryJSON `json:"summary"`
	Answer  *answerJSON `json:"answer,omitempty"`
}

type storyJSON struct {
	ID         news.StoryID `json:"id"`
	Title      string       `json:"title"`
	URL        string       `json:"url"`
	Language   string       `json:"language"`
	Section    string       `json:"section"`
	KeyPhrases []string     `json:"key_phrases"`
	FirstSeen  time.Time    `json:"first_seen"`
	Updated    time.Time    `json:"updated"`
	Outlets    int          `json:"outlets"`
	Articles   int          `json:"articles"`
	Summary    summaryJSON  `json:"summary"`
	Match      *matchJSON   `json:"match,omitempty"`
}

func (s *server) storyJSON(story news.Story, summary news.Summary) storyJSON {
	return storyJSON{
		ID: story.ID, Title: story.Headline.Text, URL: s.site.Absolute(s.site.Story(story.ID)),
		Language: story.Language, Section: story.Section, KeyPhrases: append([]string{}, story.KeyPhrases...),
		FirstSeen: story.FirstSeen.UTC(), Updated: story.Updated.UTC(),
		Outlets: story.Outlets, Articles: story.Articles, Summary: newSummaryJSON(summary),
	}
}

type storyDetailJSON struct {
	storyJSON

	Sources   []sourceJSON  `json:"sources"`
	Summaries []summaryJSON `json:"summaries"`
	Facts     []facts.Fact  `json:"facts"`
}

type summaryJSON struct {
	ID        news.SummaryID `json:"id,omitempty"`
	AsOf      time.Time      `json:"as_of,omitzero"`
	Created   time.Time      `json:"created,omitzero"`
	Sentences []sentenceJSON `json:"sentences"`
}

func newSummaryJSON(v news.Summary) summaryJSON {
	return summaryJSON{ID: v.ID, AsOf: v.AsOf.UTC(), Created: v.Created.UTC(), Sentences: each(v.Sentences, newSentenceJSON)}
}

// focusedSummaryJSON is a search's summary, which stands as of its newest sentence.
func focusedSummaryJSON(sentences []news.Sentence) summaryJSON {
	focused := news.Summary{Sentences: sentences}
	for _, line := range sentences {
		if line.At.After(focused.AsOf) {
			focused.AsOf = line.At
		}
	}
	return newSummaryJSON(focused)
}

type sentenceJSON struct {
	Text    string    `json:"text"`
	Article string    `json:"article"`
	Source  string    `json:"source"`
	URL     string    `json:"url"`
	At      time.Time `json:"at"`
	AlsoIn  []string  `json:"also_in,omitempty"`
}

func newSentenceJSON(line news.Sentence) sentenceJSON {
	return sentenceJSON{
		Text: line.Text, Article: articleName(line.Article), Source: line.Source, URL: line.URL, At: line.At.UTC(), AlsoIn: line.AlsoIn,
	}
}

type sourceJSON struct {
	Article   string    `json:"article"`
	Title     string    `json:"title"`
	Source    string    `json:"source"`
	Site      string    `json:"site"`
	URL       string    `json:"url"`
	Published time.Time `json:"published"`
	Edited    time.Time `json:"edited,omitzero"`
	Kind      news.Kind `json:"kind,omitempty"`
	CopyOf    string    `json:"copy_of,omitempty"`
}

func newSourceJSON(a news.Article) sourceJSON {
	source := sourceJSON{
		Article: articleName(a.ID), Title: a.Title, Source: a.Outlet.Name, Site: a.Outlet.Site, URL: a.URL,
		Published: a.Published.UTC(), Edited: a.Edited.UTC(), Kind: a.Kind,
	}
	if a.CopyOf != 0 {
		source.CopyOf = articleName(a.CopyOf)
	}
	return source
}

type matchJSON struct {
	sourceJSON

	Snippet  string `json:"snippet"`
	Articles int    `json:"matching_articles"`
}

func newMatchJSON(found views.Result) *matchJSON {
	return &matchJSON{sourceJSON: newSourceJSON(found.Article), Snippet: found.Snippet.String(), Articles: found.Matches}
}

type answerJSON struct {
	Story    news.StoryID `json:"story"`
	Label    string       `json:"label"`
	Value    string       `json:"value"`
	Disputed bool         `json:"disputed"`
	Quote    sentenceJSON `json:"quote"`
}

func newAnswerJSON(a *views.Answer) *answerJSON {
	if a == nil {
		return nil
	}
	return &answerJSON{Story: a.Story.ID, Label: a.Fact.Label, Value: a.Value(), Disputed: a.Fact.Disputed, Quote: newSentenceJSON(a.Quote())}
}

// articleName writes an article's id as a string, as the file commands and export do.
func articleName(id news.ArticleID) string { return strconv.FormatInt(int64(id), 10) }
