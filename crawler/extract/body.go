package extract

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/atom"
)

// body returns the article's paragraphs. titleAt is the block that holds the headline, or -1.
func (l *layout) body(title string, titleAt int) []block {
	l.pardon(titleAt)
	root := l.densest(titleAt)
	dropped := l.under(root, unwanted)
	var kept []block
	for i, b := range l.blocks {
		if !dropped[i] && i != titleAt && b.text != title {
			kept = append(kept, b)
		}
	}
	if prose := slices.DeleteFunc(slices.Clone(kept), block.isLink); len(prose) > 0 {
		return prose
	}
	return kept
}

// pardon clears the hints of the boxes around the headline, whatever they are called.
func (l *layout) pardon(titleAt int) {
	if titleAt < 0 {
		return
	}
	total := 0
	for _, b := range l.blocks {
		total += max(0, b.worth())
	}
	for i := l.blocks[titleAt].box; i > 0; i = l.boxes[i].parent {
		if l.boxes[i].tag != atom.Header {
			l.boxes[i].hints &^= unwanted
		}
	}
}

// densest returns the box where prose is most concentrated.
func (l *layout) densest(titleAt int) int {
	scores := make([]float64, len(l.boxes))
	for i, b := range l.blocks {
		if i != titleAt {
			scores[b.box] += float64(b.worth())
		}
	}
	for i := len(l.boxes) - 1; i > 0; i-- {
		b := &l.boxes[i]
		parent := &l.boxes[b.parent]
		switch {
		case b.hints&unwanted != 0:
		case b.end-b.start == 1 || b.isProse() || parent.end-parent.start == b.end-b.start:
			scores[b.parent] += scores[i]
		default:
			scores[b.parent] += 0.7 * scores[i]
		}
	}
	best, bestScore := 0, 0.0
	trust := make([]float64, len(l.boxes))
	trust[0] = 1
	for i := 1; i < len(l.boxes); i++ {
		b := &l.boxes[i]
		trust[i] = trust[b.parent]
		if b.hints&discussion != 0 {
			trust[i] = min(trust[i], 0.05)
		} else if b.hints&unwanted != 0 {
			trust[i] = min(trust[i], 0.3)
		}
		if score := scores[i] * trust[i]; score >= bestScore && score > 0 && !b.isProse() {
			best, bestScore = i, score
		}
	}
	return best
}

// isProse reports whether the box is a part of running text rather than a region of the page.
func (b *box) isProse() bool {
	switch b.tag {
	case atom.P, atom.Ul, atom.Ol, atom.Blockquote, atom.Table, atom.Pre:
		return true
	}
	return false
}

// worth is how much a block looks like running text.
func (b block) worth() int {
	if b.isLink() {
		return -min(b.size, 30) / 2
	}
	if endsSentence(b.text) {
		return b.size - b.linked
	}
	return (b.size - b.linked) / 3
}

func (b block) isLink() bool { return b.linked*10 > b.size*7 }

func endsSentence(s string) bool {
	r, _ := utf8.DecodeLastRuneInString(strings.TrimRight(s, `"'”“’»«)]」』） `))
	return strings.ContainsRune(".!?:。！？।؟۔", r)
}

// under reports, for each block, whether it is outside root or in a box below root that has one of the hints.
func (l *layout) under(root int, hints hint) []bool {
	inside := make([]bool, len(l.boxes))
	inside[root] = true
	for i := root + 1; i < len(l.boxes); i++ {
		inside[i] = inside[l.boxes[i].parent] && l.boxes[i].hints&hints == 0
	}
	dropped := make([]bool, len(l.blocks))
	for i, b := range l.blocks {
		dropped[i] = !inside[b.box]
	}
	return dropped
}

func (l *layout) without(dropped []bool) []block {
	var kept []block
	for i, b := range l.blocks {
		if !dropped[i] {
			kept = append(kept, b)
		}
	}
	return kept
}
