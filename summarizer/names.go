package summarizer

import (
	"strings"

	"essence/internal/text"
)

// standsAlone reports whether the i-th token is a name by itself, or with no more than "Mr."
func (s *sentence) standsAlone(i int) bool {
	if i > 0 && !s.has(i-1, honorific|weekday) && s.tokens[i-1].Is(text.Capital) && !s.tokens[i-1].Is(text.Stop) && !strings.Contains(s.gap(i), ",") {
		return false
	}
	if i > 0 && (s.gap(i) == "-" || particles[s.word(i-1)]) {
		return i == 1 || !s.tokens[i-2].Is(text.Capital)
	}
	return i+1 == len(s.tokens) || !s.tokens[i+1].Is(text.Capital) || s.gap(i+1) != " " || s.has(i+1, weekday)
}

// particles join the parts of a name.
var particles = map[string]bool{"al": true, "el": true, "bin": true, "de": true, "da": true, "del": true, "van": true, "von": true, "der": true}

// placeMarkers come before the names of places and bodies, and not of people.
var placeMarkers = map[string]bool{"in": true, "In": true, "the": true, "The": true, "across": true, "near": true, "into": true}

// findSurnames returns the words that end a person's full name, such as "Mayor Ines Moreau". With no list of
// names to go by, those are the runs of capitalized words that come before any use of their last word alone, or hold a title.
func findSurnames(d *text.Document) map[text.Term]bool {
	const searched = 1500 // tokens
	if d.Language != "en" {
		return nil
	}
	tokens, isSurname, cues := d.Tokens[:min(len(d.Tokens), searched)], map[text.Term]bool{}, englishCues()
	for start := 0; start < len(tokens); start++ {
		if !isNamePart(tokens[start]) || cues[tokens[start].Term]&(weekday|sequel) != 0 {
			continue
		}
		end, titled := nameEnd(d.Text, tokens, start), false
		for _, t := range tokens[start : end-1] {
			titled = titled || cues[t.Term]&person != 0
		}
		last := tokens[end-1]
		isPlace := start > 0 && placeMarkers[tokens[start-1].In(d.Text)] && !strings.ContainsAny(last.In(d.Text), "'’")
		isFull := end-start > 1 && cues[last.Term]&(month|person|institution) == 0 && !isAcronym(last.In(d.Text))
		switch _, met := isSurname[last.Term]; {
		case isFull && titled && cues[tokens[end-2].Term]&person == 0:
			isSurname[last.Term] = true
		case !met:
			isSurname[last.Term] = isFull && !isPlace
		case isPlace && end-start == 1 && start > 0 && !strings.EqualFold(tokens[start-1].In(d.Text), "the"):
			isSurname[last.Term] = false
		}
		start = end - 1
	}
	return isSurname
}

func isNamePart(t text.Token) bool { return t.Is(text.Capital) && !t.Is(text.Stop) }

// nameEnd returns the index after the run of capitalized words that begins at start.
func nameEnd(written string, tokens []text.Token, start int) int {
	end := start + 1
	for next := end; next < len(tokens) && !tokens[next].Is(text.Opening); next++ {
		gap := written[min(tokens[next-1].End, tokens[next].Start):tokens[next].Start]
		switch {
		case gap != " " && gap != ". " && gap != "-":
			return end
		case isNamePart(tokens[next]) && englishCues()[tokens[next].Term]&weekday == 0:
			end = next + 1
		case !particles[tokens[next].In(written)]:
			return end
		}
	}
	return end
}
