package crawler

import (
	"bytes"
	"fmt"
	"testing"

	"essence/internal/news"
)

const appeal = "Our journalism depends on members like you."

var subjects = []string{"Lorry strikes bridge", "Choir wins prize", "Harvest comes early"}

// learned has read one article under each headline, with the memory stored in between.
func learned(headlines []string, shared string) *Repeats {
	r := DecodeRepeats(nil)
	for n, headline := range headlines {
		r.Learn(headline, fmt.Sprintf("%s, said witness %d.\n\n%s", headline, n, shared))
		r = DecodeRepeats(r.Encode())
	}
	return r
}

func TestOnlyWhatUnrelatedArticlesRepeatIsBoilerplate(t *testing.T) {
	const background = "The Valmora ferry sank on Tuesday."
	for name, c := range map[string]struct {
		headlines []string
		shared    string
		dropped   bool
	}{
		"in three subjects":      {subjects, appeal, true},
		"in two":                 {subjects[:2], appeal, false},
		"a story's background":   {[]string{"Valmora ferry sinks", "Ferry captain held", "Valmora mourns"}, background, false},
		"one article many times": {[]string{subjects[0], subjects[0], subjects[0]}, appeal, false},
	} {
		if got := learned(c.headlines, c.shared).Strip("News.\n\n" + c.shared); (got == "News.") != c.dropped {
			t.Errorf("%s: left %q", name, got)
		}
	}
}

func TestAPageOfLittleButBoilerplateIsAWall(t *testing.T) {
	r, entry := learned(subjects, appeal), news.Entry{Title: "Market moves", Text: "The market is moving."}
	for page, want := range map[string]news.Article{
		appeal: {Title: entry.Title, Text: entry.Text, Partial: true},
		"The market is moving to the quay, where…\n\n" + appeal: {Title: entry.Title, Text: "The market is moving to the quay, where…", Partial: true},
		"The market has moved.\n\n" + appeal:                    {Title: "Members", Text: "The market has moved."},
	} {
		if got := r.Clean(news.Article{Title: "Members", Text: page}, entry); got != want {
			t.Errorf("%q gave %+v", page, got)
		}
	}
}

func TestTheMemoryIsBoundedAndKeepsItsBoilerplate(t *testing.T) {
	r := learned(subjects, appeal)
	for n := range 3 * mostParagraphs {
		r.Learn("Lottery", fmt.Sprint("The winning number is ", n))
	}
	encoded := r.Encode()
	if len(encoded) != (mostParagraphs+1)*sightingBytes || DecodeRepeats(encoded).Strip(appeal) != "" {
		t.Errorf("the memory has %d bytes, and may have lost its boilerplate", len(encoded))
	}
}

func FuzzRepeats(f *testing.F) {
	f.Add(learned(subjects, appeal).Encode(), appeal)
	f.Fuzz(func(t *testing.T, memory []byte, body string) {
		r := DecodeRepeats(memory)
		r.Learn("Headline", body)
		if encoded := r.Encode(); !bytes.Equal(DecodeRepeats(encoded).Encode(), encoded) || len(r.Strip(body)) > len(body) {
			t.Error("the memory does not read back, or stripping added text")
		}
	})
}
