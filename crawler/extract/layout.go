package extract

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// layout is a page as a reader meets it: paragraphs in order, and the boxes that hold them.
type layout struct {
	blocks  []block
	boxes   []box // a parent comes before its children; the first is the whole page
	marks   []mark
	titleAt int // the block that shows the headline, or -1
}

// block is one paragraph, heading, list item or table row.
type block struct {
	text   string
	box    int
	size   int // see textSize
	linked int // how much of size is inside links
	worth  int // see worthOf
}

// paragraphSize is the size from which a block is more likely a paragraph than a label.
const paragraphSize = 60

// box is a block-level element.
type box struct {
	tag        atom.Atom
	class      string
	hints      hint
	parent     int
	start, end int // it holds blocks[start:end]
	images     int
}

// mark is an element, inline or not, that is labelled as a date or a byline.
type mark struct {
	node  *html.Node
	hints hint
	at    int // the block that it is in, or comes before
}

func (b *box) holds(block int) bool { return b.start <= block && block < b.end }

func (b *box) length() int { return b.end - b.start }

func (b *box) isHeading() bool {
	switch b.tag {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return true
	}
	return false
}

// isProse reports whether the box is a part of running text rather than a region of the page.
func (b *box) isProse() bool {
	switch b.tag {
	case atom.P, atom.Ul, atom.Ol, atom.Li, atom.Dl, atom.Dt, atom.Dd, atom.Blockquote, atom.Table, atom.Tr, atom.Pre:
		return true
	}
	return b.isHeading()
}

// isLink reports whether links make up most of the block: over 70%, where 50% to 80% score alike.
func (b block) isLink() bool { return b.linked*10 > b.size*7 }

func (l *layout) holder(b block) *box { return &l.boxes[b.box] }

// inside reports whether a box, or one around it, has one of the hints.
func (l *layout) inside(i int, hints hint) bool {
	for i > 0 && l.boxes[i].hints&hints == 0 {
		i = l.boxes[i].parent
	}
	return i > 0
}

// within marks the blocks of root, but for those in a box below it that has one of the hints.
func (l *layout) within(root int, except hint) []bool {
	inside := make([]bool, len(l.boxes))
	inside[root] = true
	for i := root + 1; i < len(l.boxes); i++ {
		inside[i] = inside[l.boxes[i].parent] && l.boxes[i].hints&except == 0
	}
	marked := make([]bool, len(l.blocks))
	for i, b := range l.blocks {
		marked[i] = inside[b.box]
	}
	return marked
}

// pick returns the marked blocks.
func (l *layout) pick(marked []bool) []block {
	var picked []block
	for i, b := range l.blocks {
		if marked[i] {
			picked = append(picked, b)
		}
	}
	return picked
}
