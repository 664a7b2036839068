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
	repeats  map[string]*crawler.Repeats // by site, for fetched arrivals only

	changed []*record
	learned []address
	tally   Tally
}

// openLedger reads every stored article that one of the arrivals might be, and learns what their outlets repeat.
func openLedger(ctx context.Context, in *store.Intake, arrivals []arrival) (*ledger, error) {
	inquiry := store.Inquiry{Contemporaries: mostContemporaries}
	var ids []news.ArticleID
	for _, a := range arrivals {
		for _, address := range a.addresses {
			inquiry.Keys = append(inquiry.Keys, address.key)
		}
		inquiry.Articles = append(inquiry.Articles, *a.latest())
		if a.link != nil {
			inquiry.Repeating = append(inquiry.Repeating, a.latest().Outlet.Site)
			ids = append(ids, a.link.SameGUID)
		}
	}
	known, err := in.Inquire(ctx, inquiry)
	if err != nil {
		return nil, err
	}
	for _, address := range known.Addresses {
		ids = append(ids, address.Article)
	}
	texts, err := in.Texts(ctx, slices.DeleteFunc(append(ids, known.Contemporaries...), func(id news.ArticleID) bool { return id == 0 }))
	if err != nil {
		return nil, err
	}

	l := &ledger{
		byKey: map[string]*record{}, byID: map[news.ArticleID]*record{}, byMoment: map[moment][]*record{},
		repeats: map[string]*crawler.Repeats{},
	}
	for id, revisions := range texts {
		l.byID[id] = &record{id: id, texts: revisions, stored: len(revisions)}
	}
	for _, address := range known.Addresses {
		l.byKey[address.Key] = cmp.Or(l.byID[address.Article], &record{erased: true})
	}
	for _, id := range slices.Backward(known.Contemporaries) {
		if r := l.byID[id]; r != nil {
			l.remember(r)
		}
	}
	l.learnRepeats(arrivals, known.Repeats)
	return l, nil
}

// learnRepeats comes before any arrival is entered, so that a first crawl cleans even its first pages.
// An import's texts are the operator's, and stay as they are.
func (l *ledger) learnRepeats(arrivals []arrival, memories map[string][]byte) {
	for _, a := range arrivals {
		if a.link == nil {
			continue
		}
		article := a.latest()
		site := article.Outlet.Site
		if l.repeats[site] == nil {
			l.repeats[site] = crawler.DecodeRepeats(memories[site])
		}
		if r := l.byID[a.link.Article]; r == nil || r.latest().Partial {
			l.repeats[site].Learn(cmp.Or(a.link.Entry.Title, article.Title), article.Text)
		}
	}
}

// cleaned returns a text without what its outlet is now known to repeat.
func (l *ledger) cleaned(a news.Article) news.Article {
	if repeats := l.repeats[a.Outlet.Site]; repeats != nil {
		a.Text = repeats.Strip(a.Text)
	}
	return a
}

func (l *ledger) remember(r *record) {
	at := momentOf(r.latest())
	records := append(l.byMoment[at], r)
	l.byMoment[at] = records[max(0, len(records)-mostContemporaries):]
}

// enter reports whether an arrival brought anything new.
func (l *ledger) enter(a arrival, now time.Time) bool {
	if a.link != nil {
		a.texts = []news.Article{l.repeats[a.latest().Outlet.Site].Clean(*a.latest(), a.link.Entry)}
	}
	unchanged := l.tally.Unchanged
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
	return l.tally.Unchanged == unchanged
}

// identify finds the article that an arrival is a text of. An address that we followed proves it.
// A canonical link, a GUID, or one outlet and publication time do so only if the texts agree.
func (l *ledger) identify(a arrival) *record {
	var suspects []*record
	if a.link != nil {
		suspects = append(suspects, l.byID[a.link.SameGUID])
	}
	for _, address := range a.addresses {
		if r := l.byKey[address.key]; r != nil && (!address.claimed || r.erased) {
			return r
		}
		suspects = append(suspects, l.byKey[address.key])
	}
	for _, r := range append(suspects, l.byMoment[momentOf(a.latest())]...) {
		if r != nil && crawler.SameReport(l.cleaned(*r.latest()), *a.latest()) {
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
