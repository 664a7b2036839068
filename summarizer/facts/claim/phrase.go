package claim

import "strings"

// nounRun returns the end of the run of modifiers and nouns that begins at i.
func (s *sentence) nounRun(i int) int {
	const longestRun = 9
	at := i
	for ; at < len(s.words) && at < i+longestRun; at++ {
		w := &s.words[at]
		if w.shape&hyphenated != 0 && at > i || s.has(at+1, hyphenated) && w.class&figure == 0 {
			continue
		}
		afterNoun := at > i && !s.is(at-1, other|adverb) && !s.has(at-1, pastForm|possessive)
		if w.class&(function|figure|year|weekday|month) != 0 && w.shape&possessive == 0 ||
			w.class&(harmVerb|harmState|state) != 0 && (afterNoun || !s.is(at+1, person) && !s.is(at-1, indefinite)) ||
			w.class&(adverb|speech|verb) != 0 && (afterNoun || !s.isNounLike(at+1)) ||
			afterNoun && w.shape&(pastForm|gerund) != 0 && (s.titleCase || w.shape&capital == 0) && !s.is(at+1, person) {
			break
		}
		if s.endsNoun(at) && !s.is(at+1, person) {
			return at + 1
		}
	}
	return at
}

func (s *sentence) isNounLike(i int) bool {
	return i < len(s.words) && !s.is(i, function|figure|harm|adverb|weekday)
}

// endsNoun reports whether a word is a plural, which seldom modifies another noun.
func (s *sentence) endsNoun(i int) bool {
	return s.has(i, plural) && (!s.isName(i) || !s.isNounLike(i+1)) || s.says(i, "people", "men", "women", "children", "personnel")
}

// isHeadNoun reports whether a word is neither a verb nor the modifier of another noun.
func (s *sentence) isHeadNoun(i int) bool {
	modifies := s.isNounLike(i+1) && !s.has(i, plural) && !s.has(i+1, pastForm|gerund|capital) &&
		!s.is(i+1, verb|speech|rise|fall|revise|link|tally) && !s.says(i+1, "estimate", "estimates", "bill", "price", "value")
	return !modifies && !s.is(i+1, indefinite|determiner|figure) && !s.says(i-1, "to") && !s.is(i-1, plan|doubt)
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

// properName returns the end of the name that begins at i, or i.
func (s *sentence) properName(i int) int {
	end := i
	for s.isName(end) || end > i && s.has(end, hyphenated) || s.says(end, "of", "al", "de") && s.isName(end+1) && end > i {
		end++
	}
	return end
}

// nearestName returns the proper name closest to a word, within its clause.
func (s *sentence) nearestName(i int) string {
	const reach = 9
	for _, step := range [...]int{-1, 1} {
		for at := i + step; at != i+step*reach && !s.is(at, figure|clauseBreak|speech); at += step {
			if s.isName(at) && !s.has(at, hyphenated) && !s.has(at+1, hyphenated) {
				for s.isName(at+1) && !s.has(at, possessive) {
					at++
				}
				name, _ := cutPossessive(s.written(at, at+1))
				return name
			}
		}
	}
	return ""
}

// verbGroup returns where the auxiliaries and adverbs before a verb begin.
func (s *sentence) verbGroup(verb int) int {
	for s.is(verb-1, be|have|adverb|doubt|plan) || s.says(verb-1, "to") && s.is(verb-2, have|plan) {
		verb--
	}
	return verb
}

// takesObject reports whether what follows a verb is its object, so that the verb is active.
func (s *sentence) takesObject(verb int) bool {
	next := verb + 1
	if s.is(next, conjunction) && s.has(next+1, pastForm) { // "killed and injured dozens"
		next += 2
	}
	if s.is(next, determiner) && s.is(next+1, duration|weekday) || s.says(next, "this", "last") {
		return false
	}
	return s.is(next, indefinite|determiner|pronoun|figure) || s.isNounLike(next) && !s.is(next, speech|past|earlier|month)
}

// beginsClause reports whether the noun phrase that ends at i has a verb of its own.
func (s *sentence) beginsClause(i int) bool {
	for s.is(i, adverb) {
		i++
	}
	return s.is(i, be|have|harmVerb|harmState|speech|verb|suffer|doubt|plan) || s.has(i, pastForm) && !s.is(i, aside)
}

// isNonFinite reports whether a word that could be a clause's verb is not one here:
// "suspected of having links", "the murder of", "two security force personnel".
func (s *sentence) isNonFinite(i int) bool {
	governed := s.says(i-1, "to", "of") || strings.HasSuffix(s.at(i-1).text, " to") || s.says(i-1, "suspected of")
	return s.is(i, be|have) && (governed || s.says(i, "been") && s.isNonFinite(i-1)) ||
		s.is(i, harmVerb) && !s.has(i, pastForm) && s.says(i+1, "of") ||
		s.says(i, "force", "forces", "orders") && !s.is(i+1, figure|indefinite|determiner)
}

// asideBefore returns the comma that opens the aside which the comma at i closes, or -1.
func (s *sentence) asideBefore(i int) int {
	opening := -1
	for at := i - 1; at > 0 && !s.is(at, stop); at-- {
		if s.is(at, comma) && s.is(at+1, aside|relative) {
			opening = at
		} else if opening >= 0 && s.is(at, harm|subordinator|speech) {
			break
		}
	}
	return opening
}
