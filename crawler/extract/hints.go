package extract

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// hint is what an element's tag, class or id suggests about its content.
type hint uint16

const (
	furniture  hint = 1 << iota // surrounds or interrupts articles
	discussion                  // readers' comments, which are prose and often longer than the article
	caption
	hidden
	bodyHint // holds an article's text
	dateHint
	bylineHint
	updateHint // of a date: it is not the first publication

	unwanted = furniture | discussion | caption | hidden
)

// hintsOf returns the hints of an element, and its class.
func hintsOf(n *html.Node) (hints hint, class string) {
	for _, a := range n.Attr {
		switch a.Key {
		case "class":
			class = a.Val
			for name := range strings.FieldsSeq(a.Val) {
				hints |= hintsOfName(name)
			}
		case "itemprop":
			hints |= hintsOfName(a.Val)
		case "id":
			if !isAnchor(n, a.Val) {
				hints |= hintsOfName(a.Val)
			}
		case "rel":
			if a.Val == "author" {
				hints |= bylineHint
			}
		case "hidden":
			if !strings.HasPrefix(attr(n, "id"), "S:") { // React streams content in hidden, then moves it
				hints |= hidden
			}
		case "style":
			if strings.Contains(a.Val, "display:none") || strings.Contains(a.Val, "display: none") {
				hints |= hidden
			}
		}
	}
	switch n.DataAtom {
	case atom.Html, atom.Body, atom.Main:
		hints = 0 // their classes describe the whole page: "has-sidebar"
	case atom.Nav, atom.Aside, atom.Footer, atom.Header, atom.Form, atom.Dialog, atom.Menu, atom.Address, atom.Label:
		hints |= furniture
	case atom.Figcaption:
		hints |= caption
	case atom.Time:
		hints |= furniture | dateHint
	}
	return hints, class
}

// isAnchor reports whether an id was made from a heading's words, as in "the-cost-of-social-care".
func isAnchor(n *html.Node, id string) bool {
	return n.DataAtom == atom.H2 || n.DataAtom == atom.H3 || strings.Count(id, "-")+strings.Count(id, "_") > 3
}

// hintsOfName reads one class name or id, such as "relatedLinks" or "post__share-bar", word by word.
func hintsOfName(name string) hint {
	switch name {
	case "hidden", "hide", "sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text":
		return hidden
	}
	if strings.ContainsAny(name, ":[") {
		return 0 // a utility class, which describes looks
	}
	var hints hint
	var buffer [24]byte
	ofArticle := false
	for first := true; name != ""; first = false {
		var word []byte
		word, name = cutWord(buffer[:0], name)
		switch string(word) {
		case "has", "no", "with", "without", "not", "is", "enable", "enabled":
			return hints // what follows is a state of the element, not its role
		case "tag", "category", "format", "type", "status":
			if first && name != "" {
				return 0 // what follows is a topic
			}
		case "article", "entry", "post", "story", "news":
			ofArticle = true
		case "body", "content", "text":
			if ofArticle && name == "" {
				hints |= bodyHint
			}
		}
		hints |= hintOfWord(word)
	}
	return hints
}

// cutWord appends the first word of a name to word, in lower case. Words end at punctuation, digits and humps.
func cutWord(word []byte, name string) ([]byte, string) {
	i := 0
	for i < len(name) && !isLetter(name[i]) {
		i++
	}
	for start := i; i < len(name) && isLetter(name[i]); i++ {
		if i > start && name[i] < 'a' && name[i-1] >= 'a' {
			break
		}
		word = append(word, name[i]|0x20)
	}
	return word, name[i:]
}

// hintOfWord is the vocabulary of class names. It is a switch because that is much faster than a map.
func hintOfWord(word []byte) hint {
	switch string(word) {
	case "nav", "navbar", "navigation", "menu", "breadcrumb", "breadcrumbs", "pagination", "pager", "toolbar", "toc",
		"sidebar", "aside", "rail", "footer", "masthead", "copyright", "disclaimer", "disclosure", "legal",
		"related", "relatedposts", "recommended", "recommendation", "recommendations", "recirc", "recirculation",
		"popular", "trending", "teaser", "teasers", "readmore", "outbrain", "taboola", "tags", "topics", "keywords",
		"share", "shares", "sharing", "sharedaddy", "social", "follow", "print", "feedback", "rating",
		"ad", "ads", "advert", "adverts", "advertisement", "advertising", "sponsor", "sponsored", "promo", "promotion", "banner",
		"newsletter", "newsletters", "signup", "subscribe", "subscription", "donate", "donation", "cta", "login", "register",
		"modal", "popup", "overlay", "tooltip", "button", "btn", "search", "meta", "bio", "nocontent",
		"gallery", "slideshow", "slider", "carousel", "player", "podcast", "poll", "infobox", "factbox", "pullquote",
		"cookie", "cookies", "consent", "gdpr", "placeholder", "whatsapp":
		return furniture
	case "comment", "comments", "commentlist", "disqus", "respond", "replies", "kommentare", "comentarios":
		return discussion
	case "caption", "figcaption", "credit", "credits":
		return caption
	case "articlebody", "storybody", "articletext", "bodytext":
		return bodyHint
	case "author", "authors", "byline", "autor": //nolint:misspell // German and Spanish
		return furniture | bylineHint
	case "date", "time", "timestamp", "datetime", "published", "pubdate", "posted", "datum", "fecha":
		return furniture | dateHint
	case "updated", "modified", "update":
		return updateHint
	}
	return 0
}
