package mailer_test

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"essence/internal/mailer"
	"essence/internal/mailer/mailtest"
	"essence/internal/newsroom"
)

func TestMailHoldsOnlyWhatIsNew(t *testing.T) {
	for topic, form := range map[string]mailer.Form{"edition": {}, "search": {Search: "bridges -marrow"}, "story": {Story: "1"}} {
		t.Run(topic, func(t *testing.T) {
			t.Parallel()
			o := newOffice(t)
			o.publish(firstReport, otherNews)
			sub := o.subscribe(form)

			o.sendAt(o.nextTurn().Add(-time.Second), 0)
			first := o.sendAt(o.nextTurn(), 1)[0]
			unsubscribe := "https://news.example/paper/unsubscribe/" + sub.Token
			for _, body := range []string{first.Text, first.HTML} {
				contains(t, body, "Two people were killed when", "Northgate Wire", "https://northgate-wire.example/",
					"https://news.example/paper/story/1", unsubscribe)
				if strings.Contains(body, "A marrow as heavy") != (topic == "edition") {
					t.Errorf("wrong choice of stories:\n%s", body)
				}
			}
			if first.Header.Get("List-Unsubscribe") != "<"+unsubscribe+">" || first.Header.Get("List-Unsubscribe-Post") != "List-Unsubscribe=One-Click" {
				t.Errorf("no one-click unsubscribing in %v", first.Header)
			}

			o.publish(laterReport) // dated before the first mail, but it reached us after
			o.sendAt(o.now.Add(time.Minute), 0)
			second := o.sendAt(o.nextTurn(), 1)[0]
			for _, body := range []string{second.Text, second.HTML} {
				contains(t, body, "People killed: 2 → 5", "rose to five")
				lacks(t, body, "Two people were killed when", "closed to lorries", "A marrow")
			}

			o.sendAt(o.nextTurn(), 0)
		})
	}
}

func TestFigureMovesFromTheOneLastMailed(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.publish(firstReport, laterReport)
	o.subscribe(mailer.Form{Story: "1"})
	o.sendAt(o.nextTurn(), 1)

	for i, toll := range []string{"seven", "nine"} {
		rise := laterReport
		rise.Title, rise.Text = strings.Replace(rise.Title, "five", toll, 1), strings.Replace(rise.Text, "five", toll, 1)
		rise.Published = rise.Published.Add(time.Duration(i+1) * 30 * time.Minute)
		o.publish(rise)
	}
	contains(t, o.sendAt(o.nextTurn(), 1)[0].Text, "People killed: 5 → 9")
	o.sendAt(o.nextTurn(), 0)
}

func TestMergeRepeatsNothing(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.publish(firstReport, otherNews)
	o.subscribe(mailer.Form{})
	o.sendAt(o.nextTurn(), 1)

	_, err := o.db.Pool().Exec(t.Context(), `
		UPDATE articles SET story_id = 1;
		UPDATE stories SET merged_into = 1 WHERE id = 2;
		UPDATE summaries SET sentences = sentences || (SELECT sentences FROM summaries WHERE story_id = 2) WHERE story_id = 1`)
	o.must(err)
	o.sendAt(o.nextTurn(), 0)

	o.subscribe(mailer.Form{Address: "newcomer@home.example", Story: "2"})
	contains(t, o.sendAt(o.now, 1)[0].Text, "Two people were killed", "A marrow")
}

