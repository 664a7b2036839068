package jsonl

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"essence/internal/news"
)

// line is an article line or, when it has Articles, a story line.
type line struct {
	articleLine

	Articles   []articleLine `json:"articles"`
	Previous   []articleLine `json:"previous"`
	Words      int           `json:"words"`
	Query      string        `json:"query"`
	References []string      `json:"references"`
}

type articleLine struct {
	ID        scalar         `json:"id"`
	URL       string         `json:"url"`
	Source    string         `json:"source"`
	Site      string         `json:"site,omitempty"`
	Title     string         `json:"title"`
	Text      string         `json:"text"`
	Published timestamp      `json:"published"`
	Seen      timestamp      `json:"seen,omitzero"`
	Language  string         `json:"language"`
	Kind      scalar         `json:"kind,omitempty"`
	Partial   bool           `json:"partial,omitempty"`
	Author    string         `json:"author,omitempty"`
	Section   string         `json:"section,omitempty"`
	Image     string         `json:"image,omitempty"`
	Revisions []revisionLine `json:"revisions,omitempty"`
}

type revisionLine struct {
	Title string    `json:"title"`
	Text  string    `json:"text"`
	Seen  timestamp `json:"seen"`
}

// exportLine adds what import ignores.
type exportLine struct {
	articleLine

	Story news.StoryID `json:"story,omitempty"`
}

// scalar is a string that may be written as a number.
type scalar string

func (s *scalar) UnmarshalJSON(raw []byte) error {
	if _, err := strconv.ParseFloat(string(raw), 64); err == nil {
		*s = scalar(raw)
		return nil
	}
	return json.Unmarshal(raw, (*string)(s))
}

// timestamp is a time in any spelling that has one meaning. Without a zone it is UTC.
type timestamp struct{ time.Time }

var timeLayouts = func() []string {
	days := []string{
		"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2 Jan 2006", "2 January 2006", "2-Jan-2006",
		"Jan 2, 2006", "January 2, 2006", "Mon, 2 Jan 2006", "Monday, January 2, 2006",
	}
	layouts := []string{time.RFC3339}
	for _, day := range days {
		layouts = append(layouts, day)
		for _, clock := range []string{"T15:04:05", " 15:04:05", "T15:04", " 15:04", " 3:04 PM", " 3:04:05 PM"} {
			for _, zone := range []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700", " UTC", " GMT"} {
				layouts = append(layouts, day+clock+zone)
			}
		}
	}
	return layouts
}()

func (t *timestamp) UnmarshalJSON(raw []byte) error {
	var written scalar
	if err := written.UnmarshalJSON(raw); err != nil {
		return err
	}
	spelled := strings.ToUpper(strings.TrimSpace(string(written)))
	if spelled == "" {
		return nil
	}
	const unixDigits, unixMilliDigits = 10, 13
	switch n, err := strconv.ParseInt(spelled, 10, 64); {
	case err == nil && len(spelled) == unixDigits:
		t.Time = time.Unix(n, 0).UTC()
		return nil
	case err == nil && len(spelled) == unixMilliDigits:
		t.Time = time.UnixMilli(n).UTC()
		return nil
	}
	for _, layout := range timeLayouts {
		if parsed, err := time.Parse(layout, spelled); err == nil {
			t.Time = parsed.UTC()
			return nil
		}
	}
	return fmt.Errorf("the time %q is unclear: write it as 2026-04-16T13:40:00Z or 2026-04-16", written)
}
