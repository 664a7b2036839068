package newsroom

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/xml"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"time"
)

const (
	feedPath = "/feed.xml"
	feedSize = 500
)

//go:embed page.html
var pageHTML string

var pageTemplate = template.Must(template.New("page").Parse(pageHTML))

// page is what page.html shows: an article, or without one the outlet's home page.
type page struct {
	Outlet  outlet
	Article *posted
}

// writer renders one of an outlet's files. The article is nil unless the route names one.
type writer func(io.Writer, outlet, *posted) error

func (n *Newsroom) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", n.file("text/html; charset=utf-8", writePage))
	mux.Handle("GET /robots.txt", n.file("text/plain; charset=utf-8", writeRobots))
	mux.Handle("GET "+feedPath, n.file("application/rss+xml", writeFeed))
	mux.Handle("GET /{section}/{slug}", n.file("text/html; charset=utf-8", writePage))
	mux.Handle("GET /{section}/{slug}/lead.jpg", n.file("image/jpeg", writePicture))
	return mux
}

// file serves what write renders, with an ETag that conditional requests can use.
func (n *Newsroom) file(contentType string, write writer) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		o, found := n.visit(r)
		var article *posted
		if slug := r.PathValue("slug"); found && slug != "" {
			i := o.find(slug)
			if found = i >= 0; found {
				article = &o.Articles[i]
			}
		}
		if !found {
			http.NotFound(w, r)
			return
		}
		var body bytes.Buffer
		if err := write(&body, o, article); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(body.Bytes())))
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body.Bytes()))
	}
}

func writePage(w io.Writer, o outlet, article *posted) error {
	return pageTemplate.Execute(w, page{Outlet: o, Article: article})
}

func writeRobots(w io.Writer, _ outlet, _ *posted) error {
	_, err := io.WriteString(w, "User-agent: *\nDisallow: /subscribers/\n")
	return err
}

type rss struct {
	Version     string    `xml:"version,attr"`
	Atom        string    `xml:"xmlns:atom,attr"`
	Title       string    `xml:"channel>title"`
	Link        string    `xml:"channel>link"`
	Description string    `xml:"channel>description"`
	Items       []rssItem `xml:"channel>item"`
}

type rssItem struct {
	Title       string `xml:"title"`
	Link        string `xml:"link"`
	GUID        string `xml:"guid"`
	Published   string `xml:"pubDate"`
	Updated     string `xml:"atom:updated"`
	Category    string `xml:"category"`
	Description string `xml:"description"`
}

func writeFeed(w io.Writer, o outlet, _ *posted) error {
	feed := rss{
		Version: "2.0", Atom: "http://www.w3.org/2005/Atom",
		Title: o.Name, Link: o.Origin + "/", Description: "A fictional outlet.",
	}
	for _, p := range o.Latest(feedSize) {
		feed.Items = append(feed.Items, rssItem{
			Title: p.Title, Link: p.URL, GUID: p.URL, Category: p.Section,
			Published:   p.Published.Format(time.RFC1123Z),
			Updated:     p.Modified.Format(time.RFC3339Nano),
			Description: template.HTMLEscapeString(p.Teaser()),
		})
	}
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	return xml.NewEncoder(w).Encode(feed)
}
