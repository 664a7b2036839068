package facts

import (
	"cmp"
	"iter"
	"slices"

	"essence/internal/news"
	"essence/internal/text"
	"essence/summarizer/facts/claim"
)

// source is one text of one article.
type source struct {
	*text.Document
	claim.Reading

	place int // in time order
	voice int // the same for an outlet's own texts and for copies of them
	work  int // the same for an article's texts and for copies of them
	works int // how many articles the story has up to this text, copies aside
}

// mention is a claim with the text that makes it.
type mention struct {
	*claim.Claim

	source *source
}

func (m mention) inLead() bool { return m.Sentence < claim.Lead }

// replaces reports whether a sentence names the other's figure as the earlier one: "up from 20".
func (m mention) replaces(other mention) bool {
	return m.Replaces != 0 && m.Replaces == other.Value.Number
}

// hasValue is false for "dozens", "no word yet" and "no one".
func (m mention) hasValue() bool {
	return m.Value.Number > 0 || m.Value.Known() && m.Unit != claim.People
}

func (s *source) mentionsAny(terms []text.Term) bool {
	return slices.ContainsFunc(terms, func(term text.Term) bool { return holds(s.Tokens, term) || holds(s.TitleTokens, term) })
}

// tokens returns the words of a mention's sentence.
func (m mention) tokens() []text.Token {
	if m.Sentence == claim.Headline {
		return m.source.TitleTokens
	}
	return m.source.Sentences[m.Sentence].Tokens
}

func (m mention) cite() (news.Citation, string) {
	if m.Sentence == claim.Headline {
		return m.source.CiteTitle(), m.source.Title
	}
	sentence := m.source.Sentences[m.Sentence]
	return m.source.Cite(sentence.Start, sentence.End), m.source.Text[sentence.Start:sentence.End]
}

// series is everything that a story's texts say of one thing.
type series struct {
	measure, label, unit string
	topic                string // of an open measure
	kind                 kind
	running              bool
	loose                bool      // its label rests on grammar alone
	reports              []mention // each text's own value, in time order
	mentions             []mention // every statement of a value as current
	points               []point   // the reports, as the history needs them
}

// isPeriodic reports whether the figure is measured afresh each day, month or quarter.
func (s *series) isPeriodic() bool { return claim.Periodic(s.topic) && s.unit != claim.Votes }

// kind orders the series by how much readers care.
type kind int

const (
	casualties kind = iota
	open
	worded
)

func numberSources(sources []*source) {
	sites := make(map[news.ArticleID]string, len(sources))
	for _, s := range sources {
		sites[s.ID] = s.Outlet.Site
	}
	voices, works := numbering[string]{}, numbering[news.ArticleID]{}
	for place, s := range sources {
		s.place, s.voice, s.work = place, voices.of(cmp.Or(sites[s.CopyOf], s.Outlet.Site)), works.of(cmp.Or(s.CopyOf, s.ID))
		s.works = len(works)
	}
}

// numbering counts keys from 0 as they first come.
type numbering[K comparable] map[K]int

func (n numbering[K]) of(key K) int {
	if _, known := n[key]; !known {
		n[key] = len(n)
	}
	return n[key]
}

// bySource yields each text's run of mentions.
func bySource(mentions []mention) iter.Seq[[]mention] {
	return func(yield func([]mention) bool) {
		for rest := mentions; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].source == rest[0].source {
				n++
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

func holds(tokens []text.Token, term text.Term) bool {
	return slices.ContainsFunc(tokens, func(t text.Token) bool { return t.Term == term })
}
