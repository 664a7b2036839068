package claim

import (
	"slices"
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
		if q.claimed || !q.value.Known() || s.isWhole(i) {
			continue
		}
		n := s.name(i, q)
		if n.unit == "" {
			continue
		}
		c := s.claimAt(i, max(i, n.last), true)
		c.Topic, c.Label, c.Unit, c.Loose = n.topic, capitalize(n.label), n.unit, n.loose || s.quoted && s.index >= Lead
		c.Value, c.Overall = q.value, q.overall || s.previous(i-1, 3, tally, figure) >= 0
		switch {
		case c.Role != Total:
		case s.is(i-1, aside) || q.unit == "" && s.isPart(i):
			c.Role = Part
		case q.unit != "%" && s.isIncrement(i) && !s.says(i-1, "new") && (s.is(i-1, other|preposition) || !s.says(i+1, "new")):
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
	const weakest, strongest = 2, 10
	if number := s.quantityAt(i).value.Number; number >= strongest || number < weakest {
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

// nameVote reads "voted 72-25", which does not tell whether the larger side was for or against.
func (s *sentence) nameVote(i int, q *quantity) naming {
	verb := max(s.previous(i-1, 10, ballot, stop), s.next(i+1, 4, ballot, stop))
	if q.unit != "" || verb < 0 && !strings.Contains(s.written(i, i+1), "votes") {
		return naming{}
	}
	q.value.Bound = news.Exact
	return naming{topic: "vote", label: "votes on the winning side", unit: Votes}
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

// smallSum is in any currency.
const smallSum = 500

func (s *sentence) nameMoney(i int) naming {
	n := s.amountNear(i)
	if verb := s.previous(i-1, 3, amountVerb, comma|clauseBreak|figure); n.topic == "" && verb >= 0 && !s.is(verb-1, indefinite|determiner) {
		n = s.completed(naming{topic: s.at(verb).deed, label: s.at(verb).deed}, i+1)
	}
	if n.topic == "" && s.says(i-1, "for") && s.previous(i-2, 8, purchase, comma|clauseBreak|figure) >= 0 {
		n = naming{topic: "deal", label: amountLabels["deal"]}
	}
	if n.topic == "" {
		n = s.nameWorth(i)
	}
	if per := s.per(i); per != "" {
		if n.topic == "" || n.loose || n.topic == "payment" || n.topic == "shares" {
			n = naming{topic: "price", label: "price", loose: per != "share"}
		}
		if n.topic == "deal" {
			n.label = "price"
		}
		n.topic, n.label = n.topic+" per "+per, n.label+" per "+per
	} else if n.topic == "shares" {
		n.label = "share price"
	} else if s.says(i+1, "each", "apiece") || s.says(i+2, "piece") || s.quantityAt(i).value.Number < smallSum {
		n.loose = true // probably the price of one
	}
	return n
}

// nameWorth names a sum by the thing that has that value: "a $4 billion dam", "gold worth $2 million".
func (s *sentence) nameWorth(i int) naming {
	noun := -1
	switch end := s.nounRun(i + 1); {
	case s.says(i+1, "worth") && s.says(i+2, "of"):
		if end = s.nounRun(i + 3); end > i+3 {
			noun = end - 1
		}
	case s.says(i-1, "worth"):
		noun = i - 2
	case s.says(i-1, "at") && s.says(i-2, "valued"):
		noun = i - 3
	case end > i+1 && s.is(end-1, thing) && !s.has(end-1, plural) && (s.is(i-1, indefinite|determiner) || s.has(i-1, possessive)):
		noun = end - 1
	}
	if s.is(noun, comma) {
		noun--
	}
	if noun < 0 || !s.isNounLike(noun) || s.has(noun, capital|pastForm|hyphenated|digits) || s.is(noun, unit) {
		return naming{}
	}
	first := noun
	if s.isModifier(noun-1) && !s.has(noun-1, gerund) {
		first--
	}
	return naming{topic: "value", label: "value of the " + s.phrase(first, noun+1), loose: true, last: max(i, noun)}
}

// amountNear finds the noun for an amount that a figure belongs to, on either side.
func (s *sentence) amountNear(i int) naming {
	if n := s.amountAfter(i); n.topic != "" {
		return n
	}
	return s.amountBefore(i)
}

// canMeasure reports whether figure i is in a unit that a word's amount can have: wind is not measured in megawatts.
func (s *sentence) canMeasure(i, noun int) bool {
	q := s.quantityAt(i)
	units, listed := amountUnits[s.at(noun).amount]
	if q.money {
		return s.is(noun, amount) && (!listed || slices.Contains(units, "$"))
	}
	return slices.Contains(units, q.unit)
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
	if s.per(i) == "share" {
		from += 2
	}
	if s.says(from, "worth") {
		from++
	}
	if s.says(from, "in", "of") {
		from++
	}
	noun := s.next(from, 4, amount, function|figure|speech|verb|adverb)
	for s.is(noun+1, amount) && noun >= 0 && !s.has(noun, plural) {
		noun++
	}
	if noun < 0 || !s.canMeasure(i, noun) {
		return naming{}
	}
	return s.completed(s.amountNamed(noun, from), noun+1)
}

// amountBefore reads "put the damage to the tower at €40 million" and "inflation fell to 3%".
func (s *sentence) amountBefore(i int) naming {
	if !s.is(i-1, link) && (!s.says(i-1, "for") || !s.is(i-2, amount)) {
		return naming{}
	}
	reach := 14
	if s.says(i-1, "of") {
		reach = 1
	}
	found := -1
	for at := i - 2; at >= max(0, i-1-reach) && !s.is(at, clauseBreak&^relative|comma); at-- {
		if s.is(at, figure) && !s.isSuperseded(at) && !s.says(at+1, "to") {
			break
		}
		if !s.canMeasure(i, at) || !s.isHeadNoun(at) {
			continue
		}
		// In "the tariff on exports was cut to", only the first noun is measured.
		governor := s.previous(at-1, 5, preposition, function&^(indefinite|determiner)|figure|speech|verb)
		if governor < 0 || s.says(governor, "with") || at == i-2 && s.says(i-1, "of") || s.is(governor+1, indefinite) {
			found = at
			break
		}
		if found < 0 && s.says(governor, "of") {
			found = at
		}
	}
	if found < 0 {
		return naming{}
	}
	if found == i-2 {
		return s.completed(s.amountNamed(found, 0), i+1)
	}
	return s.completed(s.amountNamed(found, 0), found+1)
}

// isHeadNoun reports whether a word is neither a verb nor the modifier of another noun.
func (s *sentence) isHeadNoun(i int) bool {
	modifies := s.isNounLike(i+1) && !s.has(i, plural) && !s.has(i+1, pastForm|gerund|capital) &&
		!s.is(i+1, verb|speech|rise|fall|revise|link|tally) && !s.says(i+1, "estimate", "estimates", "bill", "price", "value")
	return !modifies && !s.is(i+1, indefinite|determiner|figure) && !s.says(i-1, "to") && !s.is(i-1, plan|doubt)
}

// amountNamed labels an amount by its noun, and by the words before if they narrow it: "restructuring charge".
func (s *sentence) amountNamed(noun, from int) naming {
	topic := s.at(noun).amount
	n := naming{topic: topic, label: topic, last: noun}
	if label, special := amountLabels[topic]; special {
		n.label = label
	}
	first := noun
	for first > max(from, noun-2) && s.isModifier(first-1) {
		first--
	}
	opensPhrase := first == from || s.is(first-1, function|figure|speech|verb|rise|fall) && !s.says(first-1, "to") ||
		s.has(first-1, possessive|pastForm) || emptyModifiers[s.lower(first-1)]
	if first < noun && opensPhrase && !Sole(topic) && !strings.Contains(topic, " ") {
		if n.label = s.phrase(first, noun+1); !s.isName(first) {
			n.label = strings.ToLower(n.label)
		}
	}
	return n
}

func (s *sentence) isModifier(i int) bool {
	const notModifying = function | figure | year | month | adverb | other | earlier | speech | verb | rise | fall | link | amountVerb | unit | duration
	verbal := s.has(i, gerund) && !s.is(i-1, indefinite|determiner|figure)
	return i >= 0 && !verbal && !s.is(i, notModifying) && (!s.isName(i) || s.says(i, "gdp")) && !s.titleCase &&
		!s.has(i, hyphenated|possessive|pastForm|digits) && (!s.has(i, plural) || s.has(i-1, possessive)) && !emptyModifiers[s.lower(i)]
}

// phrase returns words as written, on one line.
func (s *sentence) phrase(from, to int) string {
	return strings.Join(strings.Fields(s.written(from, to)), " ")
}

// completed adds what a blank label is of, if the words from i on tell: "cost of the new bridge". Otherwise the label is loose.
func (s *sentence) completed(n naming, i int) naming {
	if !blankTopics[n.topic] || n.label != n.topic {
		return n
	}
	const longest = 3
	from := i + 1
	if s.says(from, "a", "an", "the") {
		from++
	}
	end := s.nounRun(from)
	plain := end > from && end-from <= longest && !s.says(end, "of") && !s.titleCase &&
		!s.has(end-1, possessive|pastForm|gerund|hyphenated) && !s.has(from, gerund) && !s.is(end-1, duration|past) && !s.says(end-1, "quarter", "period", "half")
	if n.loose = !s.says(i, "of", "for", "on") || !plain; !n.loose {
		n.label += " " + s.phrase(i, end)
	}
	return n
}

func (s *sentence) namePercentage(i int) naming {
	if s.is(i+1, state) {
		return naming{topic: s.at(i + 1).topic, label: shareOf(s.at(i + 1).topic), last: i + 1}
	}
	if s.is(i-1, state) && s.says(i+1, "of") {
		return naming{topic: s.at(i - 1).topic, label: shareOf(s.at(i - 1).topic)}
	}
	if s.says(i+1, "of") {
		if noun := s.next(i+2, 3, ballot, figure|comma); s.says(noun, "vote", "votes") {
			return naming{topic: "vote", label: "share of the vote"}
		}
		return s.nameShare(i + 2)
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
	if noun < 0 || !s.isHeadNoun(noun) || s.previous(noun-1, 3, preposition, function|rise|fall) >= 0 && !s.says(noun-1, "in") {
		return naming{}
	}
	n, movement := s.amountNamed(noun, 0), "fall in "
	if up {
		movement = "rise in "
	}
	return naming{topic: movement + n.topic, label: movement + n.label, loose: Blank(n.label)}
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

func shareOf(topic string) string {
	if topic == "contained" {
		return "containment"
	}
	return "share " + topic
}

// Periodic reports whether a topic is measured afresh each time, so that its figures do not correct one another.
func Periodic(topic string) bool {
	topic, _, _ = strings.Cut(topic, " per ")
	return periodicTopics[topic] || strings.HasPrefix(topic, "rise in ") || strings.HasPrefix(topic, "fall in ")
}

// Blank reports whether a label is too bare for a reader to know what was measured: "Rate".
func Blank(label string) bool { return blankTopics[strings.ToLower(label)] }

// nameShare reads the words after "83% of" in "83% of the dead were civilians".
func (s *sentence) nameShare(from int) naming {
	verb := s.next(from+1, 8, be, comma|clauseBreak|relative|figure|speech)
	if verb < 0 || s.titleCase || !s.says(verb, "are", "were") {
		return naming{}
	}
	end := s.nounRun(verb + 1)
	if end == verb+1 || end > verb+3 || s.has(verb+1, pastForm|gerund) {
		return naming{}
	}
	whole := verb
	if at := s.next(from+1, verb-from, preposition, 0); at >= 0 {
		whole = at
	}
	label := "share of " + s.phrase(from, whole) + " that " + s.phrase(verb, end)
	return naming{topic: "share " + s.lower(end-1), label: label, loose: true, last: end - 1}
}
