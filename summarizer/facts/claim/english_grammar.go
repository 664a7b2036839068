package claim

var grammarTable = []row{
	{class: indefinite, words: `a an`},
	{class: determiner, words: `the his her their its our my your this these those all both each every any such`},
	{class: pronoun, words: `he she it they we i you him them us there someone`},
	{class: be, words: `is are was were be been being get gets got remain remains remained went`},
	{class: have, words: `has have had having`},
	{class: adverb, words: `also now still later already then just since yet again even together meanwhile however today
		yesterday overnight seriously critically gravely sexually so_far as_well on_the_spot in_all alone thus_far to_date
		confirmed reported believed presumed feared declared pronounced found known thought listed_as reported_as
		said_to believed_to thought_to known_to reported_to confirmed_to feared_to alleged_to estimated_to
		suspected_to suspected_of`},
	{class: preposition, words: `of in on at to from by for with without into onto over under near across along around
		through throughout during between among amid against about off out outside inside within behind beside towards
		toward per than like via despite following up down upon beyond above below due_to out_of
		to_death`},
	{class: conjunction, words: `and or plus & as_well_as along_with together_with besides`},
	{class: subordinator, words: `when after as while whilst before but because although though where whereas if unless
		until since that so whether why how what once`},
	{class: relative, words: `who which that whose whom`},
	{class: comma, words: `,`},
	{class: stop, words: `; : — – | •`},
	{class: aside, words: `including included includes include among_them among_whom identified identified_as known_as named aged
		namely such_as mostly most_of_them many_of_them all_of_them`},
	{class: negation, words: `no not never none nobody no_one neither nor didn't wasn't weren't hasn't haven't isn't aren't`},
	{class: speech, words: `said says say saying told tells added adding announced announces stated claimed claims
		confirmed confirms reported reports estimated estimates according_to showed shows indicated noted`},
	{class: verb, words: `fell hit struck broke went came took began ran swept tore sank blew caught lost left made threw
		drove flew shook slid burst set fled held met rose grew spread became saw brought gave led put won beat shot`},
	{class: causative, words: `leave leaves left leaving forced forces forcing force ordered orders ordering urged asked
		prompted prompting told`},
}

