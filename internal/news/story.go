package news

import (
	"regexp"
	"strconv"
	"time"
)

// StoryID identifies a story. It lasts: after a merge it leads to the survivor.
type StoryID int64

var storyNumber = regexp.MustCompile(`(?:^|/story/)(\d{1,18})(?:$|[/?#])`)

// ParseStoryID reads a story's number, or the address of its page.
func ParseStoryID(typed string) (StoryID, bool) {
	match := storyNumber.FindStringSubmatch(typed)
	if match == nil {
		return 0, false
	}
	id, err := strconv.ParseInt(match[1], 10, 64)
	return StoryID(id), err == nil
}

// Story is the articles about one event, as they stand now.
type Story struct {
	ID         StoryID
	Headline   Headline
	Language   string
	Section    string
	KeyPhrases []string
	Related    []StoryID
	FirstSeen  time.Time // news time of its first text
	Updated    time.Time // news time of its latest text
	Outlets    int       // independent voices: copies do not count
	Articles   int
}

// Headline is one article's title, standing for its story.
type Headline struct {
	Citation

	Text string `json:"text"`
}

// SummaryID identifies a stored version of a summary.
type SummaryID int64

// Summary is one version of a story's summary.
type Summary struct {
	ID        SummaryID // zero until stored
	Story     StoryID
	AsOf      time.Time // news time; never decreases from one version to the next
	Created   time.Time // when it was stored
	Headline  Headline
	Members   []Ref      // the texts it was written from
	Sentences []Sentence // in reading order; the first two stand alone
}

// Sentence is one article's own words, at most shortened.
type Sentence struct {
	Citation

	Text   string   `json:"text"`
	AlsoIn []string `json:"also_in,omitempty"` // other independent outlets that say the same or more
}
