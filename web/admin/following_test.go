package admin_test

import (
	"testing"

	"essence/internal/mailer/mailtest"
)

func TestTrackingShowsItsProgress(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "")
	seed, sequel := d.room.Publish(ferryReport("Valley Post", 0)), d.room.Publish(ferryReport("Valley Post", 1))
	d.post("/admin/tracking", "address", "mailto:ann").refused("")
	d.post("/admin/tracking", "address", seed, "pages", 501).refused("from 1 to 500")
	d.post("/admin/tracking", "address", seed, "pages", "many").refused("whole number")
	started := d.post("/admin/tracking", "address", seed, "pages", 12).says(".kicker", "starting").says(".figures", "0 of 12")
	d.post("/admin/tracking", "address", seed+"-typo")
	d.must(d.work.FinishTracking(t.Context(), nil))

	ended := d.get("/admin/tracking/1").says(".kicker", "watching").says("h1", "Ferry capsizes").says(".rows li:has(.good)", sequel)
	if !started.Find("body").Is("[data-reload]") || ended.Find("body").Is("[data-reload]") {
		t.Error("the page should reload itself only while the search goes on")
	}
	d.get("/admin/tracking/2").says(".problem", "nothing at this address")
	d.post("/admin/tracking/1/stop").did("Stopped").says(".rows", "failed").lacks("Ferry capsizes")
	d.post("/admin/tracking/1/stop").says("h1", "Not Found")
}

func TestSubscriptions(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "")
	d.post("/admin/mail", "address", "ann").refused("not an e-mail address")
	d.post("/admin/mail", "address", "ann@reader.example", "story", 7).refused("no story 7")
	listed := d.post("/admin/mail", "address", "ann@reader.example", "search", "ferry", "at", "6pm", "zone", "Europe/Rome")
	listed.did("Subscribed").says(".rows", "ann@reader.example", "ferry", "18:00 Europe/Rome").lacks(sure(d.db.Subscriptions(t.Context()))[0].Token)
	d.post("/admin/mail/1/remove").did("Unsubscribed").lacks("ann@reader.example")

	d.post("/admin/mail/test", "to", "ann@reader.example").did("took a test")
	if sent := d.smtp.Collect(); len(sent) != 1 || sent[0].Recipients[0] != "ann@reader.example" {
		t.Errorf("the server took %+v", sent)
	}
	d.smtp.Fail(mailtest.NoMailbox)
	d.post("/admin/mail/test", "to", "ann@reader.example").refused("was not sent")
}
