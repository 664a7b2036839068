package summarizer

import (
	"strings"
	"sync"

	"essence/internal/text"
)

// A cue is a class of English words that the reading rules look for. Words match by stem.
type cue uint32

const (
	negation cue = 1 << iota
	hedge
	saying
	personalPronoun
	otherPronoun
	speakerPronoun
	demonstrative
	person
	honorific
	weekday
	month
	period
	anaphor
	sequel
	preposition
	pending
	passing
	advice
	furniture
	definite
	numeral
	relative
	circumstance
	timing
	institution
)

var cueWords = map[cue]string{
	negation: `no not never neither nor none nobody nothing without cannot can't couldn't didn't doesn't don't hadn't
		hasn't haven't isn't shouldn't wasn't weren't won't wouldn't aren't deny refuse false`,
	hedge: `allegedly alleged reportedly apparently purportedly supposedly possibly probably perhaps likely unlikely may
		might could suspected believed unconfirmed unverified if unless although though but however except disputed`,
	saying:          `said say says told tell according reported claimed stated announced added wrote noted argued warned confirmed cited`,
	personalPronoun: `he she him his her he's she's he'd she'd he'll she'll`,
	otherPronoun:    `it its it's they them their they're they've they'd they'll`,
	speakerPronoun:  `i i'm i've i'd i'll me my we we're we've we'll our you your you're you'll you've`,
	demonstrative:   `this these those such`,
	person: `man woman boy girl child teenager mother father son daughter wife husband president minister judge official
		officer leader chief spokesman spokeswoman spokesperson suspect victim driver pilot governor senator mayor lawyer
		doctor student gunman king queen pope chairman director secretary witness owner`,
	honorific: `mr mrs ms dr`,
	weekday:   `monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight`,
	month:     `january february march april june july august september october november december jan feb aug sept oct nov dec`,
	period:    `day hour minute moment soon long ago week weekend month year morning afternoon evening night summer winter spring autumn fall season century decade`,
	// After "the", these sum up an earlier sentence.
	anaphor: `move decision announcement comment remark statement development incident step change action measure issue
		matter idea news latter former pair duo two three four rest same other figure finding result revelation reversal
		shift episode situation problem question answer reason goal aim effort initiative discussion event request
		occasion ceremony gathering meeting suspect victim deceased injured warning response letter post message claim allegation accusation proposal`,
	// At the start of a sentence, these continue an earlier one.
	sequel: `instead then later afterward afterwards subsequently thereafter others another both neither nor so thus hence
		therefore accordingly consequently otherwise similarly likewise that that's here there's or because which asked
		among each either again rather plus second third finally next elsewhere besides yes now`,
	preposition: `in at on to from of with for by near across between against into over about under`,
	pending:     `will expected scheduled due await tomorrow tonight`,
	advice:      `should must ought`,
	passing:     `currently pending remains still yet underway summoned`,
	furniture: `subscribe subscriber subscription newsletter click advertisement copyright cookies getty pictured photo
		photograph caption podcast browser javascript login republished unsubscribe`,
	relative:     `which who whose where`,
	circumstance: `after amid while despite`,
	// With these, when a thing happened is the sentence's point.
	timing: `came come happened occurred began begin start end first last`,
	// After "the", these need no introduction.
	institution: `government police administration authorities military army country nation world public economy weather`,
	definite:    `the`,
	numeral:     `two three four five six seven eight nine ten eleven twelve`,
}

var englishCues = sync.OnceValue(func() map[text.Term]cue {
	table := map[text.Term]cue{}
	for c, words := range cueWords {
		for word := range strings.FieldsSeq(words) {
			table[text.TermOf(word, "en")] |= c
		}
	}
	return table
})

// connectives tie a sentence to the one before, and can be cut from its start without changing what it claims.
var connectives = []string{
	"But ", "And ", "Yet ", "However, ", "Meanwhile, ", "Meanwhile ", "Still, ", "Also, ", "Moreover, ", "Furthermore, ",
	"Further, ", "Additionally, ", "In addition, ", "Indeed, ", "In fact, ", "Separately, ", "Nevertheless, ", "Nonetheless, ",
	"Notably, ", "Update: ", "Why it matters: ", "The big picture: ", "Driving the news: ", "Accordingly, ", "Concurrently, ", "Commenting further, ", "In the meantime, ", "At the same time, ",
}

// sequelPhrases open a sentence that continues an earlier one.
var sequelPhrases = []string{
	"As a result,", "For example", "For instance", "In response,", "In turn", "In return", "In contrast", "By contrast",
	"On the other hand", "At the time", "At that", "Since then", "Until then", "By then", "Even so", "In other words",
	"In all,", "After that", "Before that", "Despite that", "To that", "In that", "If so", "If not", "Also ", "In one", "In another",
}

// furniturePhrases mark what a page says about itself.
var furniturePhrases = []string{
	"://", "www.", ".com/", "@", "©", "|", "►", "▶", "rights reserved", "Read more", "Read More", "READ ", "Read also",
	"Also read", "Also Read", "ALSO ", "RELATED", "BREAKING", "Related:", "WATCH", "Watch:", "Sign up", "sign up for", "Follow us",
	"developing story", "This story", "This article", "this article", "this report.", "contributed reporting", "file photo", "FILE ", "Image:",
	"Credit:", "Reporting by", "Editing by", ", left,", ", right,", ", center,", ", centre,", "(L)", "(R)", "(left)",
	"(right)", "From left", "more information", "Further information", "more details", "from left", "plus GST", "Cancel any", "cancel any", "unlimited access", "our journalism",
	"for comment", "to comment", "email address",
}

// pastPhrases set a sentence before the news. They are in lower case, like presentPhrases.
var pastPhrases = []string{
	"last year", "last month", "last summer", "last winter", "last season", "years ago", "months ago", "earlier this ",
	"previous edition", "previously", "back in ", "in a separate", "in another", "unrelated",
}

// stancePhrases are a writer's own comment.
var stancePhrases = []string{
	"apparently", "clearly", "obviously", "of course", "sadly", "unfortunately", "ironically", "predictably", "unsurprisingly",
	"frankly", "indeed", "no doubt", "undoubtedly", "it seems", "seems to", "so-called", "in truth",
}

// presentPhrases tell how things stand at the time of writing.
var presentPhrases = []string{" now ", " so far", " would ", "continu"}

// finiteVerbs are the common ones that do not end in -ed.
var finiteVerbs = setOf(strings.Fields(`is are was were has have had will would can could said says told became began broke
	brought came died drew fell fled found gave got grew held hit kept left led lost made met paid put ran rose sent set shot
	sought spoke stood struck took threw went won wrote`), func(verb string) string { return verb })

// reportingVerbs are how a reporter attributes. An essayist's "argues" and "wrote" are not among them.
var reportingVerbs = setOf(strings.Fields(`said says told stated added announced confirmed according According`), func(verb string) string { return verb })

// A succession is a state that a later event ends.
type succession struct{ state, ending string }

var successions = []succession{
	{state: "remanded remand custody detained jailed awaiting", ending: "bail freed acquitted"},
	{state: "missing search trapped", ending: "found rescued recovered accounted"},
	{state: "hospitalized hospitalised admitted icu critical", ending: "discharged died"},
	{state: "summoned", ending: "arrested"},
	{state: "manhunt fugitive fled", ending: "arrested captured surrendered"},
	{state: "closed suspended halted", ending: "reopened resumed"},
}
