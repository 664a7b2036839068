package claim

import (
	"strings"
	"unicode/utf8"

	"essence/internal/text"
)

// split turns tokens into words. It leaves out whatever is in brackets, which is ages, conversions and glosses.
func (s *sentence) split(tokens []text.Token, end int) {
	s.words, s.quantities, s.asks = s.words[:0], s.quantities[:0], false
	// A currency sign may stand before the first token.
	before, size := utf8.DecodeLastRuneInString(s.source[:tokens[0].Start])
	s.quoted = before == '“' || before == '"'
	at, bracketed, lowerCase := int(tokens[0].Start)-size, false, 0
	for _, t := range tokens {
		if int(t.Start) < at {
			continue // scripts without spaces come as overlapping pairs
		}
		var joined shape
		switch gap := s.source[at:t.Start]; gap {
		case " ":
		case "-", "‐", "‑", "–", "/":
			joined = hyphenated
		default:
			bracketed = s.addMarks(at, int(t.Start), bracketed)
		}
		if s.asks = false; !bracketed { // only a closing question mark asks
			s.addToken(t, joined)
		}
		if !t.Is(text.Capital | text.Stop | text.Number) {
			lowerCase++
		}
		at = int(t.End)
	}
	s.addMarks(at, max(at, end), bracketed)
	s.titleCase = s.index == Headline && lowerCase <= 1
	s.joinPhrases()
	s.joinQuantities()
	s.classes = 0
	for i := range s.words {
		s.classes |= s.words[i].class
	}
}

// addMarks adds the punctuation and signs between two tokens, and reports whether a bracket is open after them.
func (s *sentence) addMarks(from, to int, bracketed bool) bool {
	for i, r := range s.source[from:to] {
		start, end := from+i, from+i+utf8.RuneLen(r)
		switch r {
		case '(', '[':
			bracketed = true
		case ')', ']':
			bracketed = false
		case '?':
			s.asks = true
		case ',', ';', ':', '—', '–', '|', '•', '%', '$', '€', '£', '¥', '₹', '₩', '₦':
			if !bracketed {
				s.addSign(start, end)
			}
		case '-', '_':
			if !bracketed && !s.is(len(s.words)-1, stop) && start > from {
				s.add(s.lexicon.lookUp("—"), start, end, 0)
			}
		}
	}
	return bracketed
}

func (s *sentence) addSign(start, end int) {
	if last := s.at(len(s.words) - 1); last != &nothing && int(last.end) == start {
		if e := s.lexicon.lookUp(s.source[last.start:end]); e.class&currency != 0 { // "US$"
			last.entry, last.class, last.end = e, e.class, int32(end)
			return
		}
	}
	s.add(s.lexicon.lookUp(s.source[start:end]), start, end, 0)
}

func (s *sentence) add(e *entry, start, end int, h shape) {
	s.words = append(s.words, word{entry: e, class: e.class, start: int32(start), end: int32(end), shape: h})
}

func (s *sentence) addToken(t text.Token, h shape) {
	start, end := int(t.Start), int(t.End)
	written := s.source[start:end]
	if t.Is(text.Number) {
		s.addNumber(start, end, h)
		return
	}
	if t.Is(text.Capital) {
		h |= capital
		if digit := strings.IndexAny(written, "0123456789"); digit > 0 {
			if e := s.lexicon.lookUp(written[:digit]); e.class&currency != 0 { // "Rs600m"
				s.add(e, start, start+digit, h)
				s.addNumber(start+digit, end, 0)
				return
			}
		}
	}
	switch n := len(written); {
	case n < 4:
	case written[n-1] == 's':
		if owner, found := cutPossessive(written); found {
			written, h = owner, h|possessive
		} else if c := written[n-2]; c != 's' && c != 'u' && c != 'i' {
			h |= plural
		}
	case written[n-2:] == "ed" && written[n-3] != 'e':
		h |= pastForm
	case written[n-2:] == "ly":
		h |= manner
	case written[n-3:] == "ing":
		h |= gerund
	case written[n-1] == 't' && strings.HasSuffix(written, "n’t"):
		written = strings.ReplaceAll(written, "’", "'")
	}
	e := s.lexicon.lookUp(written)
	if written == "US" || written == "WHO" {
		s.words = append(s.words, word{entry: e, start: t.Start, end: t.End, shape: h})
		return
	}
	s.add(e, start, end, h)
}

func cutPossessive(written string) (string, bool) {
	if owner, found := strings.CutSuffix(written, "'s"); found {
		return owner, true
	}
	return strings.CutSuffix(written, "’s")
}

// addNumber parts digits from a scale or unit written against them: "5bn", "10km". "25th" and "5G" are no numbers.
func (s *sentence) addNumber(start, end int, h shape) {
	suffix := strings.TrimLeft(s.source[start:end], "0123456789.,")
	if suffix == "" {
		s.add(unlisted, start, end, h|digits)
	} else if e := s.lexicon.lookUp(suffix); e.class&(scale|unit|duration) != 0 {
		s.add(unlisted, start, end-len(suffix), h|digits)
		s.add(e, end-len(suffix), end, 0)
	} else {
		s.add(unlisted, start, end, h)
	}
}

func (s *sentence) joinPhrases() {
	kept := 0
	for i := 0; i < len(s.words); i++ {
		w := s.words[i]
		for _, p := range w.phrases {
			if s.continuesWith(i+1, p.rest) {
				i += len(p.rest)
				w.entry, w.class, w.end = p.entry, p.entry.class, s.words[i].end
				w.shape = w.shape&^(plural|manner) | s.words[i].shape&(plural|possessive)
				break
			}
		}
		switch {
		case w.class&month != 0 && w.shape&capital == 0:
			w.class &^= month
		case w.class&month != 0 && !s.titleCase:
			w.class = month
		case w.shape&manner != 0 && w.entry == unlisted && (w.shape&capital == 0 || i == 0 || s.titleCase):
			w.class = adverb
		}
		s.words[kept] = w
		kept++
	}
	s.words = s.words[:kept]
}

func (s *sentence) continuesWith(i int, rest []*entry) bool {
	for j, e := range rest {
		if s.at(i+j).entry != e {
			return false
		}
	}
	return true
}
