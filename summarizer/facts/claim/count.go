package claim

import "strings"

// nameMeasurement reads "burned 1,200 acres", "10,000 tons of oil leaked" and "winds of 90 mph".
func (s *sentence) nameMeasurement(i int, unitName string) naming {
	things, end := unitName, i+1
	if s.says(end, "more", "additional") {
		end += 2
	}
	if s.says(end, "of") {
		if stuff := s.nounRun(end + 1); stuff > end+1 && !s.isName(stuff-1) {
			if end = stuff; s.is(stuff-1, amount) { // "200 mm of rain"
				return naming{topic: s.at(stuff - 1).amount, label: s.at(stuff - 1).amount}
			}
			things += " of " + s.lower(stuff-1)
		}
	} else if s.isNounLike(end) && !s.is(end, outcome|amount) && s.is(i-1, indefinite|determiner) && !s.concernsFire(i) {
		return naming{} // "a 146,000-ton tanker"
	}
	n := s.outcomeOf(i, end, things)
	switch area := unitName == "acres" || unitName == "hectares"; {
	case n.topic == "released":
		return naming{topic: "spilled", label: things + " spilled"}
	case n.topic != "" && !n.loose && unitName != "points":
		return n
	case area && s.concernsFire(i):
		return naming{topic: "burned", label: unitName + " burned"}
	}
	return s.amountNear(i)
}

// nameCount reads "300 flights were cancelled" and "the plane had 102 people on board".
func (s *sentence) nameCount(i int) naming {
	from := i + 1
	for s.is(from, other) {
		from++
	}
	end := s.nounRun(from)
	if s.is(end, conjunction) && s.is(end+1, person) && s.is(end-1, person) { // "passengers and crew"
		end += 2
	}
	head := end - 1
	if end == from || s.has(from, hyphenated) || !s.endsNoun(head) && !s.is(head, person) || s.quantityAt(i).value.Number < 2 {
		return s.nameUnnamed(i, from)
	}
	things := s.lower(head)
	unitName := things
	switch {
	case s.is(head, person) || s.isName(head) && s.isPerson(head):
		if unitName = People; !s.is(head, person) || s.is(head-1, conjunction) || s.says(head, "others") {
			things = People
		} else if s.isName(head) {
			things = s.phrase(head, end)
		}
	case s.isName(head), things == "points":
		return naming{}
	case head > from && !s.has(head-1, capital|pastForm|hyphenated|possessive|digits) && !s.is(head-1, adverb):
		things = s.lower(head-1) + " " + things
	}
	n := s.outcomeOf(i, end, things)
	if s.is(head, countable) && (n.topic == "" || n.loose || s.at(head).topic == s.at(head).text) {
		n = naming{topic: s.at(head).topic, label: things, loose: things == "cases"} // which may be a court's
	}
	if n.topic == "on board" && (s.is(i-1, conjunction) || s.is(end, conjunction)) {
		return naming{} // "ten tourists and two crew": neither is the whole
	}
	if s.says(head, "votes") {
		n = s.nameVotes(i, end)
	}
	n.unit = unitName
	return tidied(n, things)
}

// tidied gives the usual label to the counts that have one.
func tidied(n naming, things string) naming {
	switch {
	case n.topic == "cut" && (n.unit == People || jobs[n.unit]):
		planned := strings.HasPrefix(n.label, things+" to be ")
		if n.label, n.unit = "jobs cut", "jobs"; planned {
			n.label = "jobs to be cut"
		}
	case n.topic == "flooded" && n.unit == People:
		return naming{} // "fans flooded the streets"
	case n.topic == "who survived":
		n.label = "survivors"
	case n.topic == "in favour":
		n.topic, n.label, n.unit = "vote", "votes in favour", Votes
	case n.topic == "on board":
		n.label = n.unit + " on board"
	}
	return n
}

func (s *sentence) nameVotes(i, end int) naming {
	switch {
	case s.says(i-2, "majority") || s.says(i-1, "majority"):
		return naming{topic: "majority", label: "majority in the vote"}
	case s.says(end, "against"):
		return naming{topic: "against", label: "votes against"}
	case s.says(end, "in") && strings.HasPrefix(s.lower(end+1), "favo"):
		return naming{topic: "in favour"}
	case s.says(i-1, "won", "received", "secured", "polled", "got"):
		return naming{topic: "won", label: "votes won"}
	}
	return naming{}
}

