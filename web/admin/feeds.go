package admin

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/a-h/templ"

	"essence/crawler"
	"essence/crawler/opml"
	"essence/internal/news"
	"essence/internal/text"
	"essence/web/views"
)

// longestName is the most characters in the name of a section or an outlet.
const longestName = 100

// feedFilters are the list's tabs, by the value of the field "show".
var feedFilters = []struct {
	show, name string
	keeps      func(news.Feed) bool
}{
	{"", "All", func(news.Feed) bool { return true }},
	{"failing", "Failing", inTrouble},
	{"paused", "Paused", isPaused},
}

func isPaused(f news.Feed) bool { return f.Paused }

func inTrouble(f news.Feed) bool { return !f.Paused && (f.Retired || f.Failures > 0) }

func feedName(f news.Feed) string { return cmp.Or(f.Title, crawler.Host(f.URL)) }

// feedList is one page of the feeds that pass a filter.
type feedList struct {
	counts   []int // for each of feedFilters
	sections []section
	hasNext  bool
}

type section struct {
	name          string
	active, total int // feeds that are not paused, and all
	listed        []news.Feed
}

func (s *server) feeds(r *http.Request, f frame) (templ.Component, error) {
	all, err := s.Store.Feeds(r.Context())
	if err != nil {
		return nil, err
	}
	var list feedList
	shown := all
	for _, filter := range feedFilters {
		kept := slices.DeleteFunc(slices.Clone(all), func(feed news.Feed) bool { return !filter.keeps(feed) })
		if list.counts = append(list.counts, len(kept)); filter.show == r.Form.Get("show") {
			shown = kept
		}
	}
	shown = shown[min(len(shown), (pageNumber(r.Form)-1)*perPage):]
	list.hasNext, list.sections = len(shown) > perPage, sectionsOf(all, shown[:min(len(shown), perPage)])
	return f.feedsPage(list), nil
}

// sectionsOf returns every section, with those of its feeds that are listed. Both lists are in order of section.
func sectionsOf(all, listed []news.Feed) (sections []section) {
	for i, feed := range all {
		if i == 0 || feed.Section != all[i-1].Section {
			sections = append(sections, section{name: feed.Section})
		}
		last := &sections[len(sections)-1]
		if last.total++; !feed.Paused {
			last.active++
		}
		if len(listed) > 0 && listed[0].ID == feed.ID {
			last.listed, listed = append(last.listed, feed), listed[1:]
		}
	}
	return sections
}

func typedName(r *http.Request, field string) (string, error) {
	name := text.CleanLine(r.Form.Get(field))
	if utf8.RuneCountInString(name) > longestName {
		return "", refuse("a name may have at most %d characters", longestName)
	}
	return name, nil
}

func (s *server) addFeed(r *http.Request) (done, error) {
	section, err := typedName(r, "into")
	if err != nil {
		return done{}, err
	}
	ctx, cancel := context.WithTimeout(r.Context(), patience-10*time.Second) // so that a silent site is still explained
	defer cancel()
	feed, err := s.Discover(ctx, r.Form.Get("address"))
	if err != nil {
		return done{}, refuse("that was not added: %v", err)
	}
	feed.Section = section
	added, err := s.Store.AddFeeds(r.Context(), []news.Feed{feed}, crawler.Host)
	verb := "Following"
	if added == 0 {
		verb = "Already following"
	}
	return done{s.Site.Path("/admin/feeds"), fmt.Sprintf("%s %s at %s", verb, feedName(feed), crawler.Redact(feed.URL))}, err
}

func (s *server) importFeeds(r *http.Request) (done, error) {
	file, _, err := r.FormFile("list")
	if err != nil {
		return done{}, refuse("choose a file to upload")
	}
	defer file.Close()
	feeds, err := opml.Read(file)
	if err != nil {
		return done{}, refuse("nothing was added: %v", err)
	}
	added, err := s.Store.AddFeeds(r.Context(), feeds, crawler.Host)
	return done{s.Site.Path("/admin/feeds"), fmt.Sprintf("Added %s; %d already there.", views.Count(added, "feed", "feeds"), len(feeds)-added)}, err
}

func (s *server) exportFeeds(w http.ResponseWriter, r *http.Request) error {
	feeds, err := s.Store.Feeds(r.Context())
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/x-opml; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="essence.opml"`)
	return opml.Write(w, feeds)
}
