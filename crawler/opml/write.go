package opml

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"

	"essence/internal/news"
)

type document struct {
	XMLName  xml.Name  `xml:"opml"`
	Version  string    `xml:"version,attr"`
	Title    string    `xml:"head>title"`
	Outlines []outline `xml:"body>outline"`
}

type outline struct {
	Text     string    `xml:"text,attr"`
	Type     string    `xml:"type,attr,omitempty"`
	Address  string    `xml:"xmlUrl,attr,omitempty"`
	Children []outline `xml:"outline"`
}

// Write writes feeds as OPML 2.0, with a folder for each section. Addresses keep their
// credentials, without which the file could not restore the list.
func Write(w io.Writer, feeds []news.Feed) error {
	list := document{Version: "2.0", Title: "Essence feeds"}
	folders := map[string]int{}
	for _, feed := range feeds {
		entry := outline{Text: cmp.Or(feed.Title, news.SiteOf(feed.URL)), Type: "rss", Address: feed.URL}
		if feed.IsPage {
			entry.Type = pageType
		}
		if feed.Section == "" {
			list.Outlines = append(list.Outlines, entry)
			continue
		}
		if _, exists := folders[feed.Section]; !exists {
			folders[feed.Section] = len(list.Outlines)
			list.Outlines = append(list.Outlines, outline{Text: feed.Section})
		}
		folder := &list.Outlines[folders[feed.Section]]
		folder.Children = append(folder.Children, entry)
	}
	body, err := xml.MarshalIndent(list, "", "  ")
	if err != nil {
		return fmt.Errorf("write OPML: %w", err)
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, body)
	return err
}
