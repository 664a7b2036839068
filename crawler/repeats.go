package crawler

import (
	"cmp"
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"essence/internal/news"
)

const (
	// boilerplateAt is how many articles, on different subjects, make a paragraph the outlet's and not theirs.
	boilerplateAt = 3

	// What is remembered of an outlet: the paragraphs of its last fifty articles or so, and its boilerplate.
	mostParagraphs  = 1000
	mostBoilerplate = 250
	edgeParagraphs  = 30 // from each end of a long article

	sightingBytes = 8 + 2 + 1
)

// Repeats learns the paragraphs that one outlet puts in article after article:
// appeals, notices, legal lines, and walls in any language. It is not safe for concurrent use.
type Repeats struct {
	sightings map[uint64]sighting // by the paragraph's hash
	clock     int
}

type sighting struct {
	headline uint16 // a hash of the last one that counted
	articles uint8
	at       int
}

// DecodeRepeats reads what Encode wrote. Nothing gives an outlet of which nothing is known.
func DecodeRepeats(encoded []byte) *Repeats {
	r := &Repeats{sightings: make(map[uint64]sighting, len(encoded)/sightingBytes)}
	for ; len(encoded) >= sightingBytes; encoded = encoded[sightingBytes:] {
		r.note(binary.BigEndian.Uint64(encoded), sighting{headline: binary.BigEndian.Uint16(encoded[8:]), articles: encoded[10]})
	}
	return r
}

// Encode writes the memory in at most 14 KB, and forgets what was seen longest ago.
func (r *Repeats) Encode() []byte {
	var plain, boilerplate []uint64
	for _, hash := range slices.SortedFunc(maps.Keys(r.sightings), func(a, b uint64) int { return r.sightings[a].at - r.sightings[b].at }) {
		if r.sightings[hash].articles < boilerplateAt {
			plain = append(plain, hash)
		} else {
			boilerplate = append(boilerplate, hash)
		}
	}
	var encoded []byte
	for _, hash := range slices.Concat(plain[max(0, len(plain)-mostParagraphs):], boilerplate[max(0, len(boilerplate)-mostBoilerplate):]) {
		s := r.sightings[hash]
		encoded = append(binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint64(encoded, hash), s.headline), s.articles)
	}
	return encoded
}

func (r *Repeats) note(hash uint64, s sighting) {
	r.clock++
	s.at = r.clock
	r.sightings[hash] = s
}

// Learn counts the paragraphs of an article that is read for the first time. What it shares with earlier
// ones does not count if that bears on its headline: it is then a story's background, or the same report again.
func (r *Repeats) Learn(headline, body string) {
	paragraphs := strings.Split(body, "\n\n")
	if len(paragraphs) > 2*edgeParagraphs {
		paragraphs = slices.Delete(paragraphs, edgeParagraphs, len(paragraphs)-edgeParagraphs)
	}
	var suspects []string
	for _, paragraph := range paragraphs {
		if s, seen := r.sightings[xxhash.Sum64String(paragraph)]; seen && s.articles < boilerplateAt {
			suspects = append(suspects, paragraph)
		}
	}
	counts := len(suspects) > 0 && headline != "" && !Related(headline, strings.Join(suspects, "\n\n"))
	own := uint16(xxhash.Sum64String(headline))
	for _, paragraph := range paragraphs {
		hash := xxhash.Sum64String(paragraph)
		s, seen := r.sightings[hash]
		if !seen || counts && s.headline != own && s.articles < boilerplateAt {
			s.headline, s.articles = own, s.articles+1
		}
		r.note(hash, s)
	}
}

// Strip returns a text without the outlet's boilerplate.
func (r *Repeats) Strip(body string) string {
	paragraphs := strings.Split(body, "\n\n")
	all := len(paragraphs)
	paragraphs = slices.DeleteFunc(paragraphs, func(p string) bool { return r.sightings[xxhash.Sum64String(p)].articles >= boilerplateAt })
	if len(paragraphs) == all {
		return body
	}
	return strings.Join(paragraphs, "\n\n")
}

// Clean strips an article. If that leaves nothing, or a few lines that trail off, the page
// was a wall, and the article falls back to its entry, as it would for a wall that is recognized by itself.
func (r *Repeats) Clean(a news.Article, entry news.Entry) news.Article {
	own := r.Strip(a.Text)
	switch {
	case own == a.Text:
	case own == "" || len(own) < fullTextBytes && trailsOff(own):
		a.Title = cmp.Or(ownTitle(entry), a.Title)
		if a.Text = r.Strip(entry.Text); len(own) > len(a.Text) {
			a.Text = own
		}
		a.Partial = !isFullText(a.Text)
	default:
		a.Text = own
	}
	return a
}
