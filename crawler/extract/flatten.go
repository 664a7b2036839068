package extract

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxMarks bounds the work of reading dates.
const maxMarks = 500

// layOut flattens a parsed page.
func layOut(root *html.Node) *layout {
	w := layoutWriter{layout: layout{boxes: []box{{}}, titleAt: -1}}
	w.children(root)
	w.endBlock()
	w.boxes[0].end = len(w.blocks)
	return &w.layout
}

type layoutWriter struct {
	layout

	box          int    // the innermost open box
	line         []byte // the block being written
	linked       int
	inLink       bool
	preformatted bool
}

func (w *layoutWriter) children(n *html.Node) {
	for c := n.FirstChild; c != nil; c = c.NextSibling {
		switch c.Type {
		case html.TextNode:
			w.text(c.Data)
		case html.ElementNode:
			w.element(c)
		}
	}
}

func (w *layoutWriter) text(s string) {
	if w.preformatted {
		for line := range strings.Lines(s) {
			if w.line = appendTidy(w.line, line); strings.HasSuffix(line, "\n") {
				w.endBlock()
			}
		}
		return
	}
	from := len(w.line)
	w.line = appendTidy(w.line, s)
	if w.inLink {
		w.linked += textSize(w.line[from:])
	}
}

func (w *layoutWriter) element(n *html.Node) {
	switch n.DataAtom {
	case atom.Head, atom.Title, atom.Script, atom.Svg, atom.Template, atom.Select, atom.Rt, atom.Rp:
		return
	case atom.Br, atom.Hr:
		w.endBlock()
		return
	case atom.Img:
		w.boxes[w.box].images++
		return
	}
	hints, class := hintsOf(n)
	if hints&(dateHint|bylineHint) != 0 && len(w.marks) < maxMarks {
		w.marks = append(w.marks, mark{node: n, hints: hints, at: len(w.blocks)})
	}
	switch {
	case isBlock(n) || hints&(furniture|caption) != 0 && len(w.line) == 0 && standsAlone(n):
		w.block(n, hints, class)
	case hints&(hidden|caption) != 0:
	case n.DataAtom == atom.A && !w.inLink && attr(n, "name") == "":
		w.inLink = true
		w.children(n)
		w.inLink = false
	case n.DataAtom == atom.Td || n.DataAtom == atom.Th:
		w.text(" ")
		w.children(n)
	default:
		w.children(n)
	}
}

func (w *layoutWriter) block(n *html.Node, hints hint, class string) {
	w.endBlock()
	parent, self, wasPreformatted := w.box, len(w.boxes), w.preformatted
	w.boxes = append(w.boxes, box{tag: n.DataAtom, class: class, hints: hints, parent: parent, start: len(w.blocks)})
	w.box, w.preformatted = self, wasPreformatted || n.DataAtom == atom.Pre
	w.children(n)
	w.endBlock()
	w.box, w.preformatted = parent, wasPreformatted
	w.boxes[self].end = len(w.blocks)
	w.boxes[parent].images += w.boxes[self].images
	if w.boxes[self].start == len(w.blocks) {
		w.boxes = w.boxes[:self] // it held no text
	}
}

func (w *layoutWriter) endBlock() {
	if len(w.line) > 0 {
		text := strings.TrimSuffix(string(w.line), " ")
		b := block{text: text, box: w.box, size: textSize(w.line), linked: w.linked}
		b.worth = worthOf(b)
		w.blocks = append(w.blocks, b)
	}
	w.line, w.linked = w.line[:0], 0
}

// standsAlone reports whether an inline element is not the start of a sentence that runs on after it.
func standsAlone(n *html.Node) bool {
	next := n.NextSibling
	return next == nil || next.Type != html.TextNode || strings.TrimSpace(next.Data) == ""
}

func isBlock(n *html.Node) bool {
	switch n.DataAtom {
	case atom.P, atom.Div, atom.Li, atom.Ul, atom.Ol, atom.Dl, atom.Dt, atom.Dd, atom.Blockquote, atom.Pre,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Hgroup, atom.Table, atom.Caption, atom.Tr,
		atom.Body, atom.Main, atom.Article, atom.Section, atom.Header, atom.Footer, atom.Aside, atom.Nav,
		atom.Figure, atom.Figcaption, atom.Form, atom.Fieldset, atom.Address, atom.Center, atom.Details,
		atom.Summary, atom.Dialog, atom.Menu:
		return true
	case atom.Td, 0: // cells and custom elements are used both for phrases and for whole columns
		for c := n.FirstChild; c != nil; c = c.NextSibling {
			if c.Type == html.ElementNode && (c.DataAtom == atom.Br || c.DataAtom == 0 || isBlock(c)) {
				return true
			}
		}
	}
	return false
}

func attr(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
