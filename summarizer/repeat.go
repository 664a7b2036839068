package summarizer

import (
	"slices"

	"essence/internal/text"
)

// The shares of a sentence's weight at which it repeats another.
const (
	sameWords      = 0.75 // of all its words
	someWords      = 0.5  // of all its words, when it restates the other
	mostlyRestated = 0.6  // of the words that are not names
	halfRestated   = 0.55 // likewise, when they are four or more
	sameLead       = 0.35 // of its news value, between two leads
	sameNews       = 0.6  // of its news value, between any two
	leadShare      = 0.3  // of the best lead's news value, which the shared words must reach too
)

// leniencyFor lowers the bar for a repetition in breaking news, where many outlets reword the same few
// points on the same day, and the search would find whichever rewording slips through.
func leniencyFor(sources []*source) float64 {
	const several, strict = 4, 0.55
	if n := len(sources); n >= several && sources[n/4].sameDay(sources[n-1]) {
		return strict
	}
	return 1
}

// samePoint reports whether two sentences would read as a repetition: one has most of the other's words,
// or they come from two articles and share the words that the story's headlines and leads use most.
func (p *pool) samePoint(a, b *sentence) bool {
	pair := [2]*sentence{a, b}
	same, known := p.repeats[pair]
	if !known {
		_, ofA, ofB := a.vector.compare(b.vector)
		same = max(ofA, ofB) > sameWords || a.sharesFigure(b) ||
			p.restates(a, b, ofA) || p.restates(b, a, ofB) || a.source != b.source && p.retells(a, b)
		p.repeats[pair] = same
	}
	return same
}

// retells sees through rewording, since the words that differ are those that few outlets chose.
// Two leads on one subject and one day need share little to be telling the same news.
func (p *pool) retells(a, b *sentence) bool {
	const closeLikeness = 0.35
	var shared float64
	common := 0
	for _, c := range a.vector {
		if b.vector.has(c.term) {
			shared += p.newsValue(c)
			common += int(flag(!c.name))
		}
	}
	least := min(p.newsIn(a), p.newsIn(b))
	if a.position+b.position == 0 && a.source.sameDay(b.source) && a.source.likeness(b.source) > p.leniency*closeLikeness {
		return common > 0 && shared > p.leniency*sameLead*least
	}
	// An answer to a query is expected to keep to its words.
	return len(p.query) == 0 && common >= 2 && shared > max(sameNews*least, p.leniency*leadShare*p.leadValue) && a.source.sharesEvent(b.source)
}

func (p *pool) newsIn(s *sentence) (value float64) {
	for _, c := range s.vector {
		value += p.newsValue(c)
	}
	return value
}

// bestLeadValue returns the most news that any article's first sentence holds.
func (p *pool) bestLeadValue() (best float64) {
	for _, src := range p.sources {
		for _, s := range src.opening(1) {
			best = max(best, p.newsIn(s))
		}
	}
	return best
}

// newsValue discounts names, which any sentence about the story may need.
func (p *pool) newsValue(c component) float64 {
	const nameWeight = 0.2
	if c.name {
		return nameWeight * p.topic[c.word]
	}
	return p.topic[c.word]
}

// sharesFigure reports whether both sentences count the same thing alike, as in "30 crates".
func (s *sentence) sharesFigure(other *sentence) bool {
	for i, pair := range s.pairs() {
		counted := s.tokens[i+1]
		if s.isFigure(i) && s.gap(i+1) == " " && !counted.Is(text.Stop|text.Capital) && !s.has(i+1, period) && slices.Contains(other.pairs(), pair) {
			return s.source.sharesEvent(other.source)
		}
	}
	return false
}

// restates reports whether most of what s says, names apart, is in other.
func (p *pool) restates(s, other *sentence, shareOfAll float64) bool {
	if shareOfAll <= p.leniency*someWords {
		return false
	}
	var said, repeated, count float64
	for _, c := range s.vector {
		if !c.name && s.source.vocabulary.grams[c.word].cues&(weekday|month|saying) == 0 {
			held := flag(other.vector.has(c.term))
			said, repeated, count = said+float64(c.weight), repeated+held*float64(c.weight), count+held
		}
	}
	if count == 0 || repeated < p.leniency*halfRestated*said || !s.source.sharesEvent(other.source) {
		return false
	}
	return repeated == said || count >= 2 && repeated > mostlyRestated*said || count >= 3 && repeated > halfRestated*said && p.leniency < 1 || count >= 4
}
