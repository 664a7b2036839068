package extract

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"
)

// body chooses the article's paragraphs. It returns them, and the box at their centre.
//
// The densest box is only a start: an article may go on in other boxes after an advertisement, and
// captions and teasers are set into it. Both show in how the page is built, whatever its classes are
// called: the article's own paragraphs are all wrapped alike, and insets are wrapped differently.
func (l *layout) body(description string) (paragraphs []block, root int) {
	l.pardon(l.titleAt)
	l.pardon(l.opening(description))
	root = l.densest()
	if l.boxes[root].end <= l.titleAt && l.inside(root, furniture) {
		return nil, root // the page has no text of its own, and a notice above the headline won by default
	}
	l.pardonContinuations(root)
	keep := l.within(root, unwanted)
	native := l.native(root, keep)
	for i := range keep {
		keep[i] = (keep[i] || native[i]) && i != l.titleAt
	}
	l.dropInsets(root, native, keep)
	paragraphs = l.pick(keep)
	if prose := slices.DeleteFunc(slices.Clone(paragraphs), l.isPointer); len(prose) > 0 {
		paragraphs = prose
	}
	for len(paragraphs) > 1 && l.holder(paragraphs[len(paragraphs)-1]).isHeading() {
		paragraphs = paragraphs[:len(paragraphs)-1] // it headed something that was dropped
	}
	return paragraphs, root
}

// opening returns the first paragraph below the headline that starts like the page's description, or -1.
func (l *layout) opening(description string) int {
	const enough = 50 // bytes
	if len(description) < enough {
		return -1
	}
	for i := l.titleAt + 1; i < len(l.blocks); i++ {
		if b := l.blocks[i]; strings.HasPrefix(b.text, description[:enough]) && !b.isLink() && l.holder(b).hints&(caption|hidden) == 0 {
			return i
		}
	}
	return -1
}

// pardon vouches for the boxes around a block that is known to belong to the article, whatever they are called.
func (l *layout) pardon(block int) {
	if block < 0 {
		return
	}
	for i := l.blocks[block].box; i > 0; i = l.boxes[i].parent {
		if b := &l.boxes[i]; b.tag != atom.Header && b.tag != atom.Figure {
			b.hints &^= furniture | discussion | caption
			if block == l.titleAt {
				b.hints &^= hidden // until a script has drawn the page
			}
		}
	}
}

// pardonContinuations vouches for boxes in root that are named like furniture but hold a run of plain
// paragraphs, as the wrapper of a metered article's "subscription-content" does.
func (l *layout) pardonContinuations(root int) {
	const fewest = 4
	paragraphs := make([]int, len(l.boxes))
	for _, b := range l.blocks[l.boxes[root].start:l.boxes[root].end] {
		if holder := l.holder(b); holder.tag == atom.P && holder.hints == 0 && b.worth >= paragraphSize && endsSentence(b.text) {
			paragraphs[holder.parent]++
		}
	}
	for i, n := range paragraphs {
		if b := &l.boxes[i]; n >= fewest && b.tag == atom.Div {
			b.hints &^= furniture
		}
	}
}

// native marks the blocks, in root or near it, that are wrapped like most of root's prose.
func (l *layout) native(root int, inRoot []bool) []bool {
	wrappings, count := l.wrappings()
	worth := make([]int, count)
	for i, b := range l.blocks {
		if inRoot[i] && i != l.titleAt {
			worth[wrappings[b.box]] += max(0, b.worth)
		}
	}
	usual := slices.Index(worth, slices.Max(worth))
	native := l.within(l.surroundings(root), unwanted)
	for i, b := range l.blocks {
		native[i] = native[i] && wrappings[b.box] == usual && (inRoot[i] || l.holder(b).isProse())
	}
	return native
}

// wrappings numbers the boxes so that two are equal when they are reached from the top of the page
// through the same tags and first classes. Paragraphs, lists and the like take their parent's number.
func (l *layout) wrappings() (numbers []int, count int) {
	type step struct {
		from  int
		tag   atom.Atom
		class string
	}
	known := map[step]int{}
	numbers = make([]int, len(l.boxes))
	for i := 1; i < len(l.boxes); i++ {
		b := &l.boxes[i]
		if numbers[i] = numbers[b.parent]; b.isProse() {
			continue
		}
		class, _, _ := strings.Cut(strings.TrimSpace(b.class), " ")
		s := step{numbers[b.parent], b.tag, class}
		if numbers[i] = known[s]; numbers[i] == 0 {
			numbers[i] = len(known) + 1
			known[s] = numbers[i]
		}
	}
	return numbers, len(known) + 1
}

// surroundings returns the box in which an article centred on root may go on.
func (l *layout) surroundings(root int) int {
	const levels = 3 // 1 costs 0.06 of body F1, and 6 gains nothing
	i := root
	for n := 0; n < levels && i > 0 && l.boxes[i].tag != atom.Article && l.boxes[i].hints&unwanted == 0; i = l.boxes[i].parent {
		if l.boxes[l.boxes[i].parent].length() > l.boxes[i].length() {
			n++
		}
	}
	return i
}
