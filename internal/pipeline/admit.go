package pipeline

import (
	"cmp"
	"context"
	"slices"
	"time"

	"essence/crawler"
	"essence/internal/news"
	"essence/internal/store"
	"essence/internal/text"
)

// arrival is an article on its way in, from a page or a file.
type arrival struct {
	texts     []news.Article // oldest first; none when a fetch gave nothing
	addresses []address
	link      *store.Link    // nil for an import
	outcome   *store.Outcome // nil unless the link was owed a fetch
}

func (a *arrival) latest() *news.Article { return &a.texts[len(a.texts)-1] }

// address is one way to an article.
type address struct {
	key, url string
	// claimed is a canonical link that we did not follow. Some sites give one to many pages.
	claimed bool
}

// addressesOf keys the addresses of one page, among which is its canonical link, if it has one.
func addressesOf(urls []string, canonical string) []address {
	var addresses []address
	for _, url := range urls {
		key, err := crawler.Key(url)
		if err != nil {
			continue
		}
		if i := slices.IndexFunc(addresses, func(a address) bool { return a.key == key }); i >= 0 {
			addresses[i].claimed = false // named twice, so also followed
		} else {
			addresses = append(addresses, address{key: key, url: url, claimed: url == canonical && len(addresses) > 0})
		}
	}
	return addresses
}

// Tally counts what became of arriving articles.
type Tally struct {
	New       int
	Revised   int
	Unchanged int // or erased for good
	Failed    int // each is logged
}

func (t *Tally) add(other Tally) {
	t.New += other.New
	t.Revised += other.Revised
	t.Unchanged += other.Unchanged
	t.Failed += other.Failed
}

// admit stores arrivals as new articles or as revisions. One that cannot be stored costs only itself.
func (p *Pipeline) admit(ctx context.Context, arrivals []arrival) (Tally, error) {
	var tally Tally
	err := contain(func() (err error) {
		tally, err = p.admitTogether(ctx, arrivals)
		return err
	})
	switch {
	case !isPoison(err):
		p.Nudge()
		return tally, err
	case len(arrivals) > 1:
		for _, a := range arrivals {
			one, err := p.admit(ctx, []arrival{a})
			if tally.add(one); err != nil {
				return tally, err
			}
		}
		return tally, nil
	case len(arrivals[0].texts) == 0:
		return tally, err
	}
	p.Log.Error("an article could not be stored", "url", crawler.Redact(arrivals[0].latest().URL), "error", err)
	if outcome := arrivals[0].outcome; outcome != nil {
		// An upgrade may cure it.
		retry := store.Outcome{Link: outcome.Link, Failed: true, Next: time.Now().Add(24 * time.Hour)}
		_, err = p.admitTogether(ctx, []arrival{{outcome: &retry}})
		return Tally{Failed: 1}, err
	}
	return Tally{Failed: 1}, nil
}

func (p *Pipeline) admitTogether(ctx context.Context, all []arrival) (tally Tally, err error) {
	arrivals := slices.DeleteFunc(slices.Clone(all), func(a arrival) bool { return len(a.texts) == 0 })
	sites, err := p.creditOutlets(ctx, arrivals)
	if err != nil {
		return tally, err
	}
	err = p.Store.Intake(ctx, sites, func(in *store.Intake) error {
		ledger, err := openLedger(ctx, in, arrivals)
		if err != nil {
			return err
		}
		var outcomes []store.Outcome
		for _, a := range all {
			isNews := len(a.texts) > 0 && ledger.enter(a, time.Now())
			if a.outcome != nil {
				a.outcome.Idle = !isNews
				outcomes = append(outcomes, *a.outcome)
			}
		}
		tally = ledger.tally
		err = p.save(ctx, in, ledger)
		in.Settle(outcomes)
		return err
	})
	if err != nil {
		return Tally{}, err
	}
	return tally, nil
}

// creditOutlets gives articles from an outlet's second address to that outlet, and returns their sites.
func (p *Pipeline) creditOutlets(ctx context.Context, arrivals []arrival) ([]string, error) {
	sites := make([]string, len(arrivals))
	for i, a := range arrivals {
		sites[i] = a.latest().Outlet.Site
	}
	aliases, err := p.Store.Aliases(ctx, sites)
	for i, a := range arrivals {
		sites[i] = cmp.Or(aliases[sites[i]], sites[i])
		for j := range a.texts {
			a.texts[j].Outlet.Site = sites[i]
		}
	}
	return sites, err
}

// save gives the ledger's new articles their ids, and stores all that is new in it.
func (p *Pipeline) save(ctx context.Context, in *store.Intake, l *ledger) error {
	ids, err := in.NewIDs(ctx, l.tally.New)
	if err != nil {
		return err
	}
	var revisions []news.Article
	var latest []*text.Document
	for _, r := range l.changed {
		if r.id == 0 {
			r.id, ids = ids[0], ids[1:]
		}
		for i := r.stored; i < len(r.texts); i++ {
			r.texts[i].ID, r.texts[i].Revision = r.id, i+1
		}
		revisions = append(revisions, r.texts[r.stored:]...)
		latest = append(latest, p.analyze(*r.latest()))
	}
	if err := in.SaveTexts(ctx, revisions, latest); err != nil {
		return err
	}
	addresses := make([]store.Address, len(l.learned))
	for i, a := range l.learned {
		addresses[i] = store.Address{Key: a.key, URL: a.url, Host: crawler.Host(a.url), Article: l.byKey[a.key].id}
	}
	in.SaveAddresses(addresses)
	for site, repeats := range l.repeats {
		in.SaveRepeats(site, repeats.Encode())
	}
	return nil
}
