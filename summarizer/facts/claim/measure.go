package claim

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"essence/internal/news"
)

// naming is what a sentence calls a figure.
type naming struct {
	topic, label, unit string
	loose              bool
	last               int // the last word that it rests on
}

// readFigures makes an open claim of each figure that counts no casualties.
func (s *sentence) readFigures() {
	for i := range s.words {
		if !s.is(i, figure) {
			continue
		}
		q := s.quantityAt(i)
		if q.claimed || !q.value.Known() {
			continue
		}
		n := s.name(i, q)
		if n.unit == "" {
			continue
		}
		c := s.claimAt(i, max(i, n.last), true)
		c.Topic, c.Label, c.Unit, c.Loose = n.topic, capitalize(n.label), n.unit, n.loose
		c.Value, c.Overall = q.value, q.overall || s.previous(i-1, 3, tally, figure) >= 0
		switch {
		case c.Role != Total:
		case s.is(i-1, aside) || q.unit == "" && s.isPart(i):
			c.Role = Part
		case q.unit != "%" && s.isIncrement(i) && (s.is(i-1, other|preposition) || !s.says(i+1, "new")):
			c.Role = Increment
		}
		s.claims = append(s.claims, c)
	}
}

func (s *sentence) name(i int, q *quantity) naming {
	switch {
	case q.paired:
		return s.nameVote(i, q)
	case q.unit == "" && s.isMagnitude(i):
		return naming{topic: "magnitude", label: "magnitude", unit: "magnitude"}
	case q.time:
		return s.nameDuration(i, q)
	}
	var n naming
	switch {
	case q.money:
		n = s.nameMoney(i)
	case q.unit == "%":
		n = s.namePercentage(i)
	case q.unit != "":
		n = s.nameMeasurement(i, q.unit)
	default:
		n = s.nameCount(i)
	}
	if q.unit != "" {
		n.unit = q.unit
	}
	// "Burned another 5,000 acres, bringing the total to 9,500" names the total as it did the addition.
	if last := len(s.claims) - 1; n.topic == "" && last >= s.firstClaim && s.previous(i-1, 4, tally, figure) >= 0 {
		if c := s.claims[last]; c.Measure == "" && (n.unit == "" || n.unit == c.Unit) {
			return naming{topic: c.Topic, label: c.Label, unit: c.Unit, loose: c.Loose}
		}
	}
	return n
}

func (s *sentence) isMagnitude(i int) bool {
	const strongest = 10
	if number := s.quantityAt(i).value.Number; number >= strongest || number < 1 {
		return false
	}
	if s.says(i+1, "magnitude", "quake", "earthquake") && !s.isCount(i) || s.says(i+1, "magnitude") || s.says(i+3, "richter") || s.says(i-1, "magnitude") {
		return true
	}
	for at := i - 2; at >= max(0, i-8) && s.is(i-1, link); at-- {
		if s.says(at, "magnitude") {
			return true
		}
	}
	return s.says(i-1, "measuring", "measured") && s.classes&mishap != 0 && !s.isCount(i)
}

// nameVote reads "voted 72-25".
func (s *sentence) nameVote(i int, q *quantity) naming {
	if s.previous(i-1, 8, ballot, stop) < 0 && s.next(i+1, 4, ballot, stop) < 0 && !strings.Contains(s.written(i, i+1), "votes") {
		return naming{}
	}
	q.value.Bound = news.Exact
	return naming{topic: "vote", label: "votes in the majority", unit: "votes"}
}

// nameDuration reads a prison sentence. Other lengths of time are mostly scenery.
func (s *sentence) nameDuration(i int, q *quantity) naming {
	const topic = "prison sentence"
	if q.unit != "years" && q.unit != "months" || s.previous(i-1, 5, plan|doubt, 0) >= 0 || q.value.Bound == news.AtMost {
		return naming{}
	}
	if s.at(i+1).amount == topic || s.at(i+2).amount == topic && s.says(i+1, "in", "of") ||
		s.at(s.previous(i-1, 4, amountVerb, figure)).deed == topic && s.says(i-1, "to", "for") {
		return naming{topic: topic, label: topic, unit: q.unit}
	}
	return naming{}
}

func (s *sentence) nameMoney(i int) naming {
	n := s.amountAfter(i)
	if n.topic == "" {
		n = s.amountBefore(i)
	}
	if verb := s.previous(i-1, 3, amountVerb, comma|clauseBreak|figure); n.topic == "" && verb >= 0 && !s.is(verb-1, indefinite|determiner) {
		n = naming{topic: s.at(verb).deed, label: s.at(verb).deed}
	}
	if end := s.nounRun(i + 1); n.topic == "" && end > i+1 && !s.has(end-1, capital|plural) && (s.is(i-1, indefinite|determiner) || s.has(i-1, possessive)) {
		noun := s.lower(end - 1) // "a $4 billion project"
		n = naming{topic: noun, label: "value of the " + noun, loose: true, last: end - 1}
	}
	if per := s.per(i); per != "" {
		if n.topic == "" || n.loose || n.topic == "payment" || n.topic == "shares" {
			n = naming{topic: "price", label: "price", loose: per != "share"}
		}
		n.topic, n.label = n.topic+" per "+per, n.label+" per "+per
	} else if n.topic == "shares" {
		n.label = "share price"
	}
	return n
}

