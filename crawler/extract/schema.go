package extract

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// schema is a page's schema.org description, from its JSON-LD. It is read with gjson because publishers'
// JSON is often slightly invalid, and each property may be a string, an object or a list of either.
type schema struct {
	article gjson.Result // the first thing that is an article
	page    gjson.Result // the first thing that is a web page
	site    string       // the web site's name
	types   []string     // of the article and the page
	named   []gjson.Result
}

const maxSchemaBytes = 1 << 20

// read takes in one script.
func (s *schema) read(script string) {
	script = strings.Replace(script, "<![CDATA[", "", 1)
	start := strings.IndexAny(script, "[{") // past any comment mark
	if start < 0 || len(script) > maxSchemaBytes {
		return
	}
	for _, thing := range gjson.Parse(script[start:]).Array() {
		s.add(thing)
		for _, member := range thing.Get(`\@graph`).Array() {
			s.add(member)
		}
	}
}

func (s *schema) add(thing gjson.Result) {
	const maxTypes, maxNamed = 8, 50
	types := thing.Get(`\@type`).Array()
	for _, t := range types[:min(len(types), maxTypes)] {
		switch name := t.Str; {
		case strings.HasSuffix(name, "Article") || strings.HasSuffix(name, "Posting") || name == "Report":
			if !s.article.Exists() {
				s.article = thing
			}
			if s.article.Raw == thing.Raw || name == "LiveBlogPosting" {
				s.types = append(s.types, name)
			}
		case strings.HasSuffix(name, "Page") || strings.HasSuffix(name, "Gallery"):
			if !s.page.Exists() {
				s.page, s.types = thing, append(s.types, name)
			}
		case name == "WebSite":
			s.site = unescape(thing.Get("name").Str)
		case (name == "Person" || strings.HasSuffix(name, "Organization")) && len(s.named) < maxNamed:
			s.named = append(s.named, thing)
		}
	}
}

func (s *schema) is(typ string) bool { return slices.Contains(s.types, typ) }

func (s *schema) get(property string) gjson.Result {
	if value := s.article.Get(property); value.Exists() {
		return value
	}
	return s.page.Get(property)
}

// texts returns a property's distinct values: for things, their names.
func (s *schema) texts(property string) []string {
	const maxValues = 8
	var texts []string
	values := s.get(property).Array()
	for _, value := range values[:min(len(values), maxValues)] {
		if value.IsObject() {
			value = s.nameOf(value)
		}
		if text := unescape(value.String()); text != "" && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

func (s *schema) text(property string) string {
	if texts := s.texts(property); len(texts) > 0 {
		return texts[0]
	}
	return ""
}

// nameOf returns a thing's name, following its reference if it is described elsewhere.
func (s *schema) nameOf(thing gjson.Result) gjson.Result {
	if id := thing.Get(`\@id`).Str; id != "" {
		if i := slices.IndexFunc(s.named, func(other gjson.Result) bool { return other.Get(`\@id`).Str == id }); i >= 0 {
			thing = s.named[i]
		}
	}
	return thing.Get("name")
}

func (s *schema) image() string {
	for _, image := range s.get("image").Array() {
		if image.IsObject() {
			image = image.Get("url")
		}
		if image.Str != "" {
			return image.Str
		}
	}
	return ""
}
