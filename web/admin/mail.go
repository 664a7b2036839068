package admin

import (
	"net/http"

	"github.com/a-h/templ"

	"essence/internal/mailer"
	"essence/internal/store"
)

func (s *server) subscriptions(r *http.Request, f frame) (templ.Component, error) {
	subs, err := s.Store.Subscriptions(r.Context())
	return f.mailPage(subs, s.Mailer != nil), err
}

func (s *server) subscribe(r *http.Request) (done, error) {
	sub, err := mailer.Subscribe(r.Context(), s.Store, mailer.Form{
		Address: r.Form.Get("address"), Search: r.Form.Get("search"), Story: r.Form.Get("story"), At: r.Form.Get("at"), Zone: r.Form.Get("zone"),
	})
	return done{s.Site.Path("/admin/mail"), "Subscribed " + sub.Address + " to " + sub.Topic() + " at " + sub.Clock() + "."}, err
}

func (s *server) unsubscribe(r *http.Request) (done, error) {
	return done{s.Site.Path("/admin/mail"), "Unsubscribed."}, s.Store.RemoveSubscription(r.Context(), parseID[store.SubscriptionID](r.PathValue("id")))
}

func (s *server) testMail(r *http.Request) (done, error) {
	if s.Mailer == nil {
		return done{}, refuse("there is no mail server to send it by")
	}
	if err := s.Mailer.SendTest(r.Context(), r.Form.Get("to")); err != nil {
		return done{}, refuse("the test was not sent: %v", err)
	}
	return done{s.Site.Path("/admin/mail"), "The mail server took a test for " + r.Form.Get("to") + "."}, nil
}
