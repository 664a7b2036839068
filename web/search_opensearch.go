package web

import (
	"encoding/xml"
	"net/http"
)

type openSearchDescription struct {
	XMLName       xml.Name        `xml:"http://a9.com/-/spec/opensearch/1.1/ OpenSearchDescription"`
	ShortName     string          `xml:"ShortName"`
	Description   string          `xml:"Description"`
	InputEncoding string          `xml:"InputEncoding"`
	URLs          []openSearchURL `xml:"Url"`
}

type openSearchURL struct {
	Type     string `xml:"type,attr"`
	Template string `xml:"template,attr"`
}

// openSearch lets a browser offer the site as a search engine.
func (s *server) openSearch(*http.Request) (*reply, error) {
	template := func(route string) string { return s.site.Absolute(s.site.Path(route)) + "?q={searchTerms}" }
	return xmlReply("application/opensearchdescription+xml", openSearchDescription{
		ShortName: "Essence", Description: "Search the news", InputEncoding: "UTF-8",
		URLs: []openSearchURL{{"text/html", template("/search")}, {atomType, template("/search.atom")}},
	})
}
