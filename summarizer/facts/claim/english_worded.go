package claim

var wordedTable = []row{
	{class: mishap, forms: verbs, words: `crash collide derail capsize sink sank sunk overturn collapse explode plunge
		disappear vanish ditch run_aground ran_aground emergency_landing`},
	{class: mishap, forms: nouns, words: `accident collision derailment explosion blast outage blackout spill leak stampede
		crush shipwreck wreck disaster outbreak`},
	{class: mishap, meaning: "fire", forms: nouns, words: `fire blaze wildfire bushfire inferno`},
	{class: mishap, meaning: "nature", forms: nouns, words: `landslide mudslide avalanche flood flooding earthquake quake
		tsunami cyclone hurricane typhoon tornado storm eruption`},
	{class: attack, forms: nouns, words: `attack bombing bomb blast explosion shooting stabbing ambush massacre assassination
		airstrike air_strike missile_strike drone_strike shelling cyberattack hack sabotage gunman`},
	{class: vehicle, meaning: "air", forms: nouns, words: `plane airplane aeroplane aircraft airliner jet jetliner flight helicopter`},
	{class: vehicle, meaning: "sea", forms: nouns, words: `ship boat ferry vessel tanker yacht`},
	{class: vehicle, meaning: "rail", forms: nouns, words: `train tram`},
	{class: vehicle, meaning: "road", forms: nouns, words: `bus coach`},

	// "From" after a travel word gives the origin, and "to" the destination.
	{class: travel, forms: verbs, words: `fly flew flown travel sail head depart return take_off took_off taken_off set_off
		set_sail set_out`},
	{class: travel, words: `en_route on_its_way on_the_way on_their_way flight voyage`},
	{class: bound, words: `bound_for headed_for heading_for destined_for`},

	{class: because, words: `caused_by sparked_by triggered_by started_by ignited_by blamed_on attributed_to the_result_of
		due_to resulted_from`},
	{class: likely, words: `probably probable likely possibly possible apparently apparent suspected suspect suspects believed
		believe appears appeared thought may might could`},

	// Causes that share a meaning do not disagree.
	{class: causeKind, meaning: "accident", words: `accident accidental`},
	{class: causeKind, meaning: "intent", words: `terrorism terror terrorist terrorist_attack terror_attack sabotage arson
		deliberate deliberately intentional foul_play bomb cyberattack cyber_attack suicide`},
	{class: causeKind, meaning: "weather", words: `weather storm storms wind winds rain rains rainfall fog ice snow turbulence
		monsoon downpour`},
	{class: causeKind, meaning: "lightning", words: `lightning`},
	{class: causeKind, meaning: "earthquake", words: `earthquake quake tremor temblor`},
	{class: causeKind, meaning: "electricity", words: `electrical short_circuit wiring power_line power_lines`},
	{class: causeKind, meaning: "gas", words: `gas`},
	{class: causeKind, meaning: "machinery", words: `mechanical technical engine brake brakes malfunction equipment software`},
	{class: causeKind, meaning: "error", words: `human_error pilot_error driver_error negligence speeding speed fatigue`},

	{class: claimed, words: `claimed_responsibility claims_responsibility claim_responsibility claiming_responsibility
		took_responsibility claim_of_responsibility claims_of_responsibility claimed_the_attack`},
	{class: blame, forms: verbs, words: `blame`},
	{class: denial, forms: verbs, words: `deny_responsibility deny_involvement deny_any_involvement deny_any_role
		deny_being_behind`},
	{class: denial, meaning: "cause", forms: verbs, words: `rule_out no_sign_of no_evidence_of no_indication_of`},
}

// framing words are in a worded value without being what it names.
var framing = setOf(`probably|possibly|claimed|blamed|denies|ruled|sign|airport|international|port|station|city|island|group`)

// questionWords ask for a measure that reports state in other words.
var questionWords = map[string]string{
	"casualties": Killed, "victims": Killed, "why": Cause, "cause": Cause, "caused": Cause, "origin": Origin, "from": Origin,
	"destination": Destination, "heading": Destination, "headed": Destination, "bound": Destination, "going": Destination,
	"responsible": Responsibility, "responsibility": Responsibility, "behind": Responsibility, "blamed": Responsibility,
}

// severalEvents are the plurals that, unlike "floods" or "fires", seldom name one disaster.
var severalEvents = setOf(`storms|typhoons|hurricanes|cyclones|accidents`)

// uncaused are the events whose cause is no news.
var uncaused = setOf(`earthquake|quake|storm|cyclone|hurricane|typhoon|tornado|eruption|disaster`)
