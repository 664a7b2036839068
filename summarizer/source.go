package summarizer

import (
	"cmp"

	"essence/internal/text"
)

// source is one text of one article, read only as deeply as summaries have needed.
type source struct {
	*text.Document

	vocabulary *vocabulary
	title      []gramID
	headline   vector
	likenesses map[*source]float64
	gist       vector // see subject
	surnames   map[text.Term]bool

	sentences []*sentence // the prose read so far
	next      int         // the first of Document.Sentences that has not been read
	quotes    quoteState
}

// sentence is a sentence of prose: not a heading, a caption or the page's furniture.
type sentence struct {
	source   *source
	position int // among the source's prose, from 0
	span     span
	tokens   []text.Token
	grams    []gramID // a word for each token, then the pairs
	vector   vector
	quoted   []bool // for each token; nil when none is
	cues     cue    // of all its words

	flawed       bool       // unfit for any summary
	dependent    bool       // makes sense only straight after the sentence before it
	assumesEvent bool       // speaks of "the attack" or "the suspects" as known
	needs        []gramID   // words that an earlier sentence must have introduced
	wordings     []*wording // the fullest first
}

// span is a range of byte offsets.
type span struct{ start, end int }

func (s *Story) source(d *text.Document) *source {
	src := s.sources[d]
	if src == nil {
		src = &source{Document: d, vocabulary: s.vocabulary, title: s.vocabulary.gramsOf(d.TitleTokens, d.Title, d.Language)}
		src.headline = s.vocabulary.vectorOf(d.TitleTokens, src.title)
		src.surnames = findSurnames(d)
		s.sources[d] = src
	}
	return src
}

// outlet identifies who published the text.
func (src *source) outlet() string { return cmp.Or(src.Outlet.Site, src.Outlet.Name) }

// opening returns up to depth sentences of prose.
func (src *source) opening(depth int) []*sentence {
	for len(src.sentences) < depth && src.next < len(src.Sentences) {
		if s := src.read(src.next); s != nil {
			src.sentences = append(src.sentences, s)
		}
		src.next++
	}
	return src.sentences[:min(depth, len(src.sentences))]
}

// read returns the document's i-th sentence, or nil if it is not prose.
func (src *source) read(i int) *sentence {
	raw := src.Sentences[i]
	opensParagraph := i == 0 || src.Sentences[i-1].Paragraph != raw.Paragraph
	if opensParagraph {
		src.quotes = quoteState{}
	}
	s := &sentence{source: src, position: len(src.sentences), span: span{raw.Start, raw.End}, tokens: raw.Tokens}
	if opensParagraph {
		s.dropDateline()
	}
	whole := s.markQuotations(&src.quotes)
	if !s.looksLikeProse() {
		return nil
	}
	s.dropConnective()
	s.dropSetting()
	s.grams = src.vocabulary.gramsOf(s.tokens, src.Text, src.Language)
	for i := range s.tokens {
		s.cues |= s.cuesAt(i)
	}
	if s.isCaption() {
		src.skipCaption(i)
		return nil
	}
	if s.isFurniture() || s.isHeadline() {
		return nil
	}
	s.vector = src.vocabulary.vectorOf(s.tokens, s.grams)
	s.wordings = s.trim()
	if s.flawed = !whole || s.hasFlaw() || s.opensInTheMiddle(); !s.flawed {
		s.dependent, s.needs = s.position > 0 && s.pointsBack() || s.isTally(), s.findNeeds()
		s.assumesEvent = s.position > 0 && s.refersToEarlier()
	}
	return s
}

func (s *sentence) String() string { return s.source.Text[s.span.start:s.span.end] }

// predecessor returns the sentence of prose before this one, or nil.
func (s *sentence) predecessor() *sentence {
	if s.position == 0 {
		return nil
	}
	return s.source.sentences[s.position-1]
}

func (s *sentence) words() []gramID { return s.grams[:len(s.tokens)] }
func (s *sentence) pairs() []gramID { return s.grams[len(s.tokens):] }

// cuesAt returns the cues of the i-th token. There are none beyond the sentence or outside English.
func (s *sentence) cuesAt(i int) cue {
	if i < 0 || i >= len(s.tokens) || s.source.Language != "en" {
		return 0
	}
	return s.source.vocabulary.grams[s.grams[i]].cues
}

func (s *sentence) has(i int, c cue) bool { return s.cuesAt(i)&c != 0 }

func (s *sentence) isQuoted(i int) bool { return s.quoted != nil && s.quoted[i] }

func (s *sentence) word(i int) string { return s.tokens[i].In(s.source.Text) }

// gap returns what stands before the i-th token, or after the last one when i is their number.
func (s *sentence) gap(i int) string {
	from, to := s.span.start, s.span.end
	if i > 0 {
		from = int(s.tokens[i-1].End)
	}
	if i < len(s.tokens) {
		to = int(s.tokens[i].Start)
	}
	return s.source.Text[min(from, to):to] // character pairs overlap
}
