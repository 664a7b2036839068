package summarizer

import (
	"slices"
	"time"

	"essence/internal/news"
	"essence/internal/text"
)

const mostCheckpoints = 20

// History returns the versions to append after last, with AsOf, Members and Sentences filled in.
// With no last version it backfills the story in news time. It returns none when there is nothing new to tell,
// and at most one when an article has arrived late. Every version is a brief excerpt of at most DefaultWords.
func (s *Story) History(last *news.Summary) []news.Summary {
	var versions []news.Summary
	for _, at := range s.checkpoints(last) {
		p := s.gather(Options{AsOf: at, Excerpt: true, Brief: true})
		if last != nil && p.stands(last) && !p.hasNewVoice(last) {
			continue
		}
		picks := p.choose()
		if last == nil && len(picks) == 0 || last != nil && !p.improvesOn(last, picks) {
			continue
		}
		version := news.Summary{AsOf: at, Sentences: p.present(picks)}
		for _, d := range p.members {
			version.Members = append(version.Members, d.Ref())
		}
		versions, last = append(versions, version), &version
	}
	return versions
}

// checkpoints returns the news times at which to look at the story. The last is always its present.
func (s *Story) checkpoints(last *news.Summary) []time.Time {
	if len(s.docs) == 0 {
		return nil
	}
	present := slices.MaxFunc(s.docs, func(a, b *text.Document) int { return a.At().Compare(b.At()) }).At()
	var times []time.Time
	if last == nil {
		for _, d := range s.docs {
			times = append(times, d.At())
		}
	} else {
		if present.Before(last.AsOf) {
			present = last.AsOf
		}
		members := setOf(last.Members, func(r news.Ref) news.ArticleID { return r.Article })
		for _, d := range s.docs {
			if d.At().After(last.AsOf) {
				times = append(times, d.At())
			} else if !members[d.ID] {
				return []time.Time{present}
			}
		}
	}
	times = append(times, present)
	slices.SortFunc(times, time.Time.Compare)
	return spread(slices.CompactFunc(times, time.Time.Equal))
}

// spread keeps the first and last of times and a few evenly between, so that a backfill's cost grows with the articles and not their square.
func spread(times []time.Time) []time.Time {
	count := min(mostCheckpoints, 3+len(times)/3)
	if len(times) <= count {
		return times
	}
	kept := make([]time.Time, count)
	for i := range kept {
		kept[i] = times[i*(len(times)-1)/(count-1)]
	}
	return kept
}

// hasNewVoice reports whether any quotable text was missing from a version. A wire copy is not one.
func (p *pool) hasNewVoice(version *news.Summary) bool {
	members := setOf(version.Members, func(r news.Ref) news.Ref { return r })
	return slices.ContainsFunc(p.sources, func(src *source) bool { return !members[src.Ref()] })
}

// stands reports whether a version may still be shown: each sentence is still in a member's text, and has not been superseded.
func (p *pool) stands(version *news.Summary) bool {
	superseded := p.superseded()
	return !slices.ContainsFunc(version.Sentences, func(said news.Sentence) bool {
		at := slices.IndexFunc(p.sources, func(src *source) bool { return src.ID == said.Article })
		if at < 0 {
			return true
		}
		return !p.sources[at].stillSays(said, superseded)
	})
}

func (src *source) stillSays(said news.Sentence, superseded func(*sentence) bool) bool {
	for _, s := range src.opening(excerptDepth) {
		if slices.ContainsFunc(s.wordings, func(w *wording) bool { return w.String() == said.Text }) {
			return !superseded(s)
		}
	}
	return false
}

// improvesOn reports whether picks should replace a version: because it no longer stands,
// or because an article that it did not know tells the reader something new.
func (p *pool) improvesOn(version *news.Summary, picks []*wording) bool {
	if slices.EqualFunc(version.Sentences, picks, func(said news.Sentence, w *wording) bool {
		return said.Article == w.source.ID && said.Text == w.String()
	}) {
		return false
	}
	if !p.stands(version) {
		return true
	}
	told := map[text.Term]bool{}
	for _, said := range version.Sentences {
		for _, t := range text.Tokenize(said.Text, p.sources[0].Language) {
			told[t.Term] = true
		}
	}
	if len(picks) > 0 && len(version.Sentences) > 0 && p.movesOn(version.Sentences[0], picks[0], told) {
		return true
	}
	members := setOf(version.Members, func(r news.Ref) news.Ref { return r })
	for i, w := range picks {
		if !members[w.source.Ref()] && w.tellsNews(told, i == 0 || w.position == 0) {
			return true
		}
	}
	return false
}

// movesOn reports whether an opener tells of another event than the old one, or is from a later day and is more than a rewording.
func (p *pool) movesOn(old news.Sentence, w *wording, told map[text.Term]bool) bool {
	const leastUntold = 3 // words
	untold := 0
	for _, c := range w.vector {
		untold += int(flag(!told[c.term] && w.source.tells(c)))
	}
	isNewNumber := func(t text.Token) bool { return t.Is(text.Number) && !told[t.Term] }
	if w.source.At().Sub(old.At) > newsCycle && slices.ContainsFunc(w.tokens, isNewNumber) {
		return true
	}
	isOtherEvent := slices.ContainsFunc(p.sources, func(src *source) bool {
		return src.ID == old.Article && (!src.sharesEvent(w.source) || p.overtakesPlan(w.source, src))
	})
	return untold >= leastUntold && (isOtherEvent || w.source.At().Sub(old.At) > newsCycle)
}

// tellsNews reports whether the wording is mostly untold. An opener or a lead counts for more: a new figure in it is enough.
func (w *wording) tellsNews(told map[text.Term]bool, opens bool) bool {
	const mostlyUntold, partlyUntold, toldName = 0.65, 0.5, 0.25
	var untold, all float64
	for _, c := range w.vector {
		weight := float64(c.weight * c.weight)
		if c.name && told[c.term] { // the same people and places do new things
			weight *= toldName
		}
		untold, all = untold+flag(!told[c.term])*weight, all+weight
	}
	if !opens {
		return untold > mostlyUntold*all
	}
	for i, t := range w.tokens {
		if w.isFigure(i) && !told[t.Term] {
			return true
		}
	}
	return untold > partlyUntold*all
}
