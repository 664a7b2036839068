package feed

// months holds how each month's name begins in English, French, German, Dutch, Italian, Spanish,
// Portuguese, the Scandinavian languages, Indonesian and Russian.
var months = [12][]string{
	{"jan", "jän", "ene", "gen", "янв"},
	{"feb", "fév", "fev", "фев"},
	{"mar", "mär", "mrz", "mrt", "maa", "мар"},
	{"apr", "avr", "abr", "апр"},
	{"may", "mai", "mei", "mag", "maj", "мая", "май"},
	{"jun", "juin", "giu", "июн"},
	{"jul", "juil", "lug", "июл"},
	{"aug", "aoû", "aou", "ago", "agu", "авг"},
	{"sep", "set", "сен"},
	{"oct", "okt", "ott", "out", "окт"},
	{"nov", "ноя"},
	{"dec", "déc", "dez", "dic", "des", "дек"},
}

type timeZone struct {
	minutes   int  // east of UTC
	ambiguous bool // the name has other meanings; this is the commonest in news feeds
}

var zones = map[string]timeZone{
	"z": {}, "ut": {}, "utc": {}, "gmt": {}, "wet": {},

	"west": {minutes: 60}, "cet": {minutes: 60}, "mez": {minutes: 60}, "met": {minutes: 60}, "wat": {minutes: 60},
	"cest": {minutes: 120}, "mesz": {minutes: 120}, "eet": {minutes: 120}, "sast": {minutes: 120}, "cat": {minutes: 120},
	"eest": {minutes: 180}, "msk": {minutes: 180}, "eat": {minutes: 180}, "trt": {minutes: 180}, "idt": {minutes: 180},
	"irst": {minutes: 210}, "msd": {minutes: 240}, "aft": {minutes: 270}, "pkt": {minutes: 300}, "slst": {minutes: 330},
	"npt": {minutes: 345}, "ict": {minutes: 420}, "wib": {minutes: 420}, "hkt": {minutes: 480}, "sgt": {minutes: 480},
	"myt": {minutes: 480}, "pht": {minutes: 480}, "awst": {minutes: 480}, "wita": {minutes: 480}, "jst": {minutes: 540},
	"kst": {minutes: 540}, "wit": {minutes: 540}, "acst": {minutes: 570}, "aest": {minutes: 600}, "acdt": {minutes: 630},
	"aedt": {minutes: 660}, "nzst": {minutes: 720}, "nzdt": {minutes: 780},

	"ndt": {minutes: -150}, "brt": {minutes: -180}, "art": {minutes: -180}, "adt": {minutes: -180}, "nst": {minutes: -210},
	"edt": {minutes: -240}, "est": {minutes: -300}, "cdt": {minutes: -300}, "cot": {minutes: -300}, "pet": {minutes: -300},
	"mdt": {minutes: -360}, "mst": {minutes: -420}, "pdt": {minutes: -420}, "pst": {minutes: -480}, "akdt": {minutes: -480},
	"akst": {minutes: -540}, "hst": {minutes: -600},

	"ist": {330, true}, "bst": {60, true}, "cst": {-360, true}, "ast": {-240, true}, "gst": {240, true},
	"et": {-300, true}, "ct": {-360, true}, "mt": {-420, true}, "pt": {-480, true},
}
