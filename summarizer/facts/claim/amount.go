package claim

import (
	"slices"
	"strings"
)

// amountNear finds the noun for an amount that a figure belongs to, on either side.
func (s *sentence) amountNear(i int) naming {
	if n := s.amountAfter(i); n.topic != "" {
		return n
	}
	return s.amountBefore(i)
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

// canMeasure reports whether figure i is in a unit that a word's amount can have: wind is not measured in megawatts.
func (s *sentence) canMeasure(i, noun int) bool {
	q := s.quantityAt(i)
	units, listed := amountUnits[s.at(noun).amount]
	if q.money {
		return s.is(noun, amount) && (!listed || slices.Contains(units, "$"))
	}
	return slices.Contains(units, q.unit)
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
