package crawler

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"essence/internal/news"
)

// maxAsideBytes is the length of a long headline, and so of a link to another article or a time stamp.
const maxAsideBytes = 200

var (
	// What changes with the clock or the traffic, wherever it stands: "updated 5 min ago", "31 comments".
	ticking = regexp.MustCompile(`(?i)\b(?:last )?(?:updated|published|posted|modified):? (?:just now|(?:about )?(?:\d+|an?) ?\pL+\.? ago)`)
	// Paragraphs that are nothing but such a thing.
	stamp = regexp.MustCompile(`(?i)^(?:` +
		`(?:(?:last|first) )?(?:updated?|published|posted|modified|aktualisiert|stand|mis à jour|publié|actualizado|atualizado|aggiornato)` +
		`(?:[\s:,.|/-]|\d|\b(?:on|at|am|um|uhr|le|à|el|a las|em|às|il|alle|[ap]\.?m|[a-z]{1,3}t|utc|h)\b|` +
		`\b(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\pL*|t\d)+` +
		`|(?:\d+|an?) ?\pL+\.? ago|just now|(?:\pL+ ){0,3}(?:vor|il y a|hace|há) \d+ \pL+` +
		`|[\d.,]+k? (?:comments?|views?|shares?|likes?|min(?:ute)?s? read))\.?$`)
	// What introduces links to other articles.
	pointer = regexp.MustCompile(`(?i)^(?:related(?: \pL+)?|read (?:more|also|next)|also read|see also|more(?: on this(?: \pL+)?| stories)?|` +
		`most (?:read|popular)|recommended(?: \pL+)?|trending(?: now)?|you (?:may|might) (?:also )?like|watch|` +
		`lesen sie auch|mehr zum thema|(?:à )?lire aussi|lee también|lea también|te puede interesar|leia também|leggi anche)\s*(?:[:|»>–—]|$)`)
)

// Edited reports whether after differs from before in what it says. White space, case, styles of quotes,
// time stamps and links to other articles make no edit, and nor does falling back to the feed's teaser.
func Edited(before, after news.Article) bool {
	if after.Partial && !before.Partial || before.Title == after.Title && before.Text == after.Text {
		return false
	}
	return wording(before.Title) != wording(after.Title) || wording(substance(before.Text)) != wording(substance(after.Text))
}

// substance is a text without what changes around an article while the article does not.
func substance(body string) string {
	var kept []string
	inLinks := false
	for paragraph := range strings.SplitSeq(ticking.ReplaceAllString(body, ""), "\n\n") {
		paragraph = strings.Join(strings.Fields(paragraph), " ")
		short := len(paragraph) <= maxAsideBytes
		switch {
		case short && pointer.MatchString(paragraph):
			inLinks = true
		case short && stamp.MatchString(paragraph), inLinks && looksLikeLink(paragraph):
		case paragraph != "":
			kept, inLinks = append(kept, paragraph), false
		}
	}
	// Headlines after the last sentence are links too, even with nothing to introduce them.
	end := len(kept)
	for end > 0 && looksLikeLink(kept[end-1]) {
		end--
	}
	if end > 0 {
		kept = kept[:end]
	}
	return strings.Join(kept, " ")
}

// looksLikeLink reports whether a paragraph is short and ends as headlines do, without a full stop.
func looksLikeLink(paragraph string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(paragraph, `"'”’»)`))
	return len(paragraph) <= maxAsideBytes && (last == '?' || !unicode.Is(unicode.Sentence_Terminal, last))
}

// wording keeps letters, digits and symbols, and the marks that change a number: "1.5" is not "15", nor "-3" "3".
func wording(s string) string {
	var out strings.Builder
	var previous, mark rune
	for _, r := range s {
		if unicode.IsDigit(r) && mark != 0 {
			out.WriteRune(mark)
		}
		mark = 0
		switch {
		case unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.Sc) || r == '%':
			out.WriteRune(unicode.ToLower(r))
		case unicode.Is(unicode.Dash, r):
			mark = '-'
		case unicode.IsDigit(previous) && unicode.IsPunct(r):
			mark = r
		}
		previous = r
	}
	return out.String()
}
