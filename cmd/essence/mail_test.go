package main

import (
	"encoding/pem"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"essence/internal/dbtest"
	"essence/internal/mailer"
	"essence/internal/mailer/mailtest"
	"essence/internal/store/storetest"
)

func TestMailFromSubscribingToUnsubscribing(t *testing.T) {
	t.Parallel()
	database, smtp := dbtest.URL(t), mailtest.Start(t, mailer.StartTLS)
	essence := programWith(t, "DATABASE_URL="+database)
	essence.run("import", writeFile(t, "news.jsonl", `{"url":"https://valley-post.example/bridge","title":"Tannery Bridge closes",`+
		`"text":"The Tannery Bridge in Orvelle was closed to all traffic after cracks were found, the council said.\n\n`+
		`Engineers expect the repairs to the middle pier to take most of the summer, and buses will be diverted."}`))
	_, site := essence.serve("serve", "--no-crawl")

	essence.refuses("ESSENCE_SMTP_SERVER", "mail", "test", "ada@home.example")
	essence = essence.with("ESSENCE_SMTP_SERVER="+smtp.Address, "ESSENCE_SMTP_USERNAME="+smtp.Username, "ESSENCE_SMTP_PASSWORD="+smtp.Password)
	essence.refuses("ESSENCE_BASE_URL", "worker")
	essence = essence.with("ESSENCE_BASE_URL=" + site)
	essence.refuses("ESSENCE_MAIL_FROM", "mail", "test", "ada@home.example")
	essence = essence.with("ESSENCE_MAIL_FROM=desk@news.example")
	essence.refuses("certificate", "mail", "test", "ada@home.example")
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: smtp.Certificate.Raw})
	essence = essence.with("ESSENCE_SMTP_CA_FILE=" + writeFile(t, "ca.pem", string(authority)))
	essence.run("mail", "test", "ada@home.example")
	if got := smtp.Collect(); len(got) != 1 {
		t.Fatalf("the test sent %+v", got)
	}

	essence.refuses("not a time of day", "mail", "add", "ada@home.example", "--at", "dawn")
	essence.run("mail", "add", "grace@home.example")
	essence.run("mail", "remove", "Grace@home.example")
	essence.refuses("no subscription", "mail", "remove", "grace@home.example")

	db := storetest.Open(t, database)
	for _, command := range []string{"worker", "serve"} {
		address := command + "@home.example"
		essence.run("mail", "add", address, "--search", "bridge", "--at", "6:30", "--zone", "Asia/Colombo")
		if _, err := db.Pool().Exec(t.Context(), `UPDATE subscriptions SET scheduled = now() - interval '25 hours'`); err != nil {
			t.Fatal(err)
		}
		sender := essence.start(command)
		var got []mailtest.Message
		eventually(t, command+" sends the mail", func() bool { got = smtp.Collect(); return len(got) > 0 })
		if err := sender.stop(); err != nil {
			t.Fatal(err)
		}
		if len(got) != 1 || got[0].Recipients[0] != address || !strings.Contains(got[0].Text, "cracks were found") {
			t.Fatalf("%s sent %+v", command, got)
		}

		link := strings.Trim(got[0].Header.Get("List-Unsubscribe"), "<>")
		if status, page := get(t, link); status != http.StatusOK || !strings.Contains(page, `method="post"`) {
			t.Errorf("the link answers %d: %s", status, page)
		}
		if list := essence.run("mail", "list"); !strings.Contains(list, address) || !strings.Contains(list, "06:30 Asia/Colombo") || strings.Contains(list, "never") {
			t.Errorf("after a mail and a GET of its link, the list is:\n%s", list)
		}
		answer, err := http.PostForm(link, url.Values{"List-Unsubscribe": {"One-Click"}})
		if err != nil {
			t.Fatal(err)
		}
		answer.Body.Close()
		if list := essence.run("mail", "list"); answer.StatusCode != http.StatusOK || strings.Contains(list, address) {
			t.Errorf("one click gave %s, and the list is:\n%s", answer.Status, list)
		}
	}
}
