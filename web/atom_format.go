package web

import (
	"encoding/xml"
	"fmt"
	"net/http"
	"time"
)

const atomType = "application/atom+xml"

// atomFeed is a feed as RFC 4287 defines it.
type atomFeed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Updated time.Time   `xml:"updated"`
	Author  string      `xml:"author>name"`
	Links   []atomLink  `xml:"link"`
	Entries []atomEntry `xml:"entry"`
}

type atomEntry struct {
	Language string      `xml:"xml:lang,attr,omitempty"`
	ID       string      `xml:"id"`
	Title    string      `xml:"title"`
	Updated  time.Time   `xml:"updated"`
	Link     atomLink    `xml:"link"`
	Content  atomContent `xml:"content"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr"`
	Href string `xml:"href,attr"`
}

type atomContent struct {
	Type string `xml:"type,attr"`
	Body string `xml:",chardata"`
}

// feedReply sends entries as the feed of a page of this site.
func (s *server) feedReply(r *http.Request, title, page string, entries []atomEntry) (*reply, error) {
	self := s.site.Absolute(s.site.Path(r.URL.Path))
	if query := r.URL.Query().Encode(); query != "" {
		self += "?" + query
	}
	feed := atomFeed{
		ID: self, Title: title + " · Essence", Author: "Essence", Entries: entries,
		Updated: time.Unix(0, 0).UTC(), // the clock would change an empty feed's ETag at each poll
		Links:   []atomLink{{"self", self}, {"alternate", s.site.Absolute(page)}},
	}
	if s.site.Demo {
		feed.Title += " (fiction)"
	}
	for _, entry := range entries {
		if entry.Updated.After(feed.Updated) {
			feed.Updated = entry.Updated
		}
	}
	return xmlReply(atomType, feed)
}

func xmlReply(contentType string, document any) (*reply, error) {
	body, err := xml.Marshal(document)
	if err != nil {
		return nil, fmt.Errorf("encode the answer: %w", err)
	}
	return newReply(contentType+"; charset=utf-8", append([]byte(xml.Header), body...)), nil
}
