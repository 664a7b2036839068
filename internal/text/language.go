package text

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/abadojack/whatlanggo"
	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/hungarian"
	"github.com/blevesearch/snowballstem/irish"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/norwegian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/romanian"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"
	"github.com/blevesearch/snowballstem/tamil"
	"github.com/blevesearch/snowballstem/turkish"
	"github.com/cespare/xxhash/v2"
	tags "golang.org/x/text/language"
)

// language is what we know of one language. The zero value serves those that we know nothing of.
type language struct {
	stemmer   func(*snowballstem.Env) bool
	elides    bool // articles join the next word with an apostrophe
	stopWords map[string]bool
	seed      uint64 // keeps its words apart in the memo
}

//go:embed stopwords.txt
var stopWordLists string

var languages = sync.OnceValue(func() map[string]*language {
	all := map[string]*language{
		"": {}, "cs": {}, "el": {}, "he": {}, "hi": {},
		"ar": {stemmer: arabic.Stem}, "da": {stemmer: danish.Stem}, "de": {stemmer: german.Stem},
		"en": {stemmer: english.Stem}, "es": {stemmer: spanish.Stem}, "fi": {stemmer: finnish.Stem},
		"fr": {stemmer: french.Stem, elides: true}, "ga": {stemmer: irish.Stem}, "hu": {stemmer: hungarian.Stem},
		"it": {stemmer: italian.Stem, elides: true}, "nl": {stemmer: dutch.Stem}, "no": {stemmer: norwegian.Stem},
		"pt": {stemmer: portuguese.Stem}, "ro": {stemmer: romanian.Stem}, "ru": {stemmer: russian.Stem},
		"sv": {stemmer: swedish.Stem}, "ta": {stemmer: tamil.Stem}, "tr": {stemmer: turkish.Stem},
	}
	for code, l := range all {
		l.seed, l.stopWords = xxhash.Sum64String(code), map[string]bool{}
	}
	for line := range strings.Lines(stopWordLists) {
		code, list, _ := strings.Cut(line, " ")
		for word := range strings.FieldsSeq(list) {
			all[code].stopWords[fold(word)] = true
		}
	}
	return all
})

func languageFor(code string) *language {
	if l, known := languages()[code]; known {
		return l
	}
	return languages()[""]
}

// LanguageCode reduces a tag such as "en-GB", "pt_BR" or "eng" to its language, or to "" if it names none.
func LanguageCode(tag string) string {
	primary, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(tag), "_", "-"), "-")
	parsed, err := tags.All.Parse(primary)
	if err != nil || parsed.IsRoot() {
		return ""
	}
	base, _ := parsed.Base()
	if code := base.String(); code != "nb" && code != "nn" {
		return code
	}
	return "no"
}

// detectionSample is how many bytes decide a text's language.
const detectionSample = 600

// DetectLanguage guesses the language of s. Plain ASCII that is too short to tell counts as English.
func DetectLanguage(s string) string {
	const shortestReliable = 100 // bytes; trigrams misjudge many headlines
	s = strings.ToValidUTF8(s[:min(len(s), detectionSample)], "")
	if plainlyEnglish(s) {
		return "en"
	}
	guess := whatlanggo.Detect(s)
	if guess.Script == nil || isASCII(plainPunctuation.Replace(s)) && (len(s) < shortestReliable || !guess.IsReliable()) {
		return "en"
	}
	return LanguageCode(guess.Lang.Iso6393())
}

var plainPunctuation = strings.NewReplacer("‘", "", "’", "", "“", "", "”", "", "–", "", "—", "", "…", "", "£", "", "€", "")

// englishOnly are common words that other languages lack.
var englishOnly = map[string]bool{
	"the": true, "and": true, "that": true, "with": true, "were": true, "from": true, "said": true, "have": true, "after": true,
}

// plainlyEnglish spares most texts the trigram detector, which costs more than all the rest of the analysis.
func plainlyEnglish(s string) bool {
	words, english := 0, 0
	for word := range strings.FieldsSeq(strings.ToLower(s)) {
		words++
		if englishOnly[word] {
			english++
		}
	}
	return english*20 > words
}
