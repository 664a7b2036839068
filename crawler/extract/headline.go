package extract

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"
)

const maxTitleBytes = 1000

// headline returns the article's headline, and notes in l which block shows it.
func headline(m *metadata, l *layout) string {
	site := siteOf(m)
	shared, described, window := site.strip(m.tag("og:title", "twitter:title")), site.strip(m.schema.text("headline")), site.strip(m.title)
	declared := slices.DeleteFunc([]string{shared, described, window}, func(title string) bool { return title == "" })
	shown := ""
	if l.titleAt = l.findHeadline(declared); l.titleAt >= 0 {
		shown = l.blocks[l.titleAt].text
	}
	// A headline that JSON-LD and the page agree on, and that is not the one written for search engines, is the editor's.
	if same(described, shown) && !same(described, window) {
		return described
	}
	title := cmp.Or(shared, described)
	if title == "" && (window == "" || overlap(words(shown), words(window)) > 0 || strings.Contains(window, shown)) {
		title = shown
	}
	title = cmp.Or(title, window)
	for _, bare := range []string{shown, described} {
		if rest, ok := strings.CutPrefix(title, bare); ok && bare != "" && startsWithSeparator(rest) {
			return bare // the rest is a section or a slogan
		}
	}
	return title
}

func same(a, b string) bool { return a != "" && slices.Equal(words(a), words(b)) }

// findHeadline returns the heading that is most like a declared title. Of two that are about as like,
// it prefers an h1, then any heading, then one that is not a link.
func (l *layout) findHeadline(declared []string) int {
	titles := make([][]string, len(declared))
	for i, title := range declared {
		titles[i] = words(title)
	}
	best, bestScore := -1, 0.0
	for i, b := range l.blocks {
		holder := l.holder(b)
		if len(b.text) > maxTitleBytes || !holder.isHeading() && !slices.Contains(declared, b.text) {
			continue
		}
		likeness, heading := 0.0, words(b.text)
		for _, title := range titles {
			likeness = max(likeness, overlap(heading, title))
		}
		score := likeness
		switch {
		case holder.tag == atom.H1:
			score += 0.5
		case likeness < 0.5:
			continue
		case holder.isHeading():
			score += 0.1
		}
		if b.isLink() {
			score -= 0.15
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// separators set an outlet's name apart in a title.
var separators = []string{" | ", " - ", " – ", " — ", " :: ", " · ", " • ", " » ", " / ", "｜", "|", "："}

func startsWithSeparator(s string) bool {
	const maxWords = 3 // more are the second half of the headline
	return (len(words(s)) <= maxWords || strings.HasPrefix(s, " | ")) && slices.ContainsFunc(separators, func(separator string) bool { return strings.HasPrefix(s, separator) })
}

// site is how an outlet is spelled in its name and in its host, in lower case and with only letters and digits.
type site struct{ name, host string }

func siteOf(m *metadata) site { return site{squash(m.siteName()), squash(m.address.Hostname())} }

func squash(s string) string { return strings.Join(words(s), "") }

// strip removes the outlet's name from either end of a title. Nothing is left of one that is only that, or is too long.
func (s site) strip(title string) string {
	if len(title) > maxTitleBytes || squash(title) == s.name {
		return ""
	}
	for _, separator := range separators {
		if i := strings.LastIndex(title, separator); i > 0 && s.isCalled(title[i+len(separator):]) {
			return strings.TrimSpace(title[:i])
		}
		if before, rest, ok := strings.Cut(title, separator); ok && len(rest) > len(before) && squash(before) == s.name {
			return strings.TrimSpace(rest)
		}
	}
	return title
}

func (s site) isCalled(name string) bool {
	const shortest, longestAddition = 3, 15 // bytes; an addition is such as "Online" or "Sport"
	name = squash(name)
	if name == s.name {
		return name != ""
	}
	return len(name) >= shortest && (strings.Contains(s.name, name) || strings.Contains(s.host, name)) ||
		len(s.name) >= shortest && strings.Contains(name, s.name) && len(name) < len(s.name)+longestAddition
}

// words returns the words of s in lower case.
func words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) })
}

// overlap is Dice's coefficient of two short lists of words.
func overlap(a, b []string) float64 {
	const enough = 40
	a, b = a[:min(len(a), enough)], b[:min(len(b), enough)]
	shared := 0
	for _, word := range a {
		if slices.Contains(b, word) {
			shared++
		}
	}
	return 2 * float64(min(shared, len(b))) / float64(max(1, len(a)+len(b)))
}
