// Package claim reads what one English text asserts: its figures, what each one measures,
// and a few facts that are stated in words. Package facts compares claims across texts.
//
// The engine is a shallow reading of one sentence at a time. What it knows of English is in
// the tables of the english_*.go files.
package claim

import (
	"slices"

	"essence/internal/news"
	"essence/internal/text"
)

// The measures that have a fixed name. The first five count people, and the others are worded.
const (
	Killed         = "killed"
	Injured        = "injured"
	Missing        = "missing"
	Arrested       = "arrested"
	Evacuated      = "evacuated"
	Origin         = "origin"
	Destination    = "destination"
	Cause          = "cause"
	Responsibility = "responsibility"
)

// The units of every count of persons, and of ballots.
const (
	People = "people"
	Votes  = "votes"
)

// Headline is the Sentence of a claim made in the title.
const Headline = -1

// Claim is one assertion of one sentence.
type Claim struct {
	Measure string // one of the fixed names, or "" for an open measure
	Topic   string // what an open figure measures, the same for synonyms: "burned", "offer"; may be empty
	Label   string // an open figure's name for readers; empty when the sentence gives none
	Unit    string
	Value   news.Value
	Role    Role
	Turn    Turn

	Replaces float64 // the earlier figure that the sentence names: "up from 20"
	Overall  bool    // worded as the whole count: "the toll", "a total of"
	Implied  bool    // not counted out, or not called by the measure's name: "a man", "taken to hospital"
	Pooled   bool    // its sentence speaks of several events, or counts from a month on
	Loose    bool    // its label is a guess from grammar, or says little: "Cost"

	Sentence int       // index into the document's sentences, or Headline
	Name     string    // the proper name nearest the figure, which may say whose it is
	Place    text.Term // the first word of the first name that its sentence gives as a place, or 0
	Speaker  string
}

// Role says how a figure stands to the story's event.
type Role uint8

// The roles. Only a Total is ever reported.
const (
	Total      Role = iota
	Part            // "four of them"
	Increment       // "146 more"
	Forecast        // "could reach"
	Superseded      // "first put at"
	Background      // "in 1994", "last year's fire"
)

// Turn is wording that announces a new value.
type Turn uint8

// The turns.
const (
	Steady Turn = iota
	Rose
	Fell
	Revised
)

// Setting is what a text's opening says has happened. A worded fact needs the right one.
type Setting uint8

// The settings.
const (
	Mishap Setting = 1 << iota // a crash, a fire, a collapse
	Attack
	Assault // an attack by a word that no accident shares, as "blast" is
	Voyage  // something befell a plane, ship, train or bus
)

// Reading is everything read from one document.
type Reading struct {
	Claims  []Claim // in the order of their sentences
	Setting Setting
	Places  []text.Term // the first word of each name that the opening gives as a place
}

// Reader reads documents, reusing its buffers. The zero value is ready; it serves one goroutine.
type Reader struct{ sentence }

// Lead is how many sentences open a text. Two missed tolls that follow a dateline or a
// picture's caption, and four let in background.
const Lead = 3

// longestSentence is in words. Longer ones are lists or page debris, and skipping them bounds the cost of the rest.
const longestSentence = 120

// Read returns a document's claims. It finds none in other languages or in commentary, and
// reads only the opening of a live blog, a gallery or an index.
func (r *Reader) Read(d *text.Document) Reading {
	if d.Language != "en" || d.Kind.Commentary() {
		return Reading{}
	}
	r.lexicon, r.published, r.claims, r.setting = english(), d.At(), r.claims[:0], 0
	r.scenes, r.places = r.scenes[:0], nil
	r.read(d.Title, d.TitleTokens, Headline, len(d.Title))
	for i, s := range d.Sentences {
		if i >= Lead && d.Kind.Sprawling() {
			break
		}
		if i < Lead || r.lexicon.worthReading(s.Tokens, r.setting) {
			r.read(d.Text, s.Tokens, i, s.End)
		}
	}
	return Reading{Claims: slices.Clone(r.claims), Setting: r.setting, Places: r.places}
}

func (s *sentence) read(source string, tokens []text.Token, index, end int) {
	if len(tokens) == 0 || len(tokens) > longestSentence {
		return
	}
	s.source, s.index, s.firstClaim = source, index, len(s.claims)
	s.split(tokens, end)
	if index < Lead-1 {
		s.noteSetting()
	}
	if s.asks {
		return
	}
	s.readCasualties()
	s.readFigures()
	s.readWorded()
	if made := s.claims[s.firstClaim:]; len(made) > 0 {
		speaker, place := s.speaker(), s.firstPlace()
		for i := range made {
			made[i].Sentence, made[i].Speaker, made[i].Place = index, speaker, place
		}
	}
}
