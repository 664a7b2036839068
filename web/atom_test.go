package web_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/mmcdole/gofeed/atom"

	"essence/web"
)

// feedReader remembers entries by their id and date, as the most forgetful feed readers do.
type feedReader struct {
	site *site
	link string
	seen []string
}

// poll returns the entries that the reader would show as new.
func (r *feedReader) poll() (unread []*atom.Entry) {
	r.site.t.Helper()
	feed, err := new(atom.Parser).Parse(r.site.get(r.link).Body)
	r.site.must(err)
	if feed.ID == "" || feed.Title == "" || feed.UpdatedParsed == nil || len(feed.Authors) == 0 {
		r.site.t.Errorf("%s lacks what RFC 4287 requires: %v", r.link, feed)
	}
	for _, entry := range feed.Entries {
		if !slices.Contains(r.seen, entry.ID+entry.Updated) {
			r.seen, unread = append(r.seen, entry.ID+entry.Updated), append(unread, entry)
		}
	}
	return unread
}

func TestAtomRepeatsOnlyForRealNews(t *testing.T) {
	t.Parallel()
	s := newSite(t, capsizes)
	s.configure("https://essence.test/news", web.Options{})
	story := s.story(capsizes.Title)
	readers := []*feedReader{
		{site: s, link: "/news/feed.atom"},
		{site: s, link: "/news/feed.atom?section=national"},
		{site: s, link: "/news/search.atom?q=Marigold"},
	}
	follower := &feedReader{site: s, link: "/news" + story + "/feed.atom"}
	expect := func(r *feedReader, phrase string) {
		t.Helper()
		unread := r.poll()
		if len(unread) != 1 || !strings.Contains(unread[0].Content.Value, phrase) || !strings.HasPrefix(unread[0].Links[0].Href, "https://essence.test/news"+story) {
			t.Fatalf("%s: want one entry with %q, got %+v", r.link, phrase, unread)
		}
	}

	for _, r := range append(readers, follower) {
		expect(r, "Four people were killed")
	}

	s.publish(searchGoesOn) // more of the same, which at most the story's own feed may mention
	for _, r := range readers {
		if unread := r.poll(); len(unread) > 0 {
			t.Errorf("%s repeats the story: %+v", r.link, unread[0])
		}
	}
	for _, entry := range follower.poll() {
		if strings.Contains(entry.Content.Value, "Four people were killed") {
			t.Errorf("the story's feed repeats a sentence: %s", entry.Content.Value)
		}
	}

	s.publish(tollRises)
	for _, r := range append(readers, follower) {
		expect(r, "People killed: <")
		if unread := r.poll(); len(unread) > 0 {
			t.Errorf("%s changes with no news", r.link)
		}
	}
}

func TestAtomKeepsToItsTopicAndEscapesText(t *testing.T) {
	t.Parallel()
	marked := otters
	marked.Title = "Otters <b>return</b> & ]]> stay"
	marked.Text = strings.Replace(otters.Text, "been filmed", "been <img src=x> filmed", 1)
	s := newSite(t, marked, libraryOpens)
	for _, link := range []string{"/feed.atom?section=science", "/search.atom?q=otters"} {
		unread := (&feedReader{site: s, link: link}).poll()
		if len(unread) != 1 || unread[0].Title != marked.Title || !strings.Contains(unread[0].Content.Value, "&lt;img") {
			t.Errorf("%s has %+v", link, unread)
		}
	}
	if unread := (&feedReader{site: s, link: "/search.atom?q=zeppelin"}).poll(); len(unread) > 0 {
		t.Errorf("a search that finds nothing has %+v", unread)
	}
}
