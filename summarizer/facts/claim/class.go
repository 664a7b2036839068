package claim

// class is a set of the things that a word can be or do. The tables show each by example.
type class uint64

const (
	indefinite class = 1 << iota
	determiner
	pronoun
	be
	have
	adverb
	preposition
	conjunction
	subordinator
	relative
	comma
	stop // a semicolon, colon or dash
	aside
	negation
	speech
	verb // a past form that does not end in -ed
	causative

	numeral
	scale
	vague
	hedge
	currency
	unit
	duration
	month
	weekday
	year   // found by shape
	figure // a whole quantity, hedge and currency included

	doubt
	plan
	earlier
	past
	other
	superlative
	rise
	fall
	revise
	link

	person
	thing
	harmVerb
	harmState
	harmNoun
	tally
	suffer

	outcome
	state
	countable
	amount
	amountVerb
	purchase
	ballot

	mishap
	attack
	vehicle
	travel
	bound
	because
	causeKind
	claimed
	blame
	denial
	likely

	function = indefinite | determiner | pronoun | be | have | preposition | conjunction | subordinator | relative |
		comma | stop | aside | negation | doubt | plan
	harm = harmVerb | harmState | harmNoun
)

// clauseBreak ends the reach of a hedge, a modal or a turn.
const clauseBreak = stop | subordinator
