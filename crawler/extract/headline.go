package extract

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"
)

const maxTitleBytes = 1000

// headline returns the article's headline, and the block that shows it, or -1.
func headline(m *metadata, l *layout) (string, int) {
	var declared []string
	for _, title := range []string{m.schema.text("headline"), m.tag("og:title"), m.tag("twitter:title"), m.title} {
		if title != "" && len(title) <= maxTitleBytes {
			declared = append(declared, withoutSiteName(title, m))
		}
	}
	at := l.findHeadline(declared)
	if len(declared) == 0 && at >= 0 {
		return l.blocks[at].text, at
	}
	return cmp.Or(declared...), at
}

// findHeadline returns the heading that is most like a declared title.
func (l *layout) findHeadline(declared []string) int {
	titles := make([][]string, len(declared))
	for i, title := range declared {
		titles[i] = words(title)
	}
	best, bestScore := -1, 0.0
	for i, b := range l.blocks {
		holder := l.boxes[b.box]
		if len(b.text) > maxTitleBytes || !holder.isHeading() && !isOneOf(b.text, declared) {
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
		case likeness < 0.6:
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

func isOneOf(text string, titles []string) bool {
	for _, title := range titles {
		if text == title {
			return true
		}
	}
	return false
}

func (b *box) isHeading() bool {
	switch b.tag {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return true
	}
	return false
}

// withoutSiteName removes the outlet's name from either end of a title.
func withoutSiteName(title string, m *metadata) string {
	site := strings.Join(words(m.siteName()), "")
	host := strings.Join(words(m.address.Hostname()), "")
	isSite := func(s string) bool {
		name := strings.Join(words(s), "")
		return len(name) > 1 && (name == site || len(name) > 2 && (strings.Contains(site, name) || strings.Contains(host, name)) ||
			len(site) > 2 && strings.Contains(name, site) && len(name) < len(site)+15)
	}
	for _, separator := range []string{" | ", " - ", " – ", " — ", " :: ", " · ", " • ", " » ", "｜", "|", "：", " / "} {
		if i := strings.LastIndex(title, separator); i > 0 && isSite(title[i+len(separator):]) {
			return strings.TrimSpace(title[:i])
		}
		if before, rest, ok := strings.Cut(title, separator); ok && len(rest) > len(before) && len(site) > 0 && strings.Join(words(before), "") == site {
			return strings.TrimSpace(rest)
		}
	}
	return title
}

// words returns the words of s in lower case.
func words(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) })
}

// overlap is Dice's coefficient of two short lists of words.
func overlap(a, b []string) float64 {
	shared := 0
	for _, word := range a {
		if isOneOf(word, b) {
			shared++
		}
	}
	return 2 * float64(min(shared, len(b))) / float64(max(1, len(a)+len(b)))
}
