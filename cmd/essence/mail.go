package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"essence/internal/mailer"
	"essence/internal/store"
)

type mailCommand struct {
	Add    mailAddCommand    `cmd:"" help:"Subscribe an address to the daily edition, a search or a story."`
	List   mailListCommand   `cmd:"" help:"Show each subscription's last mail, last error and next turn."`
	Remove mailRemoveCommand `cmd:"" help:"End a subscription, or all of an address's."`
	Test   mailTestCommand   `cmd:"" help:"Send a short mail, to try the settings. Needs no database."`
}

const turnLayout = "2006-01-02 15:04 MST"

type mailAddCommand struct {
	databaseSettings
	publicSettings

	Address string `arg:"" help:"Who gets the mail."`
	Search  string `placeholder:"WORDS" help:"Follow this search instead of the daily edition."`
	Story   string `placeholder:"ID" help:"Follow this story instead: its number, or the address of its page."`
	At      string `default:"07:00" help:"The local time of the mail."`
	Zone    string `placeholder:"ZONE" help:"The subscriber's time zone, such as Asia/Colombo. The default is the site's."`
}

func (c *mailAddCommand) Run(ctx context.Context, log *slog.Logger) error {
	location, err := c.location()
	if err != nil {
		return err
	}
	db, err := c.open(ctx, log, failIfAbsent)
	if err != nil {
		return err
	}
	defer db.Close()
	sub, err := mailer.Subscribe(ctx, db.Store, mailer.Form{Address: c.Address, Search: c.Search, Story: c.Story, At: c.At, Zone: c.Zone})
	if err != nil {
		return err
	}
	fmt.Printf("Subscription %d: %s gets what is new in %s daily, from %s.\n"+
		"It is sent by `essence serve` or `essence worker` when ESSENCE_SMTP_SERVER is set.\n",
		sub.ID, sub.Address, sub.Topic(), mailer.NextTurn(sub, location).Format(turnLayout))
	return nil
}

type mailListCommand struct {
	databaseSettings
	publicSettings
}

func (c *mailListCommand) Run(ctx context.Context, log *slog.Logger) error {
	location, err := c.location()
	if err != nil {
		return err
	}
	db, err := c.open(ctx, log, failIfAbsent)
	if err != nil {
		return err
	}
	defer db.Close()
	subs, err := db.Subscriptions(ctx)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "#\tADDRESS\tAT\tLAST MAIL\tNEXT TURN\tTOPIC")
	for _, sub := range subs {
		next, last := mailer.NextTurn(sub, location), "never"
		if !sub.LastSent.IsZero() {
			last = sub.LastSent.In(next.Location()).Format(turnLayout)
		}
		fmt.Fprintf(table, "%d\t%s\t%s %s\t%s\t%s\t%s\n", sub.ID, sub.Address, sub.Clock(), sub.Zone, last, next.Format(turnLayout), sub.Topic())
		if sub.LastError != "" {
			fmt.Fprintf(table, "\t\t\t\t\t  failing: %s\n", sub.LastError)
		}
	}
	return table.Flush()
}

type mailRemoveCommand struct {
	databaseSettings

	Which string `arg:"" name:"number-or-address" help:"A subscription's number, as mail list shows it, or a subscriber's address."`
}

func (c *mailRemoveCommand) Run(ctx context.Context, log *slog.Logger) error {
	db, err := c.open(ctx, log, failIfAbsent)
	if err != nil {
		return err
	}
	defer db.Close()
	subs, err := db.Subscriptions(ctx)
	if err != nil {
		return err
	}
	which := strings.TrimSpace(c.Which)
	subs = slices.DeleteFunc(subs, func(sub store.Subscription) bool {
		return !strings.EqualFold(sub.Address, which) && strconv.Itoa(int(sub.ID)) != which
	})
	if len(subs) == 0 {
		return fmt.Errorf("%q has no subscription: see `essence mail list`", which)
	}
	for _, sub := range subs {
		if err := db.RemoveSubscription(ctx, sub.ID); err != nil {
			return err
		}
		fmt.Printf("%s no longer gets %s.\n", sub.Address, sub.Topic())
	}
	return nil
}

type mailTestCommand struct {
	publicSettings
	mailSettings

	Address string `arg:"" help:"Who gets the test."`
}

func (c *mailTestCommand) Run(ctx context.Context, log *slog.Logger) error {
	post, err := c.newMailerWithoutSite(c.publicSettings, nil, log)
	if err != nil {
		return err
	}
	if post == nil {
		return errors.New("there is no mail server: set ESSENCE_SMTP_SERVER and ESSENCE_MAIL_FROM")
	}
	if err := post.SendTest(ctx, c.Address); err != nil {
		return err
	}
	fmt.Printf("%s took the mail.\n", c.SMTPServer)
	return nil
}
