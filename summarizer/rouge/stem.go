package rouge

import (
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/porter"
)

// stem is Porter's stemmer as ROUGE applies it: short words are left alone, and irregular forms are looked up.
func stem(word string) string {
	if base, ok := irregular[word]; ok {
		return base
	}
	if len(word) <= 3 {
		return word
	}
	env := snowballstem.NewEnv(word)
	porter.Stem(env)
	return dropSecondSuffix(env.Current())
}

// dropSecondSuffix follows ROUGE in taking off a suffix that Porter's fourth step uncovers,
// so that "environmental" meets "environment".
func dropSecondSuffix(word string) string {
	for _, rule := range []struct{ ending, suffix string }{{"ment", "ment"}, {"ent", "ent"}, {"sion", "ion"}, {"tion", "ion"}} {
		if rest := strings.TrimSuffix(word, rule.suffix); strings.HasSuffix(word, rule.ending) && measure(rest) > 1 {
			return rest
		}
	}
	return word
}

// measure is Porter's m: how many times a consonant follows a vowel.
func measure(word string) int {
	m, afterVowel := 0, false
	for i, letter := range word {
		vowel := strings.ContainsRune("aeiou", letter) || letter == 'y' && i > 0 && !afterVowel
		if afterVowel && !vowel {
			m++
		}
		afterVowel = vowel
	}
	return m
}

// irregular holds the forms common in news, out of the WordNet exceptions that ROUGE reads.
var irregular = map[string]string{
	"became": "become", "been": "be", "began": "begin", "begun": "begin", "bought": "buy", "broke": "break",
	"broken": "break", "brought": "bring", "built": "build", "came": "come", "caught": "catch", "children": "child",
	"chose": "choose", "chosen": "choose", "done": "do", "drawn": "draw", "drew": "draw", "driven": "drive",
	"drove": "drive", "fallen": "fall", "feet": "foot", "fell": "fall", "felt": "feel", "fled": "flee", "flew": "fly",
	"flown": "fly", "fought": "fight", "found": "find", "gave": "give", "given": "give", "gone": "go", "grew": "grow",
	"grown": "grow", "heard": "hear", "held": "hold", "kept": "keep", "knew": "know", "known": "know", "left": "leave",
	"lives": "life", "lost": "lose", "made": "make", "meant": "mean", "paid": "pay", "risen": "rise", "rose": "rise",
	"said": "say", "seen": "see", "sent": "send", "shot": "shoot", "shown": "show", "sold": "sell", "sought": "seek",
	"spent": "spend", "spoke": "speak", "spoken": "speak", "stood": "stand", "struck": "strike", "taken": "take",
	"thought": "think", "threw": "throw", "thrown": "throw", "told": "tell", "took": "take", "tried": "try",
	"went": "go", "were": "be", "withdrawn": "withdraw", "withdrew": "withdraw", "written": "write", "wrote": "write",
}
