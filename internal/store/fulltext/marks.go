package fulltext

import (
	"math/bits"
	"strings"

	"essence/internal/text"
)

// Marked is a text in pieces, of which some match a query.
type Marked []Piece

// Piece is a stretch of a Marked text.
type Piece struct {
	Text  string
	Match bool
}

// String joins the pieces.
func (m Marked) String() string {
	var whole strings.Builder
	for _, p := range m {
		whole.WriteString(p.Text)
	}
	return whole.String()
}

// Marker finds a query's words in texts of one language.
type Marker struct {
	language string
	wanted   []phrase
	clues    clues
}

// Marker returns the query's marker for a language.
func (q Query) Marker(language string) Marker {
	wanted, _ := q.split(language)
	return Marker{language: language, wanted: phrasesOf(wanted), clues: cluesOf(wanted, language)}
}

// sighting is one of the wanted phrases in a text.
type sighting struct {
	phrase     int
	token      int // where it starts
	start, end int // in bytes
}

func (m Marker) sightings(s string, tokens []text.Token) []sighting {
	var seen []sighting
	for i, t := range tokens {
		for n, p := range m.wanted {
			if p.opens(tokens[i:]) {
				seen = append(seen, sighting{n, i, int(t.Start), int(tokens[i+len(p)-1].End)})
				continue
			}
			for character := range ideographs(s, t) {
				if len(p) == 1 && p[0] == character.Term {
					seen = append(seen, sighting{n, i, int(character.Start), int(character.End)})
				}
			}
		}
	}
	return seen
}

func (p phrase) opens(tokens []text.Token) bool {
	for i, term := range p {
		if i == len(tokens) || tokens[i].Term != term {
			return false
		}
	}
	return true
}

// Mark marks the query's words in the whole of s.
func (m Marker) Mark(s string) Marked {
	return mark(s, 0, len(s), m.sightings(s, text.Tokenize(s, m.language)))
}

// mark cuts s[from:to] into pieces. Sightings may overlap, or lie outside it.
func mark(s string, from, to int, seen []sighting) Marked {
	var pieces Marked
	add := func(end int, match bool) {
		if end = min(end, to); end > from {
			pieces, from = append(pieces, Piece{s[from:end], match}), end
		}
	}
	for _, sight := range seen {
		add(sight.start, false)
		add(sight.end, true)
	}
	add(to, false)
	return pieces
}

const (
	snippetWords = 36
	// snippetLeadIn is how many words come before the first match, when its paragraph's start is too far off.
	snippetLeadIn = 8
)

// Snippet returns a short stretch of one paragraph of s that holds many of the query's phrases, or else its opening.
// It reads no further than it must to have seen them all, and passes over paragraphs with no clue of an unseen one.
func (m Marker) Snippet(s string) Marked {
	var best Marked
	most, unseen := 0, uint64(1)<<len(m.wanted)-1
	for paragraph := range strings.SplitSeq(s, "\n\n") {
		if unseen == 0 {
			break
		}
		if !m.clues.suggest(paragraph, unseen) {
			continue
		}
		tokens := text.Tokenize(paragraph, m.language)
		seen := m.sightings(paragraph, tokens)
		if first, phrases := densest(seen); phrases > most {
			best, most = excerpt(paragraph, tokens, first, seen), phrases
		}
		unseen &^= phrasesIn(seen)
	}
	if best == nil {
		opening, _, _ := strings.Cut(s, "\n\n")
		return excerpt(opening, text.Tokenize(opening, m.language), 0, nil)
	}
	return best
}

// densest returns the first token of the window that holds the most different phrases.
func densest(seen []sighting) (first, phrases int) {
	end := 0
	for i, sight := range seen {
		start := sight.token - snippetLeadIn
		if sight.token < snippetWords/2 {
			start = 0
		}
		for end < len(seen) && seen[end].token < start+snippetWords {
			end++
		}
		if n := bits.OnesCount64(phrasesIn(seen[i:end])); n > phrases {
			first, phrases = start, n
		}
	}
	return first, phrases
}

// phrasesIn returns a set with a bit for each phrase, of which there are at most MaxQueryWords.
func phrasesIn(seen []sighting) (set uint64) {
	for _, sight := range seen {
		set |= 1 << sight.phrase
	}
	return set
}

// excerpt marks up to snippetWords words from the first on, with an ellipsis at each cut.
func excerpt(paragraph string, tokens []text.Token, first int, seen []sighting) Marked {
	first = max(0, min(first, len(tokens)-snippetWords))
	from, to := 0, len(paragraph)
	var before, after Marked
	if first > 0 {
		from, before = int(tokens[first].Start), Marked{{Text: "… "}}
	}
	if last := first + snippetWords - 1; last < len(tokens)-1 {
		to, after = int(tokens[last].End), Marked{{Text: " …"}}
	}
	return append(append(before, mark(paragraph, from, to, seen)...), after...)
}
