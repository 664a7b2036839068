package claim

// measureTable holds the words by which news names what a figure measures. A meaning is the
// word that readers see, and words that share one measure the same thing.
var measureTable = []row{
	// What was done to the things counted: "burned 1,200 acres", "300 flights were cancelled".
	{class: outcome, forms: verbs, words: `burn=burned burnt=burned scorch=burned char=burned blacken=burned consume=burned
		destroy=destroyed raze=destroyed flatten=destroyed gut=destroyed damage=damaged flood=flooded inundate=flooded
		submerge=flooded affect=affected expose=affected impact=affected compromise=affected displace=displaced
		rescue=rescued save=rescued trap=trapped strand=stranded infect=infected sicken=sickened abduct=abducted
		kidnap=abducted release=released free=released deport=deported charge=charged indict=charged convict=convicted
		spill=spilled spilt=spilled leak=spilled gush=spilled steal=stolen stole=stolen stolen=stolen seize=seized
		confiscate=seized recall=recalled withdrawal_of=recalled cancel=cancelled delay=delayed ground=grounded
		close=closed shut=closed shutter=closed cut=cut axe=cut slash=cut eliminate=cut shed=cut lay_off=cut laid_off=cut
		create=created hire=hired deploy=deployed mobilize=deployed mobilise=deployed call_up=called_up sell=sold sold=sold
		deliver=delivered cull=culled intercept=shot_down shot_down=shot_down launch=launched fire=fired
		vaccinate=vaccinated derail=derailed suspend=suspended contain=contained evacuate=evacuated`},
	{class: state, words: `homeless on_board aboard=on_board onboard=on_board without_power without_electricity=without_power
		lost_power=without_power without_water survived=who_survived alive=who_survived in_shelters on_strike
		walked_out=on_strike attended=attending marched=attending gathered=attending rallied=attending
		took_part=attending turned_out=attending fell_ill=sickened contained complete completed=complete
		voted_in_favour=in_favour voted_in_favor=in_favour`},
	{class: countable, words: `survivors=who_survived cases infections=cases layoffs=cut redundancies=cut job_cuts=cut
		job_losses=cut signatures seats aftershocks`},

	// Names of amounts: "a $5 million fine", "inflation fell to 3%", "winds of 90 mph".
	{class: amount, forms: nouns, words: `damage loss cost price bid offer=bid takeover=bid deal acquisition=deal merger=deal
		purchase=deal contract fine penalty=fine settlement compensation payout award verdict bail bond ransom reward
		fraud swindle=fraud scam=fraud ponzi_scheme=fraud pyramid_scheme=fraud theft bribe jackpot prize
		loan grant aid donation funding financing=funding investment bailout package budget deficit surplus debt subsidy
		revenue profit profit_after_tax profit_before_tax earning=earnings income dividend buyback valuation charge
		writedown write_down=writedown saving=savings salary wage pension bonus fee fare tax tariff duty=tariff
		tariff_rate=tariff levy stake premium discount inflation inflation_rate=inflation unemployment
		unemployment_rate=unemployment jobless_rate=unemployment growth growth_rate=growth turnout rate yield
		approval_rating containment=contained export=exports import=imports remittance=remittances reserve=reserves
		wind=wind_speed wind_speed gust=gusts rainfall rain=rainfall snowfall snow=snowfall depth temperature`},
	{class: amount, words: `gdp=GDP economy=GDP sales shares stock=shares damages pay_rise pay_raise=pay_rise pay_increase=pay_rise
		prison=prison_sentence jail=prison_sentence sentence=prison_sentence imprisonment=prison_sentence`},
	{class: amountVerb, forms: verbs, words: `fine=fine cost=cost lose=loss lost=loss pay=payment paid=payment
		raise=amount_raised invest=investment borrow=loan lend=loan steal=amount_stolen stole=amount_stolen
		stolen=amount_stolen embezzle=amount_stolen award=award donate=donation pledge=amount_pledged
		allocate=amount_allocated offer=bid bid=bid gross=takings sentence=prison_sentence jail=prison_sentence`},
	{class: ballot, forms: verbs, words: `vote pass approve adopt reject defeat decision`},
	{class: purchase, forms: verbs, words: `buy bought acquire sell sold`},
}

