package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// abbreviation says what a full stop after a word can mean.
type abbreviation int

const (
	notAbbreviated abbreviation = iota
	neverEnds                   // a name follows: "Mr.", "J."
	mayEndSentence              // "Inc.", "U.S."
	beforeNumber                // an ordinary word, unless a number follows: "No. 10"
)

var abbreviations = func() map[string]abbreviation {
	table := map[string]abbreviation{}
	for kind, list := range map[abbreviation]string{
		neverEnds: `Mr Mrs Ms Messrs Dr Drs Prof Rev Fr Ven Hon Rt Msgr Sen Sens Rep Reps Gov Govs Pres Atty Amb Cllr
			Gen Lt Col Maj Capt Cmdr Sgt Cpl Pvt Pfc Spc Adm Brig Det Insp Supt Asst Snr Eng Engr Retd Rtd Mt Ft vs v Mme Mlle MM Sra Sig`,
		mayEndSentence: `Jr Sr St Ste Inc Corp Co Cos Ltd Bros Plc Dept Univ Assn Govt Ave Blvd Rd Hwy Ln etc approx
			Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec
			Ala Ariz Ark Calif Colo Conn Del Fla Ga Ill Ind Kan Ky La Md Mass Mich Minn Miss Mo Mont Neb Nev Okla Ore Pa
			Tenn Tex Va Vt Wash Wis Wyo`,
		beforeNumber: `No no Nos Nr Rs Rp Tk Art Vol Fig Sec pp ca`,
	} {
		for word := range strings.FieldsSeq(list) {
			table[word] = kind
		}
	}
	return table
}()

func abbreviationOf(word string, next Token) abbreviation {
	kind := abbreviations[word]
	first, size := utf8.DecodeRuneInString(word)
	switch {
	case kind == beforeNumber && next.Is(Number):
		return neverEnds
	case kind == beforeNumber:
		return notAbbreviated
	case kind != notAbbreviated:
		return kind
	case size == len(word) && unicode.IsUpper(first):
		return mayEndSentence
	case unicode.IsLetter(first) && dotted(word):
		return mayEndSentence
	}
	return notAbbreviated
}

// dotted recognizes "U.S", "p.m" and "Ph.D", but not "example.org".
func dotted(word string) bool {
	dot := strings.LastIndexByte(word, '.')
	return dot > 0 && utf8.RuneCountInString(word[dot+1:]) == 1
}
