package admin_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"essence/internal/browsertest"
)

// window is a browser tab on a desk.
type window struct {
	*browsertest.Tab

	t *testing.T
}

func (d *desk) open(device browsertest.Device) window {
	return window{browsertest.Start(d.t).Tab(d.t, d.origin, device), d.t}
}

func (w window) signIn(password string) {
	w.t.Helper()
	w.Type("[type=password]", password)
	w.Follow(".sign-in button")
}

func (w window) sees(selector, words string) {
	w.t.Helper()
	if got := strings.Join(w.Texts(selector), "\n"); !strings.Contains(got, words) {
		w.t.Fatalf("%s shows %q, want %q, on this page:\n%s", selector, got, words, w.Texts("main"))
	}
}

// submit clicks a button, and wants words in the notice that follows.
func (w window) submit(button, notice string) {
	w.t.Helper()
	w.Follow(button)
	w.sees(".done, .problem", notice)
}

func (w window) tab(name string) { w.Follow(`.desk a[href="/news/admin/` + name + `"]`) }

func TestTheOperatorsDayWithoutJavaScript(t *testing.T) {
	t.Parallel()
	d := newFerryDesk(t)
	w := d.open(browsertest.Device{Width: 1280, NoScript: true})
	ferry := d.article("toll").Story

	// From a story to its correction, by way of the password.
	w.Open(fmt.Sprint("/news/story/", ferry))
	if status := w.Follow(`footer a[href*="/admin/story/"]`); status != http.StatusForbidden {
		t.Fatalf("a visitor got %d", status)
	}
	w.signIn("a slip")
	w.sees(".problem", "not the password")
	w.signIn(password)
	w.Click(".articles li:last-child input")
	w.submit("#move button", "Moved 1 article")
	d.finish()
	w.Type(".work [name=q]", "captain")
	w.Follow(".work .fields button")
	w.Click(".articles li:last-child input")
	w.submit(".others button", "Moved 1 article")
	if moved := d.article("toll").Story; moved == ferry || moved != d.article("Captain").Story {
		t.Fatal("the two articles should be a story of their own")
	}
	w.Open(fmt.Sprint("/news/admin/story/", ferry, "?q=captain"))
	w.Follow(".others a.button")
	w.submit(".decision button", "Merged")
	w.Follow(`.articles li:last-child a[href*="/erase"]`)
	w.submit(".decision button", "Erased “Captain")

	w.tab("feeds")
	w.submit(`button[formaction$="/pause"][name=section]`, "Paused 3 feeds")
	w.submit(`[aria-label="Resume Valley Post"]`, "Resumed Valley Post")
	w.submit(`[aria-label="Poll Valley Post"]`, "poll of Valley Post")
	w.Follow(`[aria-label="Move or remove Harbour Times"]`)
	w.submit(`[action$="/remove"] button`, "Removed Harbour Times")
	seed := d.room.Publish(ferryReport("Island Courier", 3))
	w.Type("[name=address]", seed)
	w.Type("[name=into]", "Islands")
	w.submit("button.primary", "Following Island Courier")
	w.Follow(`a[href$="section="]`)
	w.Type("[name=into]", "Mainland")
	w.submit(`[action$="/move"] button`, "Moved 2 feeds")
	w.Click(".lists summary")
	browsertest.Eval[bool](w.Tab, `{
		const chosen = new DataTransfer();
		chosen.items.add(new File([`+strconv.Quote(d.get("/admin/feeds.opml").source)+`], "feeds.opml"));
		!!(document.querySelector("[type=file]").files = chosen.files);
	}`)
	w.submit(".lists button", "3 already there")

	w.tab("outlets")
	w.Follow(`a[href*="northgate"]`)
	w.Click(`[name=priority][value="-1"]`)
	w.Click("[name=hidden]")
	w.submit("button.primary", "Saved")
	w.Type("[name=alias]", "northgate.example")
	w.submit(`[action*="/alias"] button`, "now credited")
	w.submit("[name=former]", "of its own again")
	w.tab("outlets")
	w.sees("tbody tr:first-child", "HIDDEN LOW")

	w.tab("tracking")
	w.Type("[name=address]", seed)
	w.Follow("button.primary")
	d.must(d.work.FinishTracking(t.Context(), nil))
	w.Follow(".decision a")
	w.sees(".kicker", "WATCHING")
	w.submit(".decision button", "Stopped")

	w.tab("mail")
	w.Type("[name=address]", "ann@reader.example")
	w.submit("button.primary", "Subscribed ann@reader.example to the daily edition at 07:00")
	w.submit(".rows button", "Unsubscribed")

	w.Follow(".leave button")
	if status := w.Open("/news/admin"); status != http.StatusForbidden {
		t.Errorf("after signing out the overview gives %d", status)
	}
}

func TestEveryPageIsAccessible(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "for the family")
	d.upload(d.room.Publish(libraryReport) + "/a-feed-that-is-not-there-and-whose-address-is-too-long-for-a-phone")
	d.publish(ferryReport("Valley Post", 0), ferryReport("Northgate Wire", 1))
	toll := d.article("toll")
	d.post(form(toll.Story, "move"), "article", toll.ID)
	d.post("/admin/feeds/pause", "feed", 2)
	d.post("/admin/outlet/alias?site="+toll.Outlet.Site, "alias", "northgate.example")
	d.post("/admin/mail", "address", "ann@reader.example")
	d.post("/admin/tracking", "address", toll.URL)
	d.must(d.work.FinishTracking(t.Context(), nil))
	story := fmt.Sprint("/story/", d.article("toll").Story)

	w := d.open(browsertest.Device{Width: 390})
	w.Open("/news" + story)
	w.Audit()
	w.signIn("for the family")
	w.sees("h1", toll.Title)
	w.Open("/news/admin")
	w.signIn("for the family")
	w.Audit()
	w.signIn(password)
	w.submit("button.primary", "due now")
	w.Audit()
	for _, route := range []string{
		"/feeds", "/feeds/edit?feed=1", "/outlets", "/outlet?site=" + toll.Outlet.Site, "/stories", story + "?q=ferry",
		fmt.Sprint(story, "/merge?with=", toll.Story), "/erase?url=" + url.QueryEscape(toll.URL), "/tracking", "/tracking/1", "/mail",
	} {
		if status := w.Open("/news/admin" + route); status != http.StatusOK {
			t.Errorf("%s gave %d", route, status)
		}
		w.Audit()
	}
}
