package web

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"essence/internal/edition"
	"essence/internal/news"
)

// checkAddress refuses what no link of ours holds, and what Postgres would not take as text.
func checkAddress(r *http.Request) error {
	if len(r.URL.Path)+len(r.URL.RawQuery) > maxAddress {
		return problem{http.StatusRequestURITooLong, "The address is longer than " + strconv.Itoa(maxAddress) + " bytes."}
	}
	query, err := url.QueryUnescape(r.URL.RawQuery)
	if address := r.URL.Path + query; err != nil || !utf8.ValidString(address) || strings.ContainsRune(address, 0) {
		return badRequest("The address is not valid text.")
	}
	return nil
}

// pathID reads a numbered part of the path.
func pathID[ID ~int64](r *http.Request, name string) (ID, error) {
	id, err := strconv.ParseInt(r.PathValue(name), 10, 64)
	if err != nil {
		return 0, notFound("There is nothing at this address: it should hold a number.")
	}
	return ID(id), nil
}

// storyAt reads the story that the path's {id} names. If that was merged, the result has another ID.
func (s *server) storyAt(r *http.Request) (story news.Story, merged bool, err error) {
	id, err := pathID[news.StoryID](r, "id")
	if err != nil {
		return story, false, err
	}
	story, err = s.store.Story(r.Context(), id)
	return story, story.ID != id, err
}

// numberParam reads an optional whole number from the query.
func numberParam(r *http.Request, name string, fallback, least, most int) (int, error) {
	given := r.URL.Query().Get(name)
	if given == "" {
		return fallback, nil
	}
	n, err := strconv.Atoi(given)
	if err != nil || n < least || n > most {
		return 0, badRequest("“%s” must be a whole number from %d to %d.", name, least, most)
	}
	return n, nil
}

// parseDay reads a date such as 2026-04-16, and returns when that day begins in the site's time zone.
func (s *server) parseDay(date string) (time.Time, error) {
	noon, err := time.ParseInLocation(time.DateOnly+" 15", date+" 12", s.site.Location)
	if err != nil {
		return noon, badRequest("“%.40s” is not a date. Write it as 2026-04-16.", date)
	}
	return edition.Midnight(noon, 0), nil
}

// period is the given number of days up to the end of date or, when that is empty, up to the newest article.
func (s *server) period(date string, days int, newest time.Time) (edition.Period, error) {
	if date == "" {
		return edition.Latest(newest, days), nil
	}
	day, err := s.parseDay(date)
	return edition.Days(day, days, newest), err
}
