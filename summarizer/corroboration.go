package summarizer

import "slices"

// manyOutlets is how many it takes for whatever matters in a story to have been said twice.
// What only one of them says is likely to be an aside, a comment or another event.
const manyOutlets = 10

func countOutlets(sources []*source) int { return len(setOf(sources, (*source).outlet)) }

// isCorroborated reports whether so many other outlets say the like of s within depth sentences of their tops.
// Names alone corroborate nothing, since every article has them.
func (p *pool) isCorroborated(s *sentence, needed, depth int) bool {
	const alike, leastShared = 0.25, 2
	outlets := map[string]bool{s.source.outlet(): true}
	for _, o := range p.sentences {
		if len(outlets) > needed {
			break
		}
		if o.position < depth && s.vector.cosine(o.vector) >= alike && s.vector.sharedWords(o.vector) >= leastShared {
			outlets[o.source.outlet()] = true
		}
	}
	return len(outlets) > needed
}

// isUncorroborated objects, in a widely reported story, to what too few other outlets say. A sentence needs two of them:
// one fewer if it runs on from the brief, and one fewer if it gives a source, a day or a figure.
// With so many to choose from, it must also be easy to read.
func (b *brief) isUncorroborated(s *sentence) bool {
	if !b.wide {
		return false
	}
	isCheckable := s.cues&(saying|weekday) != 0 || s.hasFigure()
	needed := 2 - int(flag(b.holds(s.predecessor()))+flag(isCheckable))
	return b.isHardToRead(s) || !b.pool.isCorroborated(s, needed, excerptDepth)
}

// preferNews moves to the front the best of the ranked openers that reads as news, unless it is far behind.
func (b *brief) preferNews(ranked []opener, head *source) {
	const mostTried, leastMerit = 20, 0.3 // each try reads every article's opening
	for i, o := range ranked[:min(len(ranked), mostTried)] {
		if o.merit >= leastMerit*ranked[0].merit && b.readsAsNews(o.sentence, head) {
			ranked[0], ranked[i] = o, ranked[0]
			return
		}
	}
}

// readsAsNews tells a report's lead from an anecdote or a verdict. It can be read cold, and other outlets open
// with the like. The headlined report may be first with its news, so it need only name the day or a source.
func (b *brief) readsAsNews(s *sentence, head *source) bool {
	if !s.isLead() || b.isHardToRead(s) || len(s.needs) > 0 || s.pointsBack() || s.hasPhrase(stancePhrases) {
		return false
	}
	if !b.pool.isLatest(s.source) && s.cues&(pending|hedge) != 0 {
		return false // older news may stand in for a feature, but an old expectation may not
	}
	needed := 2
	switch isReported := s.cues&(weekday|saying) != 0; {
	case isReported && s.source == head:
		return true
	case isReported || s.hasPhrase([]string{" has ", " have "}):
		needed = 1
	}
	return b.pool.isCorroborated(s, needed, leastDepth)
}

// isHardToRead reports whether s is very long, or begins with a name that the brief lacks and that any article shows to be a surname.
func (b *brief) isHardToRead(s *sentence) bool {
	const longest = 55 // tokens
	return len(s.tokens) > longest || b.mentions[s.grams[0]] == 0 && s.standsAlone(0) &&
		slices.ContainsFunc(b.pool.sources, func(src *source) bool { return src.surnames[s.tokens[0].Term] })
}
