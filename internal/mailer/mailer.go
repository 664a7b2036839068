// Package mailer sends subscribers what is new in the edition, a search or a story, once a day.
//
// A worker takes a subscription's turn in the database before it sends, and records what it told
// afterwards. So a crash never sends a mail twice, and what it kept from going out is in the next.
package mailer

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	netmail "net/mail"
	"time"

	"github.com/wneessen/go-mail"

	"essence/internal/store"
	"essence/internal/text"
	"essence/web/views"
)

// Options configure a mailer.
type Options struct {
	Store  *store.Store // SendTest does without
	Site   views.Site   // for its links, its time zone and its clock
	Server Server
	From   string       // "news@example.org" or "Morning News <news@example.org>"
	Log    *slog.Logger // nil discards
}

// Mailer sends mail. Any number may share one database.
type Mailer struct {
	db     *store.Store
	site   views.Site
	client *mail.Client
	from   *netmail.Address
	log    *slog.Logger
}

// New checks the options, and connects to nothing yet.
func New(opts Options) (*Mailer, error) {
	client, err := opts.Server.client()
	if err != nil {
		return nil, err
	}
	from, err := netmail.ParseAddress(opts.From)
	if err != nil {
		return nil, fmt.Errorf("the sender must be an address such as news@example.org, not %q", opts.From)
	}
	from.Name = cmp.Or(from.Name, "Essence")
	return &Mailer{db: opts.Store, site: opts.Site, client: client, from: from, log: cmp.Or(opts.Log, slog.New(slog.DiscardHandler))}, nil
}

// SendDue takes the turn of each subscription whose time has come.
// A mail that cannot be sent is noted on its subscription, and does not hold up the others.
func (m *Mailer) SendDue(ctx context.Context) error {
	subs, err := m.db.Subscriptions(ctx)
	if err != nil {
		return err
	}
	for _, sub := range subs {
		now := m.site.Now()
		if NextTurn(sub, m.site.Location).After(now) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		// Stopping in mid-turn would leave us not knowing whether the mail went.
		if err := m.takeTurn(context.WithoutCancel(ctx), sub, now); err != nil {
			return err
		}
	}
	return nil
}

func (m *Mailer) takeTurn(ctx context.Context, sub store.Subscription, now time.Time) error {
	ctx, cancel := context.WithTimeout(ctx, longestTurn/2)
	defer cancel()
	if ours, err := m.db.TakeTurn(ctx, sub, now); !ours {
		return err
	}
	sent, err := m.sendNews(ctx, sub)
	if err == nil {
		return m.db.FinishTurn(ctx, sub.ID, sent)
	}
	var retryAt time.Time
	if worthRetrying(err) {
		retryAt = now.Add(retryAfter)
	}
	m.log.WarnContext(ctx, "a mail was not sent", "subscription", sub.ID, "error", err)
	return m.db.FailTurn(ctx, sub.ID, text.CleanLine(err.Error()), retryAt)
}

// sendNews returns what it told the subscriber. With nothing new it sends nothing.
func (m *Mailer) sendNews(ctx context.Context, sub store.Subscription) (store.Told, error) {
	updates, err := m.updates(ctx, sub)
	if err != nil || len(updates) == 0 {
		return nil, err
	}
	l := letter{Site: m.site, sub: sub, updates: updates}
	l.Location = zoneOf(sub, m.site.Location)
	msg := m.message(sub.Address, l.subject())
	msg.SetListUnsubscribe(l.unsubscribeLink())
	msg.SetListUnsubscribePost()
	msg.SetBodyString(mail.TypeTextPlain, l.plainText())
	html, err := l.html(ctx)
	if err != nil {
		return nil, err
	}
	msg.AddAlternativeString(mail.TypeTextHTML, html)

	sent := store.Told{}
	for _, u := range updates {
		sent[u.story.ID] = u.marks
	}
	return sent, m.send(ctx, msg)
}

// SendTest sends a short mail that shows whether the settings work. A wrong address is a store.Refusal.
func (m *Mailer) SendTest(ctx context.Context, to string) error {
	address, err := parseAddress(to)
	if err != nil {
		return err
	}
	msg := m.message(address, "Essence can send mail")
	msg.SetBodyString(mail.TypeTextPlain, "This is a test. Links in subscribers' mail will lead to\n"+m.site.Absolute(m.site.Path("/"))+"\n")
	return m.send(ctx, msg)
}
