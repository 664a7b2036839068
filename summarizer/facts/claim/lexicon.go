package claim

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"essence/internal/news"
	"essence/internal/text"
)

// row is one line of a language table. Its words are separated by spaces, an underscore joins
// a phrase, and "word=meaning" gives one word a meaning other than the row's.
type row struct {
	class   class
	forms   func(word string) []string // nil takes the words as written
	meaning string
	words   string
}

// entry is what the tables say of one word or phrase.
type entry struct {
	text    string // in lower case
	class   class
	number  float64    // of a numeral, scale or month
	bound   news.Bound // of a hedge
	unit    string     // of a unit, currency or duration
	measure string     // of a word for harm
	topic   string     // of an outcome, state or countable noun
	amount  string     // of a noun for an amount
	deed    string     // the amount that a verb implies
	kind    string     // of a cause
	scene   string     // of a vehicle or a mishap
	phrases []phrase   // that begin with this word, the longest first
}

type phrase struct {
	rest  []*entry
	entry *entry
}

type lexicon struct {
	entries map[string]*entry
	units   map[string]bool
	cues    map[text.Term]Setting // words that can make a claim without a digit, and the settings in which they do
}

var english = sync.OnceValue(func() *lexicon {
	l := &lexicon{entries: make(map[string]*entry, 8192), units: map[string]bool{}, cues: map[text.Term]Setting{}}
	for _, r := range slices.Concat(grammarTable, quantityTable, roleTable, casualtyTable, measureTable, wordedTable) {
		for item := range strings.FieldsSeq(r.words) {
			written, meaning, own := strings.Cut(item, "=")
			if !own {
				meaning = r.meaning
			}
			l.add(r, written, strings.ReplaceAll(meaning, "_", " "))
		}
	}
	for settings, words := range cueWords {
		for w := range strings.FieldsSeq(words) {
			l.cues[text.TermOf(w, "en")] |= settings
		}
	}
	return l
})

func (l *lexicon) add(r row, written, meaning string) {
	forms := []string{written}
	if r.forms != nil {
		forms = r.forms(written)
	}
	if meaning == "" {
		meaning = strings.ReplaceAll(written, "_", " ")
	}
	for _, form := range forms {
		e := l.entry(form)
		e.class |= r.class
		switch {
		case r.class&(numeral|scale|month) != 0:
			e.number, _ = strconv.ParseFloat(meaning, 64) // a test reads every row's number
		case r.class&hedge != 0:
			e.bound = news.Bound(r.meaning)
		case r.class&(unit|currency|duration) != 0:
			e.unit, l.units[meaning] = meaning, true
		case r.class&(harm|tally) != 0:
			e.measure = meaning
		case r.class&(outcome|state|countable) != 0:
			e.topic = meaning
		case r.class&amount != 0:
			e.amount = meaning
		case r.class&amountVerb != 0:
			e.deed = meaning
		case r.class&causeKind != 0:
			e.kind = meaning
		case r.class&(vehicle|mishap) != 0:
			e.scene = r.meaning
		}
	}
}

// entry finds or makes the entry of a word or phrase.
func (l *lexicon) entry(written string) *entry {
	if e, known := l.entries[written]; known {
		return e
	}
	e := &entry{text: strings.ReplaceAll(written, "_", " ")}
	l.entries[written] = e
	if parts := strings.Split(written, "_"); len(parts) > 1 {
		p := phrase{entry: e}
		for _, part := range parts[1:] {
			p.rest = append(p.rest, l.entry(part))
		}
		first := l.entry(parts[0])
		first.phrases = append(first.phrases, p)
		slices.SortStableFunc(first.phrases, func(a, b phrase) int { return len(b.rest) - len(a.rest) })
	}
	return e
}

// unlisted is the entry of every word that no table has.
var unlisted = &entry{}

func (l *lexicon) lookUp(written string) *entry {
	var lower [24]byte
	if len(written) > len(lower) {
		return unlisted
	}
	for i := range len(written) {
		c := written[i]
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		lower[i] = c
	}
	if e, known := l.entries[string(lower[:len(written)])]; known {
		return e
	}
	return unlisted
}

// worthReading spares the engine most sentences: those with no digit and no cue.
func (l *lexicon) worthReading(tokens []text.Token, setting Setting) bool {
	for _, t := range tokens {
		if t.Is(text.Number) || !t.Is(text.Stop) && l.cues[t.Term]&(setting|anySetting) != 0 {
			return true
		}
	}
	return false
}

// anySetting marks the cues that count in every story.
const anySetting Setting = 1 << 7

// setOf reads a table of words separated by bars.
func setOf(table string) map[string]bool {
	set := map[string]bool{}
	for item := range strings.SplitSeq(table, "|") {
		set[strings.TrimSpace(item)] = true
	}
	return set
}
