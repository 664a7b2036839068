package pipeline

import (
	"cmp"
	"context"
	"slices"
	"time"

	"essence/crawler"
	"essence/internal/news"
	"essence/internal/store"
)

// mostContemporaries bounds the texts that an arrival is compared with when its outlet dates many alike.
const mostContemporaries = 20

// record is one article, stored or about to be.
type record struct {
	id     news.ArticleID // 0 while it is new
	texts  []news.Article // oldest first
	stored int            // how many of them are in the database
	erased bool
}

func (r *record) latest() *news.Article { return &r.texts[len(r.texts)-1] }

// moment is when an outlet published something.
type moment struct {
	site   string
	micros int64
}

func momentOf(a *news.Article) moment { return moment{a.Outlet.Site, a.Published.UnixMicro()} }

// ledger decides which arrivals are new articles, which are edits, and which we already have.
type ledger struct {
	byKey    map[string]*record
	byID     map[news.ArticleID]*record
	byMoment map[moment][]*record

	changed []*record
	learned []address
	tally   Tally
}

// openLedger reads every stored article that one of the arrivals might be.
func openLedger(ctx context.Context, in *store.Intake, arrivals []arrival) (*ledger, error) {
	var keys []string
	var articles []news.Article
	var ids []news.ArticleID
	for _, a := range arrivals {
		for _, address := range a.addresses {
			keys = append(keys, address.key)
		}
		articles = append(articles, *a.latest())
		if a.sameGUID() != 0 {
			ids = append(ids, a.sameGUID())
		}
	}
	known, err := in.Addresses(ctx, keys)
	if err != nil {
		return nil, err
	}
	contemporaries, err := in.Contemporaries(ctx, articles, mostContemporaries)
	if err != nil {
		return nil, err
	}
	for _, address := range known {
		ids = append(ids, address.Article)
	}
	texts, err := in.Texts(ctx, append(ids, contemporaries...))
	if err != nil {
		return nil, err
	}

	l := &ledger{byKey: map[string]*record{}, byID: map[news.ArticleID]*record{}, byMoment: map[moment][]*record{}}
	for id, revisions := range texts {
		l.byID[id] = &record{id: id, texts: revisions, stored: len(revisions)}
	}
	for _, address := range known {
		l.byKey[address.Key] = cmp.Or(l.byID[address.Article], &record{erased: true})
	}
	for _, id := range slices.Backward(contemporaries) {
		if r := l.byID[id]; r != nil {
			l.remember(r)
		}
	}
	return l, nil
}

func (l *ledger) remember(r *record) {
	at := momentOf(r.latest())
	records := append(l.byMoment[at], r)
	l.byMoment[at] = records[max(0, len(records)-mostContemporaries):]
}

func (l *ledger) enter(a arrival, now time.Time) {
	switch r := l.identify(a); {
	case r == nil:
		r = &record{texts: slices.Clone(a.texts)}
		l.changed = append(l.changed, r)
		l.remember(r)
		l.learn(a.addresses, r)
		l.tally.New++
	case r.erased:
		l.tally.Unchanged++
	default:
		l.learn(a.addresses, r)
		l.revise(r, a, now)
	}
}

// identify finds the article that an arrival is a text of. An address that we followed proves it.
// A canonical link, a GUID, or one outlet and publication time do so only if the texts agree.
func (l *ledger) identify(a arrival) *record {
	suspects := []*record{l.byID[a.sameGUID()]}
	for _, address := range a.addresses {
		if r := l.byKey[address.key]; r != nil && (!address.claimed || r.erased) {
			return r
		}
		suspects = append(suspects, l.byKey[address.key])
	}
	for _, r := range append(suspects, l.byMoment[momentOf(a.latest())]...) {
		if r != nil && crawler.MostlySame(r.latest().Text, a.latest().Text) {
			return r
		}
	}
	return nil
}

func (l *ledger) learn(addresses []address, r *record) {
	for _, a := range addresses {
		if l.byKey[a.key] == nil {
			l.byKey[a.key] = r
			l.learned = append(l.learned, a)
		}
	}
}

// revise appends an arrival's text to an article, if it is a real edit.
func (l *ledger) revise(r *record, a arrival, now time.Time) {
	last, next := *r.latest(), *a.latest()
	imported := a.link == nil
	// A page may go back to an earlier text, but a file that holds one tells nothing new.
	compared := r.texts[len(r.texts)-1:]
	if imported {
		compared = r.texts
	}
	same := func(known news.Article) bool { return !crawler.Edited(known, next) }
	if last.TextDropped || next.Partial && !last.Partial || slices.ContainsFunc(compared, same) {
		l.tally.Unchanged++
		return
	}
	switch {
	case last.Partial && !next.Partial: // not the outlet's edit: we have only now got the page
		next.Edited = last.Edited
	case !imported:
		next.Edited = now
	case next.Edited.After(last.At()): // the file says when it was seen
	case next.Published.After(last.At()):
		next.Edited = next.Published
	case r.id == 0: // an archive holds both texts under one time
		next.Edited = last.At()
	default:
		next.Edited = now
	}
	next.Published, next.Outlet = last.Published, last.Outlet
	if len(r.texts) == r.stored {
		l.changed = append(l.changed, r)
	}
	r.texts = append(r.texts, next)
	l.tally.Revised++
}
