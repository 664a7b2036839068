package claim

var casualtyTable = []row{
	// A verb's victims are its object, or its subject when it is passive.
	{class: harmVerb, meaning: Killed, forms: verbs, words: `kill murder assassinate massacre slay slain execute behead
		lynch decapitate electrocute gun_down mow_down strangle slit_the_throat_of hack_to_death stab_to_death beat_to_death beaten_to_death burn_to_death
		burnt_to_death crush_to_death shot_to_death bludgeon_to_death stone_to_death axe_to_death club_to_death done_to_death
		trample_to_death torture_to_death burn_alive burnt_alive shot_dead shoot_dead fatally_shot fatally_shoot fatally_stab
		fatally_injure fatally_wound fatally_struck mortally_wound claim_the_lives_of claim_the_life_of took_the_lives_of`},
	{class: harmVerb, meaning: Injured, forms: verbs, words: `injure wound hurt maim hit_by_bullets hit_by_gunfire struck_by_gunfire`},
	{class: harmVerb, meaning: Arrested, forms: verbs, words: `arrest detain apprehend nab take_into_custody
		taken_into_custody took_into_custody`},
	{class: harmVerb, meaning: Evacuated, forms: verbs, words: `evacuate`},
	{class: harmVerb, meaning: implied + Injured, forms: verbs, words: `hospitalize hospitalise beaten_up beat_up thrash
		assault beaten shot_at`},

	// A state's victims are its subject.
	{class: harmState, meaning: Killed, words: `dead die dies died perish perished drown drowns drowned succumbs succumbed
		lost_their_lives lose_their_lives lost_his_life lost_her_life`},
	{class: harmState, meaning: Missing, words: `missing unaccounted`},
	{class: harmState, meaning: Arrested, words: `in_custody in_police_custody under_arrest`},
	{class: harmState, meaning: Evacuated, words: `to_evacuate to_flee_their_homes to_leave_their_homes from_their_homes
		fled_their_homes under_evacuation_orders under_evacuation_order under_mandatory_evacuation`},

	// A noun is counted itself ("six deaths") or takes "of" ("the deaths of six people").
	{class: harmNoun, meaning: Killed, forms: nouns, words: `death fatality killing murder lives_lost`},
	{class: harmNoun, meaning: implied + Killed, forms: nouns, words: `body dead_body corpse`},
	{class: harmNoun, meaning: Injured, forms: nouns, words: `injury`},
	{class: harmNoun, meaning: Arrested, forms: nouns, words: `arrest`},
	{class: harmNoun, meaning: Evacuated, forms: nouns, words: `evacuee evacuation`},

	{class: tally, meaning: Killed, words: `death_toll toll death_count body_count fatality_count death_tally`},
	{class: tally, meaning: Injured, words: `injury_toll injury_count`},
	{class: tally, meaning: unnamed, words: `number total tally count figure list`},

	// Words that rules look for by themselves.
	{words: `as_many accounted_for word report information details confirmation immediate immediately clear casualties lives hospitals
		himself cause`},

	{class: suffer, forms: verbs, words: `suffer sustain receive treat escape_with`},
	{class: suffer, words: `taken rushed transported sent admitted airlifted flown shifted brought`},

	{class: person, words: `people persons others men women children personnel staff crew police troops cadre kin youth
		clergy militia duo couple dead injured wounded`},
	{class: person, forms: nouns, words: `person man woman child boy girl baby infant toddler kid teen teenager youth adult
		minor individual victim civilian resident villager citizen national local foreigner tourist visitor pilgrim
		passenger pilot driver motorist cyclist pedestrian rider commuter occupant sailor fisherman crewman member
		worker employee labourer laborer miner farmer engineer contractor trader businessman owner manager guard
		student pupil teacher schoolgirl schoolboy doctor nurse medic paramedic patient journalist reporter lawyer judge
		firefighter fireman rescuer volunteer officer policeman policewoman constable deputy trooper soldier marine
		commando jawan inspector sergeant captain commander chief head leader official minister lawmaker politician
		militant rebel insurgent fighter gunman attacker bomber shooter suspect terrorist extremist guerrilla cadre
		protester protestor demonstrator activist supporter fan spectator bystander worshipper priest monk
		migrant immigrant refugee hostage prisoner inmate bodyguard aide associate colleague accomplice friend guest
		wife husband mother father son daughter brother sister parent relative nephew niece uncle aunt cousin
		customer consumer user client patron shopper investor voter hiker climber skier swimmer diver camper
		american briton brit canadian australian indian palestinian israeli ukrainian russian tribal survivor
		crewmember`},

	// Things are killed, hurt, missing and evacuated too, and are no casualties.
	{class: thing, words: `cattle livestock sheep fish deer poultry wildlife aircraft data money cash power hope`},
	{class: thing, forms: nouns, words: `animal bird cow pig hog dog cat horse goat chicken elephant whale dolphin bear lion tiger
		pet tree plant crop cell bill deal plan proposal measure amendment project program programme law policy idea story
		job business company industry economy market sale profit chance effort campaign reputation case investigation
		home house household family building village town city community school hospital hotel area property apartment
		vehicle car truck bus boat ship plane jet helicopter train drone weapon rifle gun bomb round document file page
		email ballot vote point game goal incident attack crash accident storm fire flood report state country county
		district bridge dam factory airport port stadium railway scheme fund floor storey way side thing part leg arm hand finger shoulder`},
}

const (
	// implied marks a meaning that only suggests its measure: people in hospital are presumably injured.
	implied = "~"
	// unnamed is the meaning of a tally that needs other words to say what it counts.
	unnamed = "?"
)

// notYetKnown are the words that, after a negation, say that a count is unknown rather than zero.
var notYetKnown = setOf(`word|report|reports|information|details|confirmation|immediate|immediately|clear|known`)

// personEndings mark the nouns for people that no table lists.
var personEndings = []string{"er", "or", "ist", "ant", "ent", "man", "ian", "ite", "ee"}

// cueWords let a sentence without a digit be read, in the settings given.
var cueWords = map[Setting]string{
	anySetting: `million billion hundred thousand dozen percent cent kill dead died death toll injure injury wound hurt
		missing unaccounted accounted arrest detain custody evacuate casualties fatalities bodies drown survive acre hectare`,
	Mishap | Attack: `cause spark trigger blame rule accident accidental deliberate arson terrorism sabotage responsibility
		responsible hospital hospitalized hospitalised survive survivor rescue succumb`,
	Voyage: `took taken depart route bound heading headed flying travelling traveling sailing way left`,
}
