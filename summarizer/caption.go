package summarizer

import (
	"slices"
	"time"

	"essence/internal/text"
)

// isCaption recognizes an agency's caption by its full date, where a report would name the weekday.
func (s *sentence) isCaption() bool {
	if s.source.Language != "en" {
		return false
	}
	for i := range s.tokens {
		if day, isDate := s.fullDateAt(i); isDate {
			return s.has(i+3, furniture) || s.closesWithDate(i) || !day.After(s.source.At()) && s.showsSceneOn(i)
		}
	}
	return false
}

// skipCaption passes over the rest of the i-th sentence's paragraph, unless that is too long for a caption.
func (src *source) skipCaption(i int) {
	const longest = 3 // sentences
	last := i
	for last+1 < len(src.Sentences) && last-i < longest && src.Sentences[last+1].Paragraph == src.Sentences[i].Paragraph {
		last++
	}
	if last-i < longest {
		src.next = last
	}
}

// fullDateAt reads "May 4, 2026" or "Sept. 4, 2026" from the i-th token.
func (s *sentence) fullDateAt(i int) (day time.Time, isDate bool) {
	if i+2 >= len(s.tokens) || !s.tokens[i].Is(text.Capital) || !s.tokens[i+1].Is(text.Number) || len(s.word(i)) < len("Jan") {
		return time.Time{}, false
	}
	day, err := time.Parse("Jan 2 2006", s.word(i)[:len("Jan")]+" "+s.word(i+1)+" "+s.word(i+2))
	return day, err == nil
}

// closesWithDate recognizes "Ames spoke in Valmora, Monday, May 4, 2026."
func (s *sentence) closesWithDate(date int) bool {
	return date+3 == len(s.tokens) && (s.gap(date) == ", " || !s.hasVerb())
}

// showsSceneOn recognizes a past day told in the present tense: "Ames speaks on May 4, 2026, in Valmora."
func (s *sentence) showsSceneOn(date int) bool {
	const shortest = 4 // tokens before the date
	if date < shortest || s.has(date-1, preposition) && s.word(date-1) != "on" || slices.Contains([]string{"since", "until", "is"}, s.word(date-1)) ||
		date+3 < len(s.tokens) && !s.has(date+3, preposition) {
		return false
	}
	isPresent := func(i int) bool { return s.word(i) == "is" || s.word(i) == "are" }
	for i := range date {
		if s.isVerb(i) && !isPresent(i) && (i == 0 || !isPresent(i-1)) {
			return false
		}
	}
	return true
}