// amountUnits lists the units of the amounts that are not only sums of money, for which "$" stands.
var amountUnits = map[string][]string{
	"inflation": {"%"}, "unemployment": {"%"}, "growth": {"%"}, "turnout": {"%"}, "rate": {"%"}, "yield": {"%"},
	"approval rating": {"%"}, "contained": {"%"}, "premium": {"%"}, "stake": {"%", "$"}, "tax": {"%", "$"}, "tariff": {"%"},
	"levy": {"%", "$"}, "discount": {"%", "$"}, "pay rise": {"%", "$"}, "fee": {"%", "$"},
	"wind speed": {"mph", "km/h"}, "gusts": {"mph", "km/h"}, "rainfall": {"mm", "cm", "inches"},
	"snowfall": {"cm", "inches", "feet"}, "depth": {"km", "miles"}, "temperature": {"degrees"}, "prison sentence": {},
}

// blankTopics mean little to a reader until other words say what they are of: "Cost of the bridge".
var blankTopics = setOf(`rate|growth|bond|charge|tax|price|cost|payment|income|fee|package|discount|yield|budget|award|
	levy|seats|amount allocated|valuation|value|earnings|savings|reserves`)

// generalTopics are clear enough only when the figure is the story's subject.
var generalTopics = setOf(`funding|aid|loan|bid|investment|grant|donation|loss|amount raised|amount pledged|value of the deal`)

// periodicTopics are measured afresh each day, month or quarter, so that a new figure corrects no earlier one.
var periodicTopics = setOf(`revenue|profit|profit after tax|profit before tax|earnings|income|dividend|exports|imports|
	remittances|reserves|growth|inflation|unemployment|rate|yield|sales|shares|price|deficit|surplus|debt|bond|
	temperature|rainfall|snowfall|tax|value|seized|vote|against|GDP`)

// runningTopics are totals that grow as an event goes on, so that a later and larger figure replaces an earlier one.
var runningTopics = setOf(`burned|destroyed|damaged|flooded|affected|displaced|rescued|infected|sickened|spilled|recalled|
	cancelled|contained|evacuated|homeless|without power|cases|signatures|damage|jackpot|culled`)

// soleTopics have one value in a story, so that two figures for them disagree.
var soleTopics = setOf(`magnitude|on board|who survived|attending|abducted|turnout|wind speed`)

// emptyVerbs say nothing about their object that would name a figure.
var emptyVerbs = setOf(`included|involved|added|reached|used|needed|showed|received|called|named|numbered|totaled|totalled|
	followed|faced|asked|based|located|considered|expected|estimated|reported|aged|cited|listed|covered|marked|compared|
	attracted|featured|comprised|contained|required|recorded|posted|celebrated|achieved|issued|provided|offered|served|hosted|carried`)

// emptyModifiers add nothing to the name of an amount.
var emptyModifiers = setOf(`total|overall|final|latest|current|huge|massive|giant|big|large|small|whopping|hefty|steep|
	record|major|new|revised|reduced|cumulative|estimated|alleged|additional|impressive|robust|strong|significant|substantial|
	critical|crucial|vital|landmark|historic|mere|sweeping|punitive|punishing|official|financial|same|own|first|second|third|last|next|full|possible|so|called|higher|lower|best|richest|largest|biggest`)

// jobs are the nouns that count the same thing when they are cut.
var jobs = setOf(`jobs|positions|posts|roles|layoffs|redundancies|job cuts|job losses`)

// ofPeople are the states that only people are in, so that a count of them needs no noun.
var ofPeople = setOf(`homeless|on board|who survived|without power|in shelters|attending`)

// amountLabels are for the topics that are not their own label.
var amountLabels = map[string]string{"contained": "containment", "deal": "value of the deal", "fraud": "size of the fraud"}
