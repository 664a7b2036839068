package mailer_test

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"essence/internal/mailer"
	"essence/internal/mailer/mailtest"
	"essence/internal/news"
	"essence/internal/newsroom"
	"essence/internal/pipeline"
	"essence/internal/store"
	"essence/internal/store/storetest"
	"essence/web"
)

// office is a database of fictional news, a mail server, and a clock that tests move.
type office struct {
	*mailtest.Server

	t   *testing.T
	db  *store.Store
	now time.Time
}

func newOffice(t *testing.T) *office {
	t.Helper()
	return &office{Server: mailtest.Start(t, mailer.StartTLS), t: t, db: storetest.New(t), now: time.Now()}
}

func (o *office) must(err error) {
	o.t.Helper()
	if err != nil {
		o.t.Fatal(err)
	}
}

// mailer is a new one each time, as after a restart.
func (o *office) mailer() *mailer.Mailer {
	o.t.Helper()
	base := &url.URL{Scheme: "https", Host: "news.example", Path: "/paper"}
	m, err := mailer.New(mailer.Options{
		Store: o.db, Server: o.Server.Server, From: "desk@news.example",
		Site: web.Look(web.Options{BaseURL: base, Now: func() time.Time { return o.now }}),
	})
	o.must(err)
	return m
}

func (o *office) publish(articles ...newsroom.Article) {
	o.t.Helper()
	work, err := pipeline.New(o.t.Context(), pipeline.Options{Store: o.db})
	o.must(err)
	_, err = work.Import(o.t.Context(), func(yield func([]news.Article, error) bool) {
		for _, a := range articles {
			site := strings.ToLower(strings.ReplaceAll(a.Outlet, " ", "-")) + ".example"
			text := news.Article{
				URL: "https://" + site + "/" + url.PathEscape(a.Title), Outlet: news.Outlet{Site: site, Name: a.Outlet},
				Title: a.Title, Text: a.Text, Published: a.Published,
			}
			if !yield([]news.Article{text}, nil) {
				return
			}
		}
	}, nil)
	o.must(err)
}

func (o *office) subscribe(form mailer.Form) store.Subscription {
	o.t.Helper()
	if form.Address == "" {
		form.Address = "reader@home.example"
	}
	sub, err := mailer.Subscribe(o.t.Context(), o.db, form)
	o.must(err)
	return sub
}

func (o *office) subscription() store.Subscription {
	o.t.Helper()
	subs, err := o.db.Subscriptions(o.t.Context())
	o.must(err)
	return subs[0]
}

// sendAt runs the mailer at a time, and returns the given number of mails.
func (o *office) sendAt(now time.Time, want int) []mailtest.Message {
	o.t.Helper()
	o.now = now
	o.must(o.mailer().SendDue(o.t.Context()))
	got := o.Collect()
	if len(got) != want {
		o.t.Fatalf("got %d mails, want %d: %+v\n%+v", len(got), want, got, o.subscription())
	}
	return got
}

func (o *office) nextTurn() time.Time { return mailer.NextTurn(o.subscription(), time.UTC) }

func hoursAgo(n time.Duration) time.Time { return time.Now().Add(-n * time.Hour) }

var (
	firstReport = newsroom.Article{
		Outlet: "Northgate Wire", Title: "Two killed as bridge collapses in Orvelle", Published: hoursAgo(6),
		Text: "Two people were killed when the Tannery Bridge collapsed into the river in Orvelle, police said.\n\n" +
			"The Tannery Bridge had been closed to lorries since cracks were found in a pier.",
	}
	laterReport = newsroom.Article{
		Outlet: "Valley Post", Title: "Orvelle bridge collapse toll rises to five", Published: hoursAgo(2),
		Text: "The death toll from the collapse of the Tannery Bridge in Orvelle rose to five, police said.\n\n" +
			"Divers searched the river below the Tannery Bridge until dark, and the mayor of Orvelle ordered an inquiry.",
	}
	otherNews = newsroom.Article{
		Outlet: "Evening Signal", Title: "Marrow wins prize at Pellam show", Published: hoursAgo(3),
		Text: "A marrow as heavy as a calf took the first prize at the Pellam vegetable show, the judges announced.\n\n" +
			"Its grower, a retired signalman, had fed it on cold tea since the spring and covered it at night with a quilt.",
	}
)

func contains(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

func lacks(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			t.Errorf("%q should not be in:\n%s", phrase, text)
		}
	}
}
