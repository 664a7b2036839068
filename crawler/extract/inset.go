package extract

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"
)

// dropInsets clears keep for the captions, teasers and notes that are set among the native blocks.
func (l *layout) dropInsets(root int, native, keep []bool) {
	before := make([]int, len(native)+1) // how many native blocks precede each
	for i, isNative := range native {
		if before[i+1] = before[i]; isNative {
			before[i+1]++
		}
	}
	foreign := func(b *box) bool { return before[b.start] == before[b.end] }
	for i := root + 1; i < len(l.boxes) && l.boxes[root].holds(l.boxes[i].start); i++ {
		b := &l.boxes[i]
		if foreign(b) && !foreign(&l.boxes[b.parent]) && l.isInset(b, keep, before[b.end] == before[len(native)]) {
			clear(keep[b.start:b.end])
		}
	}
}

// isInset reports whether a box that is not wrapped like the article's text is also no part of it.
// trailing says that no native block follows it.
func (l *layout) isInset(b *box, keep []bool, trailing bool) bool {
	const (
		substantial = 600 // so much prose is part of the article; 300 to 1,200 score alike
		sentence    = 25
	)
	var size, linked, prose int
	teaser, quotes, onlyHeadings := false, false, true
	for i, block := range l.blocks[b.start:b.end] {
		holder := l.holder(block)
		teaser = teaser || holder.isHeading() && block.isLink()
		quotes = quotes || holder.tag == atom.Tr || holder.tag == atom.Blockquote || l.boxes[holder.parent].tag == atom.Blockquote
		onlyHeadings = onlyHeadings && holder.isHeading()
		size, linked = size+block.size, linked+block.linked
		if keep[b.start+i] && (holder.isProse() || endsSentence(block.text)) {
			prose += max(0, block.worth)
		}
	}
	if prose > substantial || quotes || onlyHeadings {
		return false
	}
	return teaser || trailing || b.images > 0 || linked*2 > size || prose < sentence || b.tag == atom.Article || b.tag == atom.Figure
}

// isPointer reports whether a paragraph only sends the reader elsewhere.
func (l *layout) isPointer(b block) bool {
	const label, appeal = 25, 250 // the sizes of "Read more:" and of "Sign up for our newsletter..."
	if b.size < label && l.holder(b).tag != atom.P && len(words(b.text)) == 0 {
		return true // what is left between links or icons
	}
	if b.linked == 0 || strings.HasPrefix(b.text, "http") {
		return false
	}
	unlinked := b.size - b.linked
	if colon := strings.IndexAny(b.text, ":："); colon > 0 && unlinked < label && b.linked > label && unlinked <= colon+3 {
		return true
	}
	if b.isLink() && (l.holder(b).tag != atom.P || unlinked <= 5 || !endsSentence(b.text)) {
		return true
	}
	return b.size < appeal && containsAny(strings.ToLower(b.text), appeals)
}

// appeals mark a short paragraph with a link as the outlet's own promotion.
var appeals = []string{
	"sign up for", "sign up to", "sign up here", "subscribe to our", "subscribe here", "subscribe now", "our newsletter",
	"follow us on", "like us on", "join us on", "download our app", "click here to", "read more:", "read also:", "also read:",
	"lesen sie auch", "folgen sie uns", "newsletter abonnieren", "lire aussi", "abonnez-vous", "lea también", "te puede interesar",
	"suscríbete", "leia também", "leia mais", "leggi anche", "lees ook", "читайте также", "baca juga",
}

func containsAny(s string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(s, phrase) })
}
