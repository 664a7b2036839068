package web_test

import (
	"strings"
	"time"

	"essence/internal/newsroom"
)

// april is an hour of a day in the month of the tests' news.
func april(day, hour int) time.Time { return time.Date(2026, time.April, day, hour, 0, 0, 0, time.UTC) }

func piece(outlet, section string, at time.Time, title string, paragraphs ...string) newsroom.Article {
	return newsroom.Article{Outlet: outlet, Section: section, Published: at, Title: title, Text: strings.Join(paragraphs, "\n\n")}
}

// A ferry capsizes on the 15th, and its toll rises the next day.
var (
	capsizes = piece("Northgate Wire", "National", april(15, 9), "Ferry capsizes off Port Selwyn",
		"Four people were killed when the ferry Marigold capsized off Port Selwyn on Wednesday, the coast guard said.",
		"The ferry was crossing to Tern Island in a storm when it rolled over. Rescue boats from Port Selwyn searched the strait all morning.",
		"The harbour master closed the port to all other traffic until the wind drops.",
		"The Marigold has worked the crossing to Tern Island since it was launched at Port Selwyn.")
	searchGoesOn = piece("Valley Post", "National", april(15, 12), "Storm hampers search for Port Selwyn ferry passengers",
		"High waves hampered rescue boats on Wednesday after the ferry Marigold capsized off Port Selwyn, killing four people.",
		"Families of the passengers gathered at the harbour on Tern Island to wait for news from the coast guard.",
		"Fishing crews who know the strait have joined the search with their own lamps and nets.",
		"The church hall on Tern Island stayed open for relatives, and neighbours brought blankets, soup and dry clothes down to the quay throughout the afternoon.")
	tollRises = piece("Evening Signal", "National", april(16, 15), "Port Selwyn ferry toll rises to nine",
		"The death toll from the capsized Port Selwyn ferry rose to nine on Thursday, rescue officials said.",
		"Divers reached the hull of the Marigold, which sank in a storm on its way to Tern Island.",
		"Port Selwyn flew its flags at half mast, the mayor said.",
		"The coast guard has opened an inquiry into how the ferry was loaded before it left the harbour.",
		"Salvage engineers want calmer water in the strait before they try to raise the wreck and tow it back to Port Selwyn.",
		"A floating crane has been hired from a shipyard up the coast, and should arrive early next week.")
	ferryNews = []newsroom.Article{capsizes, searchGoesOn, tollRises}
)

// Two outlets report a new library on the 16th.
var (
	libraryOpens = piece("Valley Post", "Culture", april(16, 10), "Arden library reopens with a new reading room",
		"The town library of Arden reopened on Thursday after two years of building work, with a reading room for children.",
		"Volunteers carried the books back from a school hall over the weekend, the librarian Petra Lind said.")
	libraryQueues = piece("Harbour Ledger", "Culture", april(16, 11), "Readers queue as Arden library reopens",
		"Readers queued outside the Arden library on Thursday to see its new reading room when the building reopened.",
		"The librarian, Petra Lind, thanked the volunteers who had looked after the books during the building work.")
	otters = piece("Northgate Wire", "Science", april(16, 16), "Otters return to the River Lenn",
		"Otters have been filmed on the River Lenn for the first time in forty years, a wildlife trust said.",
		"Cleaner water has brought back the eels that they hunt.")
)
