package summarizer

import (
	"slices"
	"strings"

	"essence/internal/text"
)

var dashes = []string{" — ", " – ", " -- ", " _ ", "—"}

// asideAt finds words from the i-th token on that the sentence is whole and true without.
func (s *sentence) asideAt(i int) (cut, bool) {
	switch gap := s.gap(i); {
	case gap == " ":
		if s.has(i, circumstance) && s.opensCircumstance(i) {
			return s.tailFrom(i)
		}
	case gap == ", ":
		if c, found := s.insertionAt(i); found {
			return c, true
		}
		if s.opensDetail(i) {
			return s.tailFrom(i)
		}
	case slices.Contains(dashes, gap):
		switch end := s.nextGapWith(i, gap); strings.Count(s.String(), gap) {
		case 1:
			if s.opensDetail(i) {
				return s.tailFrom(i)
			}
		case 2:
			if end > 0 && end < len(s.tokens) && s.gap(end) == gap && gap[0] == ' ' {
				return s.between(i, end), true
			}
		}
	}
	return cut{}, false
}

// insertionAt finds what stands between a subject and its verb: "Ames, who is 40, won".
func (s *sentence) insertionAt(i int) (cut, bool) {
	end := s.nextGapWith(i, ",")
	if !s.has(i, relative) || end < 0 || end+1 >= len(s.tokens) || s.gap(end) != ", " || !s.isVerb(end) || s.hasVerbInClauseBefore(i) {
		return cut{}, false
	}
	// In "Ames, who is 40, backed by many, won", the word after the comma is no verb of the sentence's.
	if !finiteVerbs[s.word(end)] && (s.nextGapWith(end, ",") >= 0 && s.nextGapWith(end, ",") < s.claimEnd() || s.has(end+1, preposition) && s.word(end+1) == "by") {
		return cut{}, false
	}
	return s.between(i, end), true
}

// hasVerbInClauseBefore looks back from the i-th token to the sentence's start, a comma or "said".
func (s *sentence) hasVerbInClauseBefore(i int) bool {
	for j := i - 1; j >= 0; j-- {
		if s.isVerb(j) {
			return !s.has(j, saying)
		}
	}
	return false
}

// opensDetail reports whether the i-th token, after a comma or a dash, begins a clause that only adds to the one before.
func (s *sentence) opensDetail(i int) bool {
	if i+2 >= len(s.tokens) {
		return false
	}
	switch word := s.word(i); {
	case s.has(i, relative|circumstance):
		return true
	case word == "and":
		return s.nextGapWith(0, ",") == i // otherwise it may end a list
	default:
		return strings.HasSuffix(word, "ing") && !s.tokens[i].Is(text.Capital) && !strings.HasSuffix(s.word(i-1), "ing") && s.word(i+1) != "and"
	}
}

// between cuts tokens from up to to, with the punctuation on both sides, and leaves a space.
func (s *sentence) between(from, to int) cut {
	return cut{from, to, span{int(s.tokens[from-1].End), int(s.tokens[to].Start) - 1}}
}

// claimEnd returns the token at which a closing attribution such as ", police said" begins, or else the number of tokens.
func (s *sentence) claimEnd() int {
	const longestAttribution = 10 // tokens
	last := len(s.tokens)
	for i := last - 2; i > max(0, last-longestAttribution); i-- {
		if !strings.Contains(s.gap(i), ",") {
			continue
		}
		said := s.has(last-1, saying) || s.has(last-2, saying) && s.has(last-1, weekday) || s.word(i) == "according"
		if said && s.gap(i) == ", " && !s.has(i, relative) && s.word(i) != "as" && s.word(i) != "and" {
			return i
		}
		break
	}
	return last
}

// tailFrom cuts from the i-th token to the full stop or the closing attribution,
// provided that the main clause is over by then and does not resume.
func (s *sentence) tailFrom(i int) (cut, bool) {
	end := s.claimEnd()
	if i >= end || s.gap(len(s.tokens)) != "." || s.tokens[i-1].Is(text.Stop) || s.has(i-1, saying) || strings.Contains(s.word(i-1), ".") {
		return cut{}, false
	}
	if comma := s.nextGapWith(i, ","); comma >= 0 && comma < end {
		return cut{}, false
	}
	// The clause that ends here needs a verb of its own, since the last "that", "said" or comma.
	for j := i - 1; j > 0; j-- {
		if s.isVerb(j) {
			return cut{i, end, span{int(s.tokens[i-1].End), int(s.tokens[end-1].End)}}, !s.has(j, saying)
		}
		if s.gap(j) != " " && s.gap(j) != "-" && !s.tokens[j].Is(text.Capital|text.Number) || s.word(j) == "that" {
			break
		}
	}
	return cut{}, false
}

// opensCircumstance tells "fled after a fire" from "two days after", "named after" and "did not leave after".
func (s *sentence) opensCircumstance(i int) bool {
	return s.cues&(negation|timing|pending) == 0 && !s.has(i-1, period) && !s.tokens[i-1].Is(text.Number) &&
		!strings.HasSuffix(s.word(i-1), "ly") && !s.isVerb(i-1) && !s.inSubordinateClause(i)
}

// inSubordinateClause reports whether one has opened before the i-th token, so that the main verb may be still to come.
func (s *sentence) inSubordinateClause(i int) bool {
	for j := range i {
		if s.has(j, relative) || s.word(j) == "that" && !s.has(j-1, saying|weekday) {
			return true
		}
	}
	return false
}

// isVerb recognizes the finite verbs that can be told without parsing.
func (s *sentence) isVerb(i int) bool {
	word := s.word(i)
	return !s.tokens[i].Is(text.Capital) && s.gap(i) != "-" && (finiteVerbs[word] || len(word) > 4 && strings.HasSuffix(word, "ed"))
}

func (s *sentence) hasVerb() bool {
	for i := range s.tokens {
		if s.isVerb(i) {
			return true
		}
	}
	return false
}

func (s *sentence) hasFigure() bool {
	for i := range s.tokens {
		if s.isFigure(i) {
			return true
		}
	}
	return false
}
