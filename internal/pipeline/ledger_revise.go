package pipeline

import (
	"cmp"
	"slices"
	"time"

	"essence/crawler"
	"essence/internal/news"
	"essence/internal/store"
)

// revise adds an arrival's text to an article, if it is a real edit.
func (l *ledger) revise(r *record, a arrival, now time.Time) {
	last, next := *r.latest(), *a.latest()
	imported := a.link == nil
	// A page may go back to an earlier text, but a file that holds one tells nothing new.
	compared := r.texts[len(r.texts)-1:]
	if imported {
		compared = r.texts
	}
	same := func(known news.Article) bool { return !crawler.Edited(l.cleaned(known), next) }
	completes := last.Partial && !next.Partial // not the outlet's edit: we have only now got the page
	if last.TextDropped || next.Partial && !last.Partial || (imported || !completes) && slices.ContainsFunc(compared, same) {
		l.tally.Unchanged++
		return
	}
	isUndated := false
	switch {
	case completes, !imported && l.standsIn(last, a.link):
		next.Edited = last.Edited
	case !imported:
		next.Edited = now
	case next.Edited.After(last.At()): // the file says when it was seen
	case next.Published.After(last.At()):
		next.Edited = next.Published
	case r.id == 0 || next.URL != last.URL: // an archive holds both texts under one time
		next.Edited, isUndated = last.At(), true
	default:
		next.Edited = now
	}
	// Until its page was had, an aggregator's link may have been credited to the aggregator.
	if next.Published = last.Published; !completes {
		next.Outlet = last.Outlet
	}
	if !imported { // a page alone may not tell what its feed did
		next.Kind, next.Author, next.Image = cmp.Or(next.Kind, last.Kind), cmp.Or(next.Author, last.Author), cmp.Or(next.Image, last.Image)
	}
	if len(r.texts) == r.stored {
		l.changed = append(l.changed, r)
	}
	// Reports grow, so of two texts with one time the clearly shorter came first.
	if n := len(r.texts); isUndated && n > r.stored && 10*len(next.Text) < 9*len(last.Text) {
		next.Edited, last.Edited = last.Edited, next.Edited
		r.texts[n-1], next = next, last
	}
	r.texts = append(r.texts, next)
	l.tally.Revised++
}

// standsIn reports whether a stored text is still its feed's, taken while the page could not be had.
func (l *ledger) standsIn(stored news.Article, link *store.Link) bool {
	listed := stored
	listed.Text = link.Entry.Text
	return !link.Recheck && stored.Title == link.Entry.Title && l.cleaned(stored).Text == l.cleaned(listed).Text
}
