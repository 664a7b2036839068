package facts

import (
	"essence/internal/news"
	"essence/summarizer/facts/claim"
)

// attention is how much of a story's coverage gives a fact. An article counts once with its edits and copies.
type attention struct {
	voices   int // independent outlets that give it
	articles int
	valued   int  // articles that give a figure above zero, or a worded value
	leads    int  // articles that give it in the lead
	tops     int  // articles that give it in the headline or the first sentence
	all      int  // articles in the story
	brief    bool // the story has run for a week at most
}

func attentionTo(reports []mention, sources []*source) attention {
	type set = numbering[int]
	voices, articles, valued, leads, tops := set{}, set{}, set{}, set{}, set{}
	for _, m := range reports {
		voices.of(m.source.voice)
		articles.of(m.source.work)
		if m.hasValue() {
			valued.of(m.source.work)
		}
		if m.inLead() {
			leads.of(m.source.work)
		}
		if m.Sentence <= 0 {
			tops.of(m.source.work)
		}
	}
	first, last := sources[0], sources[len(sources)-1]
	return attention{
		voices: len(voices), articles: len(articles), valued: len(valued), leads: len(leads), tops: len(tops),
		all: last.works, brief: first.At().IsZero() || last.At().Sub(first.At()) <= 7*day,
	}
}

// atLeast reports whether n articles are at least one in so many of the story's.
func (a attention) atLeast(n, oneIn int) bool { return n > 0 && n*oneIn >= a.all }

// isIncident reports whether most texts open with an accident or an attack.
func isIncident(sources []*source) bool {
	n := 0
	for _, s := range sources {
		if s.Setting != 0 {
			n++
		}
	}
	return 2*n > len(sources)
}

// matters is the line between facts and trivia. Its shares were set by reading the facts of real stories.
func (s standing) matters(a attention, incident bool) bool {
	backed := a.articles > 1 || a.leads > 0 && a.all <= 4 && a.brief && (a.tops > 0 || a.all == 1 || incident && !s.reports[0].Implied) || a.all == 1 && !s.reports[0].Implied // more than one text's aside
	switch s.kind {
	case casualties:
		return backed && s.countMatters(a, incident)
	case worded:
		return backed && incident && a.valued > 0 && a.atLeast(a.articles, 8) && (a.articles > 1 || a.all <= 2)
	}
	return s.figureMatters(a, incident)
}

func (s standing) countMatters(a attention, incident bool) bool {
	switch {
	case a.valued == 0 && s.current.Bound == news.Vague:
		return incident && a.atLeast(a.leads, 4)
	case a.valued == 0:
		return incident && a.atLeast(a.articles, 3)
	case a.leads == 0 && (s.disputed || s.measure == claim.Killed && a.all > 1), s.isOfIndividuals() && a.all > 1 && !a.atLeast(a.leads, 4):
		return false // asides, each about somebody else
	case incident:
		return a.atLeast(a.articles, 8)
	case s.current.Number == 1 && s.revised == 0:
		return a.atLeast(a.leads, 3) && s.reports[0].source.Title == "" // a headline tells of one arrest or one death as well as a fact could
	}
	return a.atLeast(a.leads, 3) && (a.all == 1 || a.leads > 1 && a.tops > 0)
}

func (s standing) figureMatters(a attention, incident bool) bool {
	switch {
	case claim.Blank(s.label):
		return false
	case s.loose, s.isPeriodic(): // only as the story's subject
		return a.voices >= 2 && a.tops >= 2 && a.atLeast(a.leads, 3)
	case s.revised > 0 || s.disputed:
		return a.atLeast(a.articles, 5) && (a.atLeast(a.leads, 3) && a.tops > 0 || incident && claim.Sole(s.topic))
	case claim.General(s.label): // nothing but the headline can say whose aid or which loan
		return a.voices >= 2 && a.tops > 0 && a.atLeast(a.leads, 4)
	case a.voices >= 2 && a.atLeast(a.leads, 5) && a.atLeast(a.articles, 4) && (a.leads > 1 || a.tops > 0):
		return true
	case incident && claim.Sole(s.topic):
		return a.articles >= 2 && a.atLeast(a.articles, 6)
	}
	// Deep in the text, only what much of the coverage repeats.
	return a.articles >= 4 && a.atLeast(a.articles, 2) && (incident || a.leads > 0 || s.unit != claim.People) || a.voices >= 3 && a.leads > 0 && a.atLeast(a.articles, 3)
}

// isOfIndividuals reports whether most texts only tell of a victim or two, without counting them. One arrest is news, though.
func (s standing) isOfIndividuals() bool {
	implied := 0
	for _, m := range s.reports[:len(s.changes)] {
		if m.Implied {
			implied++
		}
	}
	return s.measure != claim.Arrested && s.current.Number <= 2 && 2*implied > len(s.changes)
}