var quantityTable = []row{
	{class: numeral, words: `one=1 two=2 three=3 four=4 five=5 six=6 seven=7 eight=8 nine=9 ten=10 eleven=11 twelve=12
		thirteen=13 fourteen=14 fifteen=15 sixteen=16 seventeen=17 eighteen=18 nineteen=19 twenty=20 thirty=30 forty=40
		fifty=50 sixty=60 seventy=70 eighty=80 ninety=90 a_dozen=12 half_a_dozen=6 half_dozen=6 a_hundred=100
		a_thousand=1e3 a_million=1e6 a_billion=1e9 a_trillion=1e12 half_a_million=5e5 half_a_billion=5e8
		a_quarter_of_a_million=25e4`},
	{class: scale, words: `dozen=12 hundred=100 thousand=1e3 k=1e3 lakh=1e5 lakhs=1e5 million=1e6 m=1e6 mn=1e6 mln=1e6
		crore=1e7 crores=1e7 cr=1e7 billion=1e9 b=1e9 bn=1e9 bln=1e9 trillion=1e12 tn=1e12 trn=1e12`},
	{class: vague, words: `several dozens scores hundreds thousands millions many multiple numerous a_few a_number_of
		several_dozen several_hundred several_thousand tens_of_thousands hundreds_of_thousands`},

	{class: hedge, meaning: "at_least", words: `at_least atleast more_than over upwards_of upward_of in_excess_of
		no_fewer_than no_less_than a_minimum_of just_over well_over above`},
	{class: hedge, meaning: "at_most", words: `up_to at_most as_much_as as_high_as fewer_than less_than under no_more_than
		a_maximum_of below`},
	{class: hedge, meaning: "about", words: `about around some nearly almost roughly approximately an_estimated close_to
		just_under near`},
	{class: hedge, meaning: "exact", words: `as_many_as a_total_of only exactly a_combined a_record`},

	{class: currency, words: `$=USD us$=USD usd=USD dollar=USD dollars=USD us_dollars=USD u.s_dollars=USD
		€=EUR eur=EUR euro=EUR euros=EUR £=GBP gbp=GBP pounds_sterling=GBP ¥=JPY jpy=JPY yen=JPY
		a$=AUD au$=AUD aud=AUD australian_dollars=AUD c$=CAD ca$=CAD cad=CAD canadian_dollars=CAD nz$=NZD hk$=HKD s$=SGD r$=BRL
		yuan=CNY cny=CNY rmb=CNY ₹=rupees rs=rupees inr=rupees lkr=rupees pkr=rupees rupee=rupees rupees=rupees
		chf=CHF swiss_francs=CHF francs=francs ₩=won won=won ₦=naira naira=naira rand=rand pesos=pesos roubles=roubles
		rubles=roubles ringgit=ringgit rm=ringgit baht=baht rupiah=rupiah taka=taka tk=taka lira=lira shillings=shillings
		kroner=kroner kronor=kronor dirhams=dirhams riyals=riyals shekels=shekels reais=BRL zlotys=zlotys`},
	{class: unit, words: `%=% percent=% per_cent=% pct=% pc=% percentage_points=points percentage_point=points
		basis_points=basis_points km=km kms=km kg=kg kgs=kg mph=mph miles_per_hour=mph miles_an_hour=mph kph=km/h kmph=km/h
		km_h=km/h kilometres_per_hour=km/h kilometers_per_hour=km/h sq_km=km² square_km=km² square_kilometres=km²
		square_kilometers=km² square_miles=square_miles square_metres=m² square_meters=m² square_feet=square_feet
		mm=mm cm=cm ft=feet feet=feet foot=feet mw=MW gw=GW degrees=degrees ha=hectares lbs=pounds`},
	{class: unit, forms: nouns, words: `acre=acres hectare=hectares ton=tons tonne=tons metric_ton=tons barrel=barrels
		gallon=gallons litre=litres liter=litres kilogram=kg kilo=kg gram=grams mile=miles kilometre=km kilometer=km
		metre=metres meter=metres millimetre=mm millimeter=mm centimetre=cm centimeter=cm inch=inches
		megawatt=MW gigawatt=GW pound=pounds`},
	{class: duration, forms: nouns, words: `second=seconds minute=minutes hour=hours day=days night=nights week=weeks
		month=months year=years decade=decades century=centuries time=times a.m p.m am pm gmt o'clock`},
	{class: month, words: `january=1 jan=1 february=2 feb=2 march=3 april=4 apr=4 may=5 june=6 july=7 august=8 aug=8
		september=9 sep=9 sept=9 october=10 oct=10 november=11 nov=11 december=12 dec=12`},
	{class: weekday, words: `monday tuesday wednesday thursday friday saturday sunday`},
}

var roleTable = []row{
	{class: doubt, words: `could may might can if fear fears feared fearing warned warns warning likely potential risk
		risks threatens threatened threatening forecast forecasts predicted predicts projected`},
	{class: plan, words: `will would shall must should expected expects expect plans planning planned intends aims set_to`},
	{class: earlier, words: `earlier initially previously originally initial original previous first_put earlier_put first_reported
		first_estimated first_thought first_said at_first early_reports early_estimates rather_than instead_of preliminary_estimate`},
	{class: past, words: `last_year last_month last_summer last_winter last_spring last_autumn last_fall last_season
		years_ago year_ago months_ago month_ago decades_ago decade_ago years_earlier year_earlier months_earlier
		earlier_this_year every_year each_year annually on_average so_far_this_year per_year every_day since_january since_the_start_of_the_year
		since_the_beginning_of_the_year in_recent_years in_recent_months
		world_war separately unrelated previous_worst by_comparison in_comparison`},
	{class: other, words: `other others another more additional further new fresh extra`},
	{class: superlative, words: `worst deadliest biggest largest bloodiest highest strongest most first`},
	{class: rise, forms: verbs, words: `rise rose risen climb increase grow grew grown jump soar surge swell mount raise lift
		boost balloon sweeten hike double triple spread expand bring brought push take took top surpass pass exceed upgrade
		revise_up revise_upward revise_upwards up_from`},
	{class: fall, forms: verbs, words: `fall fell fallen drop dip decline decrease lower reduce cut slash ease slow sink sank
		dwindle plunge slump slide slid tumble shrink shrank downgrade revise_down revise_downward revise_downwards down_from`},
	{class: revise, forms: verbs, words: `revise correct update amend`},
	{class: link, forms: verbs, words: `reach hit top surpass pass exceed cross total number stand near approach cover`},
	{class: link, words: `to at of worth is are was were be been now :`},
}

// speeds are what distances become before "an hour".
var speeds = map[string]string{"km": "km/h", "miles": "mph"}
