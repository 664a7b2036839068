// Package views draws the site's pages from values that handlers have read.
package views

import (
	"strconv"
	"time"

	"essence/internal/news"
)

// Site is what all pages have in common. Pages and their parts are its methods.
type Site struct {
	Links

	Location  *time.Location
	Now       func() time.Time
	Indexable bool
	Demo      bool
	Admin     bool
}

// Page is what the layout needs to know about one page.
type Page struct {
	Title  string
	Route  string       // the masthead's link to mark as current, such as "/week"
	Query  string       // fills the search box
	Feed   string       // link to the page's Atom feed, if it has one
	Story  news.StoryID // the one that the operator could correct from here
	Wide   bool         // the whole sheet rather than one column of prose
	Reload bool         // the script loads it again every few seconds
}

// Count writes a number with its noun: "1 outlet", "1,200 outlets".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Grouped(n) + " " + many
}

// Grouped writes a number with commas: "1,200".
func Grouped(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Date writes a day, with its year unless that is this one: "16 Apr".
func (s Site) Date(t time.Time) string {
	t = t.In(s.Location)
	if t.Year() == s.Now().In(s.Location).Year() {
		return t.Format("2 Jan")
	}
	return t.Format("2 Jan 2006")
}

// Moment writes a day and time: "16 Apr, 14:20".
func (s Site) Moment(t time.Time) string {
	return s.Date(t) + t.In(s.Location).Format(", 15:04")
}

// Stamp writes a day and time with its zone: "16 Apr, 14:20 CEST".
func (s Site) Stamp(t time.Time) string { return s.Moment(t) + " " + s.zone(t) }

// clock writes a time as briefly as a page about the given day allows: "14:20", "Thu 14:20" or in full.
func (s Site) clock(t, day time.Time) string {
	switch apart := day.Sub(t); {
	case s.Date(t) == s.Date(day):
		return t.In(s.Location).Format("15:04")
	case apart > 0 && apart < 6*24*time.Hour:
		return t.In(s.Location).Format("Mon\u00a015:04")
	}
	return s.Moment(t)
}

func (s Site) zone(t time.Time) string {
	name, _ := t.In(s.Location).Zone()
	if name == "" || name[0] == '+' || name[0] == '-' { // many zones have no abbreviation
		return t.In(s.Location).Format("UTC-07:00")
	}
	return name
}

func machineTime(t time.Time) string { return t.UTC().Format(time.RFC3339) }