func TestWorkersSendEachMailOnce(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.publish(firstReport)
	want := []string{"a@home.example", "b@home.example", "c@home.example"}
	for _, address := range want {
		o.subscribe(mailer.Form{Address: address})
	}
	o.now = o.nextTurn().Add(72 * time.Hour) // no worker ran for three days

	var workers sync.WaitGroup
	for range 4 {
		m := o.mailer()
		workers.Go(func() {
			if err := m.SendDue(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	workers.Wait()
	var got []string
	for _, message := range o.Collect() {
		got = append(got, message.Recipients...)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("mail went to %v", got)
	}
}

func TestCrashInMidTurnLosesNoNews(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.publish(firstReport)
	sub, turn := o.subscribe(mailer.Form{Search: "bridge"}), o.nextTurn()
	_, err := o.db.TakeTurn(t.Context(), sub, turn)
	o.must(err)

	o.sendAt(turn.Add(time.Hour), 0)
	contains(t, o.sendAt(turn.Add(24*time.Hour), 1)[0].Text, "Two people were killed")
}

func TestFailures(t *testing.T) {
	for name, c := range map[string]struct {
		fault     mailtest.Fault
		delivered int
		cause     string
		wait      time.Duration
	}{
		"busy":       {mailtest.Busy, 0, "try again later", 15 * time.Minute},
		"no mailbox": {mailtest.NoMailbox, 0, "no such mailbox", 24 * time.Hour},
		"hangs up":   {mailtest.HangsUp, 1, "did not take the mail", 24 * time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := newOffice(t)
			o.publish(firstReport)
			o.subscribe(mailer.Form{})
			o.Fail(c.fault)
			o.sendAt(o.nextTurn(), c.delivered)
			contains(t, o.subscription().LastError, c.cause)
			if wait := o.nextTurn().Sub(o.now); wait != c.wait {
				t.Errorf("it waits %v, want %v", wait, c.wait)
			}

			o.Fail(mailtest.None)
			contains(t, o.sendAt(o.nextTurn(), 1)[0].Text, "Two people were killed")
			if sub := o.subscription(); sub.LastError != "" || !sub.LastSent.Equal(o.now) {
				t.Errorf("after a success: %+v", sub)
			}
		})
	}
}

func TestPublishersTextStaysText(t *testing.T) {
	t.Parallel()
	o := newOffice(t)
	o.publish(newsroom.Article{
		Outlet: "Valley Post", Title: "Bridge", Published: hoursAgo(1),
		Text: "The council painted <img src=x> on the side of the Tannery Bridge in Orvelle, the mayor said.\n\n" +
			"Residents of the streets beside the river have asked the council what the lettering is meant to tell them.",
	})
	_, err := o.db.Pool().Exec(t.Context(), `UPDATE stories SET headline = jsonb_set(headline, '{text}', to_jsonb($1::text))`,
		"<b>Pont</b> fermé\r\nBcc: other@home.example\r\n\r\n"+strings.Repeat("é", 2000))
	o.must(err)
	o.subscribe(mailer.Form{Search: "bridge\r\n-X-Injected:\n-yes"})

	got := o.sendAt(o.nextTurn(), 1)[0]
	if len(got.Recipients) != 1 || got.Header.Get("Bcc")+got.Header.Get("X-Injected") != "" {
		t.Errorf("a header got in: %v", got.Header)
	}
	contains(t, got.Subject, "<b>Pont</b> fermé Bcc: other@home.example é")
	contains(t, got.HTML, "&lt;b&gt;Pont", "&lt;img src=x&gt;")
	lacks(t, got.HTML, "<b>", "<img")
}

func TestConnectionSecurity(t *testing.T) {
	for name, c := range map[string]struct {
		offered mailer.Security
		change  func(*mailer.Server)
		failure string
	}{
		"STARTTLS":           {mailer.StartTLS, func(*mailer.Server) {}, ""},
		"TLS":                {mailer.TLS, func(*mailer.Server) {}, ""},
		"plain when asked":   {mailer.PlainText, func(*mailer.Server) {}, ""},
		"no fallback":        {mailer.PlainText, func(s *mailer.Server) { s.Security = mailer.StartTLS }, "STARTTLS"},
		"untrusted STARTTLS": {mailer.StartTLS, func(s *mailer.Server) { s.Authorities = nil }, "certificate"},
		"untrusted TLS":      {mailer.TLS, func(s *mailer.Server) { s.Authorities = nil }, "certificate"},
		"wrong password":     {mailer.StartTLS, func(s *mailer.Server) { s.Password = "guess" }, "Authentication failed"},
	} {
		t.Run(name, func(t *testing.T) {
			o := &office{Server: mailtest.Start(t, c.offered), t: t}
			c.change(&o.Server.Server)
			err := o.mailer().SendTest(t.Context(), "reader@home.example")
			mails := len(o.Collect())
			if c.failure == "" && (err != nil || mails != 1) || c.failure != "" && (err == nil || mails != 0 || !strings.Contains(err.Error(), c.failure)) {
				t.Errorf("got %d mails and %v, want the failure %q", mails, err, c.failure)
			}
		})
	}
}
