package claim

import "strings"

// longestSpeaker is in words.
const longestSpeaker = 9

// speaker returns who the sentence is attributed to, in its own words, or "" if it names nobody.
func (s *sentence) speaker() string {
	if s.classes&speech == 0 {
		return ""
	}
	for i := range s.words {
		if !s.is(i, speech) || s.is(i-1, be|indefinite|determiner|figure) {
			continue
		}
		from, to := s.speakerBefore(i)
		if s.says(i, "according to") || s.is(i-1, comma) && s.says(i, "said", "says") {
			from, to = s.speakerAfter(i)
		}
		if from < to && to-from <= longestSpeaker && !s.is(from, pronoun|relative|preposition|negation) {
			name := s.written(from, to)
			if s.is(from, indefinite|determiner) && from+1 < to {
				name = strings.ToLower(name[:1]) + name[1:]
			}
			return strings.Join(strings.Fields(name), " ")
		}
	}
	return ""
}

func (s *sentence) speakerBefore(verb int) (from, to int) {
	for to = verb; s.is(to-1, have|adverb|weekday) || s.says(to-1, "on"); {
		to--
	}
	for from = to; from > 0 && !s.is(from-1, comma|clauseBreak); from-- {
		if s.says(from-1, "and") && s.is(from, indefinite|determiner|figure) {
			break
		}
		if s.is(from-1, figure|be|have|harmVerb|harmState|year) || s.is(to-1, mishap|attack) {
			return 0, 0
		}
	}
	return from, to
}

func (s *sentence) speakerAfter(verb int) (from, to int) {
	for to = verb + 1; to < len(s.words); to++ {
		if s.is(to, comma|clauseBreak|relative|figure|be|have) || s.is(to, preposition) && !s.says(to, "of", "for") {
			break
		}
	}
	return verb + 1, to
}