// per returns what a price is for: "share" in "$82 a share".
func (s *sentence) per(i int) string {
	if !s.says(i+1, "per", "a", "an") {
		return ""
	}
	noun := i + 2
	if s.isName(noun) {
		noun++
	}
	if s.says(noun, "share") || s.is(noun, unit|duration) || s.says(i+1, "per") && s.isNounLike(noun) {
		return s.lower(noun)
	}
	return ""
}

// amountAfter reads "a $5 million fine" and "$40 million in damage".
func (s *sentence) amountAfter(i int) naming {
	from := i + 1
	if s.says(from, "worth") {
		from++
	}
	if s.says(from, "in", "of") {
		from++
	}
	noun := s.next(from, 4, amount, function|figure|speech|verb)
	if noun < 0 || s.next(from, noun-from, adverb, 0) >= 0 {
		return naming{}
	}
	for s.is(noun+1, amount) && !s.has(noun, plural) {
		noun++
	}
	return s.amountNamed(noun, from)
}

// amountBefore reads "put the damage to the tower at €40 million" and "inflation fell to 3%".
func (s *sentence) amountBefore(i int) naming {
	if !s.is(i-1, link) && !(s.says(i-1, "for") && s.is(i-2, amount)) {
		return naming{}
	}
	reach := 14
	if s.says(i-1, "of") {
		reach = 1
	}
	for at := i - 2; at >= max(0, i-1-reach) && !s.is(at, clauseBreak&^relative|comma); at-- {
		if s.is(at, figure) && !s.isSuperseded(at) && !s.says(at+1, "to") {
			break
		}
		if s.is(at, amount) && !s.is(at+1, indefinite|determiner|figure) && !s.says(at-1, "to") && !s.is(at-1, plan|doubt) {
			return s.amountNamed(at, 0)
		}
	}
	return naming{}
}

// amountNamed labels an amount by its noun, and by the word before if that narrows it: "restructuring charge".
func (s *sentence) amountNamed(noun, from int) naming {
	n := naming{topic: s.at(noun).amount, label: s.at(noun).amount, last: noun}
	if n.topic == "contained" {
		n.label = "share contained"
	}
	before := noun - 1
	if before >= from && !s.is(before, function|figure|year|adverb|other|earlier|speech|verb|rise|fall|link|amountVerb|unit|duration) &&
		(!s.has(before, capital) || before == 0 && s.at(0).entry != unlisted) && !s.has(before, hyphenated|possessive|plural|pastForm|digits) &&
		(before == from || s.is(before-1, function|figure) && !s.says(before-1, "to") || s.has(before-1, possessive)) {
		if modifier := s.lower(before); !emptyModifiers[modifier] && !strings.Contains(n.label, " ") {
			n.label = modifier + " " + s.lower(noun)
		}
	}
	return n
}

func (s *sentence) namePercentage(i int) naming {
	if s.is(i+1, state) {
		return naming{topic: s.at(i + 1).topic, label: "share " + s.at(i+1).topic, last: i + 1}
	}
	if s.is(i-1, state) && s.says(i+1, "of") {
		return naming{topic: s.at(i - 1).topic, label: "share " + s.at(i-1).topic}
	}
	if s.says(i+1, "of") {
		if noun := s.next(i+2, 3, ballot, figure|comma); s.says(noun, "vote", "votes") {
			return naming{topic: "vote", label: "share of the vote"}
		}
		return naming{}
	}
	// "Sales rose 5%" measures the rise, not the sales.
	verb := i - 1
	if s.says(verb, "by") {
		verb = s.previous(verb-1, 5, rise|fall, comma|clauseBreak)
	}
	if s.is(verb, rise|fall) && !s.is(verb, link) || s.says(verb, "up", "down") {
		noun := s.next(verb+1, i-verb, amount, 0)
		if noun < 0 || noun > i {
			noun = s.previous(verb-1, 5, amount, comma|clauseBreak|figure)
		}
		return s.movementIn(noun, s.is(verb, rise) || s.says(verb, "up"))
	}
	if s.is(i+1, rise|fall) && s.says(i+2, "in") {
		return s.movementIn(s.next(i+3, 3, amount, function), s.is(i+1, rise))
	}
	if n := s.amountAfter(i); n.topic != "" && !s.says(i+1, "in") {
		return n
	}
	return s.amountBefore(i)
}

func (s *sentence) movementIn(noun int, up bool) naming {
	if noun < 0 {
		return naming{}
	}
	n, movement := s.amountNamed(noun, 0), "fall in "
	if up {
		movement = "rise in "
	}
	return naming{topic: movement + n.topic, label: movement + n.label}
}

func capitalize(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if size == 0 || unicode.IsUpper(first) {
		return s
	}
	return string(unicode.ToUpper(first)) + s[size:]
}

// Running reports whether a measure or topic is a total that grows as its event goes on.
func Running(name string) bool {
	switch name {
	case Killed, Injured, Arrested:
		return true
	}
	return runningTopics[name]
}

// Sole reports whether a story has only one figure for a topic, so that two values disagree.
func Sole(topic string) bool { return soleTopics[topic] || runningTopics[topic] }
