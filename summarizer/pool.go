package summarizer

import (
	"cmp"
	"slices"

	"essence/internal/news"
	"essence/internal/text"
)

// Articles are read less deeply as a story grows, which bounds time and memory: in a large story,
// whatever matters is in someone's opening.
const (
	sentenceBudget = 8000
	excerptBudget  = 400
	excerptDepth   = 14
	leastDepth     = 3
	sprawlingDepth = 4 // a live blog or a gallery wanders off after its opening
)

// pool is what one summary is made from.
type pool struct {
	Options

	story   *Story
	words   int              // the limit
	members []*text.Document // every current text
	sources []*source        // those that may be quoted, oldest first

	sentences  []*sentence // of the sources, in order; they all count as evidence
	candidates []int       // those that may be chosen, as indexes into sentences
	previous   [][]*sentence
	query      []text.Token
	queryGrams []gramID

	topic     []float64 // how much the headlines and leads use each word
	leadValue float64   // the most of that in any one lead
	leniency  float64
	repeats   map[[2]*sentence]bool // the verdicts of samePoint
	stale     map[news.Ref][]news.Citation
}

func (s *Story) gather(o Options) *pool {
	p := &pool{Options: o, story: s, members: text.Current(s.docs, o.AsOf)}
	p.words = o.limit(p.members)
	p.readSources()
	if len(p.sources) > 0 {
		language := p.sources[0].Language
		p.query = text.Tokenize(o.Query, language)
		p.queryGrams = s.vocabulary.gramsOf(p.query, o.Query, language)
	}
	p.topic, p.repeats = p.weighTopic(), map[[2]*sentence]bool{}
	p.leadValue, p.leniency = p.bestLeadValue(), leniencyFor(p.sources)
	p.stale = p.staleCitations()
	superseded := p.superseded()
	for i, sentence := range p.sentences {
		if !sentence.flawed && p.mayQuote(sentence) && !superseded(sentence) {
			p.candidates = append(p.candidates, i)
		}
	}
	return p
}

// readSources reads what the reader knows, and the reporting that is left to tell.
func (p *pool) readSources() {
	voices, known := quotable(p.members), slices.Clone(p.Previous)
	if !p.Since.IsZero() {
		known = append(known, text.Current(p.story.docs, p.Since)...)
		voices = slices.DeleteFunc(voices, func(d *text.Document) bool { return !d.At().After(p.Since) })
	}
	for _, d := range known {
		p.previous = append(p.previous, p.story.source(d).opening(max(leastDepth, sentenceBudget/len(known))))
	}
	for _, d := range voices {
		p.sources = append(p.sources, p.story.source(d))
	}
	p.sources = preferring(p.sources, func(src *source) bool { return !src.argues(min(excerptDepth, p.depth(src, len(voices)))) })
	if p.Brief {
		p.sources = preferring(p.sources, func(src *source) bool { return !src.isEssay() && !src.asks() })
	}
	for _, src := range p.sources {
		p.sentences = append(p.sentences, src.opening(p.depth(src, len(voices)))...)
	}
}

// mayQuote keeps an excerpt to the first half of each article, so that no number of requests can collect the rest.
// A first sentence need only leave something unread, and a feed's teaser is an excerpt already.
func (p *pool) mayQuote(s *sentence) bool {
	src := s.source
	return !p.Excerpt || src.Partial || 2*s.span.end <= len(src.Text) || s.position == 0 && len(src.Sentences) > 1
}

func (p *pool) depth(src *source, voices int) int {
	switch {
	case src.Kind.Sprawling():
		return sprawlingDepth
	case p.Excerpt:
		return min(excerptDepth, max(leastDepth, excerptBudget/voices))
	}
	return max(leastDepth, max(sentenceBudget, p.words/4)/voices)
}

// quotable returns the texts that a summary may draw on, oldest first: originals rather than
// their copies, reporting rather than commentary, and all in the story's main language.
func quotable(members []*text.Document) []*text.Document {
	present := setOf(members, func(d *text.Document) news.ArticleID { return d.ID })
	docs := preferring(members, func(d *text.Document) bool { return !present[d.CopyOf] || d.CopyOf == 0 })
	docs = preferring(docs, func(d *text.Document) bool { return !d.Kind.Commentary() })
	slices.SortStableFunc(docs, func(a, b *text.Document) int { return cmp.Or(a.At().Compare(b.At()), cmp.Compare(a.ID, b.ID)) })
	count, main := map[string]int{}, ""
	for _, d := range docs {
		if count[d.Language]++; count[d.Language] > count[main] {
			main = d.Language
		}
	}
	return preferring(docs, func(d *text.Document) bool { return d.Language == main })
}

// preferring returns a new slice of the items that pass, or of them all if none does.
func preferring[T any](items []T, pass func(T) bool) []T {
	if !slices.ContainsFunc(items, pass) {
		return slices.Clone(items)
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !pass(item) })
}

func setOf[T any, K comparable](items []T, key func(T) K) map[K]bool {
	set := make(map[K]bool, len(items))
	for _, item := range items {
		set[key(item)] = true
	}
	return set
}

// dense returns a zero for each word and pair of the story.
func (p *pool) dense() []float64 { return make([]float64, len(p.story.vocabulary.grams)) }

// lastResort returns the most typical headline or, failing that, opening sentence.
func (p *pool) lastResort() []*wording {
	var headlines, openings []*wording
	for _, src := range p.sources {
		if len(src.TitleTokens) > 0 {
			headline := &sentence{source: src, vector: src.headline}
			headlines = append(headlines, &wording{sentence: headline, words: countWords(src.Title, len(src.TitleTokens)), title: true})
		}
		if len(src.Sentences) > 0 {
			raw := src.Sentences[0]
			first := &sentence{source: src, span: span{raw.Start, raw.End}, tokens: raw.Tokens}
			if p.mayQuote(first) {
				openings = append(openings, first.without(nil))
			}
		}
	}
	for _, choices := range [][]*wording{headlines, openings} {
		choices = slices.DeleteFunc(choices, func(w *wording) bool { return w.words > p.words })
		choices = preferring(choices, func(w *wording) bool { return !p.isOutdated(w.citation()) })
		slices.Reverse(choices) // the newest wins a tie
		if len(choices) > 0 {
			return []*wording{slices.MaxFunc(choices, func(a, b *wording) int { return cmp.Compare(a.vector.dot(p.topic), b.vector.dot(p.topic)) })}
		}
	}
	return nil
}
