package summarizer

import (
	"math"
	"slices"
	"strings"
	"sync"
	"time"

	"essence/internal/news"
	"essence/internal/text"
)

// newsCycle is how long a report counts as part of the latest news.
const newsCycle = 20 * time.Hour

// age returns how long before the pool's newest text a source appeared. Undated texts do not age.
func (p *pool) age(src *source) time.Duration {
	if src.At().IsZero() {
		return 0
	}
	return p.sources[len(p.sources)-1].At().Sub(src.At())
}

// isLatest reports whether a source is part of the latest news, which in a young story is its last third.
func (p *pool) isLatest(src *source) bool {
	return p.age(src) <= min(newsCycle, p.age(p.sources[0])/3)
}

// superseded returns a test for sentences that later news has made wrong, or that the reader knows.
func (p *pool) superseded() func(*sentence) bool {
	retracted, overtaken, known := p.retracted(), p.overtaken(), p.known()
	return func(s *sentence) bool {
		return p.isOutdated(s.source.Cite(s.span.start, s.span.end)) || retracted(s) || overtaken(s) || known(s)
	}
}

// staleCitations lists, by text, the places that give a replaced or outvoted figure as current.
func (p *pool) staleCitations() map[news.Ref][]news.Citation {
	stale := map[news.Ref][]news.Citation{}
	if len(p.members) > 1 {
		for _, c := range p.story.Outdated(p.AsOf) {
			stale[c.Ref] = append(stale[c.Ref], c)
		}
	}
	return stale
}

func (p *pool) isOutdated(at news.Citation) bool {
	return slices.ContainsFunc(p.stale[at.Ref], func(c news.Citation) bool {
		return c.Title == at.Title && c.Start < at.End && c.End > at.Start
	})
}

// retracted finds sentences that an outlet has since edited, where others still carry them.
func (p *pool) retracted() func(*sentence) bool {
	edited := map[news.ArticleID]*text.Document{}
	for _, d := range p.members {
		if d.Revision > 1 {
			edited[d.ID] = d
		}
	}
	withdrawn := map[uint64]bool{}
	for _, old := range p.story.docs {
		if current := edited[old.ID]; current != nil && old.Revision < current.Revision {
			kept := setOf(p.story.source(current).opening(excerptDepth*2), (*sentence).fingerprint)
			for _, s := range p.story.source(old).opening(excerptDepth) {
				if !kept[s.fingerprint()] {
					withdrawn[s.fingerprint()] = true
				}
			}
		}
	}
	return func(s *sentence) bool {
		return len(withdrawn) > 0 && s.source.Revision <= 1 && withdrawn[s.fingerprint()]
	}
}

// fingerprint is the same for sentences of the same words in the same order.
func (s *sentence) fingerprint() uint64 {
	const multiplier = 1099511628211 // FNV's prime
	var hash uint64
	for _, t := range s.tokens {
		hash = hash*multiplier + uint64(t.Term)
	}
	return hash
}

// overtaken finds sentences from before the latest news that look ahead ("is due in court"),
// or tell of a state that a later headline has ended (custody, by bail).
func (p *pool) overtaken() func(*sentence) bool {
	endedAt := map[text.Term]time.Time{}
	for _, src := range p.sources {
		for _, t := range src.TitleTokens {
			for _, state := range endedStates()[t.Term] {
				if !slices.ContainsFunc(src.TitleTokens, func(t text.Token) bool { return englishCues()[t.Term]&(negation|hedge|pending) != 0 }) {
					endedAt[state] = src.At()
				}
			}
		}
	}
	return func(s *sentence) bool {
		if len(p.query) > 0 { // a question may well be about the past
			return false
		}
		if p.age(s.source) > s.shelfLife() {
			return true
		}
		return len(endedAt) > 0 && slices.ContainsFunc(s.tokens, func(t text.Token) bool {
			ended, found := endedAt[t.Term]
			return found && s.source.At().Before(ended) && (s.cues&passing != 0 || !s.source.ends(t.Term))
		})
	}
}

// ends reports whether the headline tells of a state's end, so that the article recalls the state as past.
func (src *source) ends(state text.Term) bool {
	return slices.ContainsFunc(src.TitleTokens, func(t text.Token) bool { return slices.Contains(endedStates()[t.Term], state) })
}

// awaits reports whether the sentence still looks ahead to an ending, such as bail, of which another tells. It was published late.
func (s *sentence) awaits(other *sentence) bool {
	return s.cues&(hedge|pending) != 0 && slices.ContainsFunc(s.vector, func(c component) bool {
		return endedStates()[c.term] != nil && other.vector.has(c.term)
	})
}

// shelfLife returns how much later news a sentence can bear before what it says of the present or the future is in doubt.
func (s *sentence) shelfLife() time.Duration {
	const forever, hours = time.Duration(math.MaxInt64), 2 * time.Hour
	if s.cues&(pending|passing|weekday|period) == 0 {
		return forever
	}
	written := s.wordings[0].written()
	switch {
	case s.cues&(pending|passing) == 0:
		if slices.ContainsFunc(relativeDays, func(day string) bool { return strings.Contains(written, day) }) || strings.Contains(written, "while ago") {
			return newsCycle
		}
		return forever
	case slices.ContainsFunc([]string{"today", "tonight", "shortly", "underway", " hour", "this afternoon", "this evening"}, func(word string) bool { return strings.Contains(written, word) }):
		return hours
	case s.cues&(passing|weekday|month) == 0 && !strings.Contains(written, " week") && !strings.Contains(written, "scheduled"):
		return 7 * newsCycle // a plan with no date
	}
	return newsCycle
}

// endedStates maps each word of an ending to the words of the states that it ends.
var endedStates = sync.OnceValue(func() map[text.Term][]text.Term {
	table := map[text.Term][]text.Term{}
	for _, s := range successions {
		for _, ending := range text.Tokenize(s.ending, "en") {
			for _, state := range text.Tokenize(s.state, "en") {
				table[ending.Term] = append(table[ending.Term], state.Term)
			}
		}
	}
	return table
})

// known finds sentences that the reader has met, word for word or nearly, with the same figures.
func (p *pool) known() func(*sentence) bool {
	const mostKnownPairs = 0.75
	if len(p.previous) == 0 {
		return func(*sentence) bool { return false }
	}
	grams := p.story.vocabulary.grams
	read := make([]bool, len(grams))
	for _, s := range slices.Concat(p.previous...) {
		for _, g := range s.pairs() {
			read[g] = true
		}
	}
	return func(s *sentence) bool {
		count := 0
		for _, g := range s.pairs() {
			if read[g] {
				count++
			} else if grams[grams[g].first].is(text.Number) {
				return false
			}
		}
		return float64(count) > mostKnownPairs*float64(len(s.pairs()))
	}
}