// nameNumberOf reads "the number of homes destroyed rose to 40".
func (s *sentence) nameNumberOf(i int) naming {
	noun := s.previous(i-2, 18, tally, stop)
	if noun < 0 || !s.is(i-1, link) || !s.says(noun+1, "of") {
		return naming{}
	}
	end := s.nounRun(noun + 2)
	if end == noun+2 || end > i || !s.endsNoun(end-1) {
		return naming{}
	}
	n := naming{unit: s.lower(end - 1)}
	things := n.unit
	if s.is(end-1, person) {
		n.unit = People
	}
	if verb := s.next(end, i-end-2, outcome|state, 0); verb >= 0 {
		n.topic, n.label = s.at(verb).topic, things+" "+s.at(verb).topic
	} else if s.is(end-1, countable) {
		n.topic, n.label = s.at(end-1).topic, things
	}
	return tidied(n, things)
}

// outcomeOf finds what happened to the things that figure i counts, whose noun phrase ends at end.
func (s *sentence) outcomeOf(i, end int, things string) naming {
	named := func(verb int, topic string, loose bool) naming {
		n := naming{topic: topic, label: things + " " + topic, loose: loose, last: verb}
		if s.is(verb, state) && !s.has(verb, pastForm) {
			return n
		}
		if s.previous(verb-1, 3, plan, figure|comma) >= 0 || s.says(verb-1, "to") && s.is(verb-2, plan|be) || s.index == Headline && s.says(verb-1, "to") {
			n.label = things + " to be " + topic
		} else if s.says(verb-1, "to") && (!Sole(topic) || topic == "rescued") && topic != "cut" {
			return naming{} // "urged customs to release 400 containers"
		}
		return n
	}
	after := end
	if s.says(after, "in", "across", "at", "from", "of") { // "300 homes in the valley were destroyed"
		if verb := s.next(after+1, 6, be|have, comma|clauseBreak|relative|figure|conjunction); verb >= 0 && !s.is(i-1, preposition) {
			after = verb
		}
	}
	passive := false
	for s.is(after, be|have|adverb|plan|doubt) || s.says(after, "left", "made", "rendered") {
		passive = passive || s.is(after, be)
		after++
	}
	intransitive := !s.takesObject(after)
	if s.is(after, state) || s.is(after, outcome) && (passive || intransitive) && (s.has(after, pastForm) || passive || s.is(after, verb) || s.at(after).text == s.at(after).topic) && !s.has(after, gerund) {
		return named(after, s.at(after).topic, false)
	}
	before := s.previous(i-1, 6, outcome, comma|clauseBreak|figure|conjunction|be)
	direct := before == i-1 || before == i-2 && (s.is(i-1, other) || s.says(i-1, "through", "across") || s.says(i-1, "of") && Sole(s.at(before).topic))
	if before >= 0 && (direct || s.at(before).topic == "affected" && s.says(i-1, "of", "on", "for")) && !s.is(before-1, indefinite|determiner) && !s.is(before, mishap&^outcome) {
		return named(before, s.at(before).topic, false)
	}
	if s.says(i-1, "carrying", "carried") && s.classes&vehicle != 0 && s.is(end-1, person) && s.next(end, 2, figure, 0) < 0 {
		return naming{topic: "on board"}
	}
	// A verb that no table lists makes a loose label: "18 judges were appointed", "appointed 18 judges".
	if !passive {
		after = i - 1
	}
	if s.has(after, pastForm) && !s.is(after, speech|harm|aside|rise|fall|link|earlier) && !s.is(after-1, indefinite|determiner) && !emptyVerbs[s.lower(after)] {
		return named(after, s.lower(after), true)
	}
	return naming{}
}

// concernsFire reports whether a figure is given as a fire's own: "the blaze grew to 4,500 acres", "the 300-acre fire".
func (s *sentence) concernsFire(i int) bool {
	subject := s.previous(i-1, 14, mishap, clauseBreak|figure)
	return s.at(s.nounRun(i+1)-1).scene == "fire" || s.at(subject).scene == "fire" && s.is(i-1, link) && !s.says(i-1, "of")
}

// nameUnnamed reads a count that has no noun after it: "6,000 were left homeless", "12 others survived".
func (s *sentence) nameUnnamed(i, next int) naming {
	if s.says(s.skip(next, be|have|adverb), "left") {
		next = s.skip(next, be|have|adverb) + 1
	}
	if at := s.skip(next, be|have|adverb); s.is(at, state) && ofPeople[s.at(at).topic] {
		return tidied(naming{topic: s.at(at).topic, label: People + " " + s.at(at).topic, unit: People, last: at}, People)
	}
	return s.nameNumberOf(i)
}
