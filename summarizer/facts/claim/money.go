package claim

import "slices"

// smallSum is in any currency.
const smallSum = 500

// nameMoney names a sum, and says what it is for each of if it is a price.
func (s *sentence) nameMoney(i int) naming {
	n := s.amountNear(i)
	if n.topic == "" {
		n = s.nameByVerb(i)
	}
	if n.topic == "" {
		n = s.nameWorth(i)
	}
	switch per := s.per(i); {
	case per != "" && n.topic == "" && s.is(i+2, duration): // nothing says what is paid
	case per != "":
		if n.loose || slices.Contains([]string{"", "payment", "shares", "deal"}, n.topic) {
			n = naming{topic: "price", label: "price", loose: per != "share"}
		}
		n.topic, n.label = n.topic+" per "+per, n.label+" per "+per
	case n.topic == "shares":
		n.label = "share price"
	case s.says(i+1, "each", "apiece") || s.says(i+2, "piece") || s.quantityAt(i).value.Number < smallSum:
		n.loose = true // probably the price of one
	}
	return n
}

// nameByVerb reads "fined the firm $5 million", "$5 million was stolen" and "bought it for $5 million".
func (s *sentence) nameByVerb(i int) naming {
	if s.says(i-1, "for") && s.previous(i-2, 8, purchase, comma|clauseBreak|figure) >= 0 {
		return naming{topic: "deal", label: amountLabels["deal"]}
	}
	if verb := s.previous(i-1, 3, amountVerb, comma|clauseBreak|figure); verb >= 0 && !s.is(verb-1, indefinite|determiner) {
		proposed := s.says(verb-1, "to")
		return s.completed(naming{topic: s.at(verb).deed, label: s.at(verb).deed, loose: proposed}, i+1)
	}
	if verb := s.skip(i+1, be|have|adverb); s.is(verb, amountVerb) && s.is(verb-1, be) {
		return s.completed(naming{topic: s.at(verb).deed, label: s.at(verb).deed, last: verb}, verb+1)
	}
	return naming{}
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
