package facts

import (
	"encoding/json"
	"time"

	"essence/internal/news"
)

// Fact is a fact as the command and the API print it.
type Fact struct {
	Measure  string   `json:"measure"`
	Label    string   `json:"label"`
	Unit     string   `json:"unit"`
	Current  Value    `json:"current"`
	Disputed bool     `json:"disputed"`
	Finding  string   `json:"finding"`
	Reports  []Report `json:"reports"`
}

// Value is a figure or a phrase, with its bound.
type Value struct {
	Value Reading    `json:"value"`
	Upper float64    `json:"upper,omitempty"` // of a range
	Words string     `json:"words,omitempty"` // of a vague figure: "dozens"
	Bound news.Bound `json:"bound"`
}

// Reading is written as a number, as a string for a worded fact, or as null when vague or unknown.
type Reading news.Value

// MarshalJSON implements json.Marshaler.
func (r Reading) MarshalJSON() ([]byte, error) {
	switch v := news.Value(r); {
	case !v.Known():
		return []byte("null"), nil
	case v.Worded():
		return json.Marshal(v.Words)
	}
	return json.Marshal(r.Number)
}

// Report is what one text says of a fact.
type Report struct {
	Article  string     `json:"article"`
	Revision int        `json:"revision"`
	Source   string     `json:"source"`
	URL      string     `json:"url,omitempty"`
	At       *time.Time `json:"at"`
	Value
	Change  *news.Change `json:"change"`
	CopyOf  *string      `json:"copy_of"`
	Quote   string       `json:"quote"`
	Speaker string       `json:"speaker,omitempty"`
}

// JSON returns facts in the shape that is printed, with articles called by name. It is never nil.
func JSON(facts []news.Fact, name func(news.ArticleID) string) []Fact {
	printed := make([]Fact, len(facts))
	for i, f := range facts {
		printed[i] = Fact{
			Measure: f.Measure, Label: f.Label, Unit: f.Unit, Current: printedValue(f.Current), Disputed: f.Disputed,
			Finding: Finding(f), Reports: make([]Report, len(f.Reports)),
		}
		for j, r := range f.Reports {
			printed[i].Reports[j] = printedReport(r, name)
		}
	}
	return printed
}

func printedValue(v news.Value) Value {
	printed := Value{Value: Reading(v), Upper: v.Upper, Bound: v.Bound}
	if v.Bound == news.Vague {
		printed.Words = v.Words
	}
	return printed
}

func printedReport(r news.Report, name func(news.ArticleID) string) Report {
	printed := Report{
		Article: name(r.Article), Revision: r.Revision, Source: r.Source, URL: r.URL,
		Value: printedValue(r.Value), Quote: r.Quote, Speaker: r.Speaker,
	}
	if !r.At.IsZero() {
		printed.At = new(r.At.UTC())
	}
	if r.Change != "" {
		printed.Change = &r.Change
	}
	if r.CopyOf != 0 {
		printed.CopyOf = new(name(r.CopyOf))
	}
	return printed
}
