package extract

import (
	"bytes"
	"slices"

	"golang.org/x/net/html/atom"
)

// prune copies a page without the parts that cannot hold its article or metadata: comments, scripts,
// styles, drawings, controls, menus, sidebars and most attributes. Parsing is the main cost of extraction,
// and these are most of a news page.
func prune(page []byte) []byte {
	p := pruner{rest: page, out: make([]byte, 0, len(page)/8)}
	for {
		i := bytes.IndexByte(p.rest, '<')
		if i < 0 || i+1 == len(p.rest) {
			return append(p.out, p.rest...)
		}
		p.text(p.rest[:i])
		switch p.rest = p.rest[i:]; {
		case isLetter(p.rest[1]):
			p.startTag()
		case p.rest[1] == '/':
			p.endTag()
		case p.rest[1] == '!' || p.rest[1] == '?':
			p.rest = afterComment(p.rest)
		default:
			p.out, p.rest = append(p.out, "&lt;"...), p.rest[1:]
		}
	}
}

// maxLinkTagBytes bounds a link's attributes, because the parser copies an unclosed link into every later paragraph.
const maxLinkTagBytes = 200

type pruner struct {
	rest, out []byte
	articles  int         // article elements now open
	misused   []atom.Atom // tags that could not be skipped; trying each one again would be quadratic
}

// text copies text, less its indentation.
func (p *pruner) text(s []byte) {
	if n := skipSpace(s, 0); n > 0 && n == len(s) {
		s = s[:1]
	}
	p.out = append(p.out, s...)
}

func (p *pruner) endTag() {
	name, rest := cutName(p.rest[2:])
	p.rest = after(rest, ">")
	if len(name) == 0 || !isLetter(name[0]) {
		return
	}
	tag := lookUp(name)
	if tag == atom.Article && p.articles > 0 {
		p.articles--
	}
	p.out = append(appendName(append(p.out, "</"...), tag, name), '>')
}

func (p *pruner) startTag() {
	start := len(p.out)
	name, rest := cutName(p.rest[1:])
	tag := lookUp(name)
	p.out = appendName(append(p.out, '<'), tag, name)
	for {
		var a attribute
		if a, rest = cutAttribute(rest); len(a.name) == 0 {
			break
		}
		if keepsAttribute(tag, a) && (tag != atom.A || len(p.out)-start+len(a.whole) <= maxLinkTagBytes) {
			p.out = append(append(p.out, ' '), a.whole...)
		}
	}
	p.out = append(p.out, '>')
	p.rest = after(rest, ">")
	if selfClosing := len(rest) > 0 && rest[0] == '/'; !p.keepsElement(tag, p.out[start:], selfClosing) {
		p.out = p.out[:start]
	}
}

// keepsElement reports whether to keep the start tag just copied, and passes over unwanted content.
func (p *pruner) keepsElement(tag atom.Atom, startTag []byte, selfClosing bool) bool {
	switch tag {
	case atom.Script, atom.Style, atom.Noscript, atom.Iframe, atom.Textarea, atom.Noframes, atom.Noembed:
		if selfClosing {
			return false
		}
		var content []byte
		content, p.rest = cutRawText(p.rest, tag.String())
		if !bytes.Contains(startTag, []byte("ld+json")) {
			return false
		}
		p.out = append(append(p.out, content...), "</script>"...)
	case atom.Svg, atom.Template, atom.Select, atom.Button, atom.Video, atom.Audio, atom.Object, atom.Canvas, atom.Nav:
		return !selfClosing && !p.skip(tag)
	case atom.Aside, atom.Footer:
		return p.articles > 0 || !p.skip(tag) // an article's own may hold its date and author
	case atom.Link:
		return bytes.Contains(startTag, []byte("canonical"))
	case atom.Source, atom.Input:
		return false
	case atom.Article:
		p.articles++
	}
	return true
}

// skip passes over the element just opened, unless it never ends or holds the main heading.
func (p *pruner) skip(tag atom.Atom) bool {
	if slices.Contains(p.misused, tag) {
		return false
	}
	rest, closed := afterElement(p.rest, tag.String())
	if !closed || bytes.Contains(p.rest[:len(p.rest)-len(rest)], []byte("</h1>")) {
		p.misused = append(p.misused, tag)
		return false
	}
	p.rest = rest
	return true
}

// appendName writes formatting tags as spans. The parser copies each unclosed formatting element into
// every later paragraph, which can make a tree hundreds of times the size of its page.
func appendName(out []byte, tag atom.Atom, name []byte) []byte {
	switch tag {
	case atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.Nobr, atom.S, atom.Small, atom.Strike, atom.Strong, atom.Tt, atom.U:
		return append(out, "span"...)
	}
	return append(out, name...)
}

func keepsAttribute(tag atom.Atom, a attribute) bool {
	name := lookUp(a.name)
	switch tag {
	case atom.Meta:
		return name == atom.Content || name == atom.Name || name == atom.Itemprop || name == atom.HttpEquiv || name == atom.Charset ||
			bytes.EqualFold(a.name, []byte("property"))
	case atom.Link, atom.Base:
		return name == atom.Rel || name == atom.Href
	case atom.Html:
		return name == atom.Lang || string(a.name) == "xml:lang" || marksAMP(string(a.name))
	case atom.Script:
		return name == atom.Type
	case atom.Img:
		return false
	case atom.A:
		return name == atom.Class || name == atom.Rel || name == atom.Name
	}
	switch name {
	case atom.Class, atom.Id, atom.Itemprop, atom.Style, atom.Hidden, atom.Datetime, atom.Content:
		return true
	}
	return false
}
