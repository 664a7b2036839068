package admin_test

import (
	"bytes"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"essence/crawler/opml"
	"essence/internal/news"
)

func (d *desk) upload(list string) shown {
	d.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	sure(io.WriteString(sure(form.CreateFormFile("list", "feeds.opml")), list))
	d.must(form.Close())
	return d.read(d.client.Post(d.origin+"/news/admin/feeds/import", form.FormDataContentType(), &body))
}

func TestAddingASiteFindsItsFeed(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "")
	d.get("/admin").says(".notice", "There are no feeds")
	d.room.Publish(libraryReport)
	feed := d.room.Feeds()[0].URL
	home := feed[:strings.LastIndex(feed, "/")]

	d.post("/admin/feeds", "address", " "+home+" ", "into", " Local\n").did("Following Valley Post").says("section", "Local", feed, "Not read yet")
	d.get("/admin/feeds").lacks("Following Valley Post") // a notice shows once
	d.post("/admin/feeds", "address", feed).did("Already following")
	d.post("/admin/feeds", "address", "ftp://example.org").refused("That was not added")
	d.post("/admin/feeds", "address", feed, "into", strings.Repeat("é", 101)).refused("at most 100")
	if again := d.post("/admin/feeds", "address", home+"/nowhere").refused("nothing at this address"); again.Find("[name=address]").AttrOr("value", "") != home+"/nowhere" {
		t.Error("a refused form forgets what was typed")
	}
	if feeds := d.feeds(); len(feeds) != 1 || feeds[0].Section != "Local" {
		t.Errorf("the feeds are %+v", feeds)
	}
}

// These feeds are never polled.
const listed = `<opml><body>
	<outline text="World &amp; more">
		<outline text="&lt;script&gt;One" xmlUrl="https://ann:secret@one.example/feed?token=secret"/>
		<outline text="Two" xmlUrl="https://two.example/feed"/>
	</outline>
	<outline text="Three" xmlUrl="https://three.example/feed"/>
	<outline text="Four" xmlUrl="https://four.example/feed"/>
</body></opml>`

func TestListsGoUpAndComeDown(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "")
	d.upload("\uFEFF"+listed).did("Added 4 feeds; 0 already there").says("section", "World & more", "one.example").lacks("secret", "<script>One")
	d.upload("https://two.example/feed\r\nfive.example/rss\r\n").did("Added 1 feed; 1 already there")
	d.upload("https://six.example/feed\nnot an address").refused("line 2")
	d.post("/admin/feeds/import").refused("Choose a file")
	d.upload(strings.Repeat("#\n", 9<<20)).says("main", "larger than 16 MB")

	want, got := d.feeds(), sure(opml.Read(strings.NewReader(d.get("/admin/feeds.opml").source)))
	if len(want) != 5 || !slices.EqualFunc(want, got, func(a, b news.Feed) bool { return a.URL == b.URL && a.Section == b.Section }) {
		t.Errorf("downloaded %+v, want %+v", got, want)
	}
}

func TestFeedsAndSectionsArePausedMovedAndRemoved(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "")
	d.upload(listed)
	for _, step := range []struct {
		form   string
		fields []any
		want   string // the feeds' numbers by section, starred while paused
	}{
		{"pause", []any{"section", "World & more"}, "3 4 W1* W2*"},
		{"resume", []any{"feed", 2}, "3 4 W1* W2"},
		{"pause", []any{"section", ""}, "3* 4* W1* W2"},
		{"poll", []any{"feed", 3}, "3* 4* W1* W2"},
		{"resume", []any{"section", ""}, "3 4 W1* W2"},
		{"move", []any{"feed", 3, "into", "Arts"}, "4 A3 W1* W2"},
		{"move", []any{"section", "World & more", "into", "Globe"}, "4 A3 G1* G2"},
		{"remove", nil, "4 A3 G1* G2"},
		{"remove", []any{"feed", 4}, "A3 G1* G2"},
		{"remove", []any{"section", "Globe"}, "A3"},
	} {
		d.post("/admin/feeds/"+step.form, step.fields...)
		var got []string
		for _, f := range d.feeds() {
			got = append(got, fmt.Sprintf("%.1s%d%s", f.Section, f.ID, map[bool]string{true: "*"}[f.Paused]))
		}
		if strings.Join(got, " ") != step.want {
			t.Fatalf("%s %v left %v, want %s", step.form, step.fields, got, step.want)
		}
	}
}

func TestHealthAndPollingNow(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "")
	gone := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusGone) }))
	defer gone.Close()
	d.upload(gone.URL + "/feed")
	d.publish(libraryReport)
	d.get("/admin").says(".rows", "Retired by its publisher", d.feeds()[0].LastError).says(".figures", "1 of 1", "1 story").says(".notice", "No worker")
	d.get("/admin/feeds?show=failing").says(".filters", "All 2", "Failing 1").lacks("Valley Post")

	due := func() int { return sure(d.db.Status(t.Context(), 0)).Queue.Feeds }
	before := due()
	d.post("/admin/poll").did("due now")
	all := due()
	back := d.post("/admin/feeds/poll?show=failing", "feed", 1).link
	if before != 0 || all != 1 || due() != 2 || back != "/news/admin/feeds?show=failing" {
		t.Errorf("%d, %d and then %d feeds were due, and the form led to %s", before, all, due(), back)
	}

	sure(d.db.Pool().Exec(t.Context(), `
		UPDATE hosts SET paused_until = now() + interval '1 hour' WHERE host LIKE 'valley%';
		UPDATE links SET due_at = now(), failures = 1`))
	d.get("/admin").says(".hosts", "valley-post", "left alone until").says(".hosts td", "11")
}

func TestLongListsHavePages(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "")
	var list strings.Builder
	for i := range 450 {
		fmt.Fprintf(&list, "https://outlet-%d.example/feed\n", i)
	}
	var rows []int
	for page, more := d.upload(list.String()), true; more; {
		rows = append(rows, page.Find(".rows li").Length())
		var next string
		if next, more = page.Find("[rel=next]").Attr("href"); more {
			page = d.get(strings.TrimPrefix(next, "/news"))
		}
	}
	if !slices.Equal(rows, []int{200, 200, 50}) {
		t.Errorf("the pages have %v rows", rows)
	}
}

func TestBadAddressesAreExplained(t *testing.T) {
	t.Parallel()
	d := newDesk(t, "")
	for route, want := range map[string]int{
		"/admin/": http.StatusOK,
		"/admin/feeds?page=99999999999999999999999": http.StatusOK,
		"/admin/outlets?page=-3&q=%25":              http.StatusOK,
		"/admin/stories?q=99999999999999999999999":  http.StatusOK,
		"/admin/stories?q=-":                        http.StatusOK,
		"/admin/outlets?q=%00":                      http.StatusBadRequest,
		"/admin/outlet?site=%ff":                    http.StatusBadRequest,
		"/admin/feeds?x=%":                          http.StatusBadRequest,
		"/admin/erase?url=javascript:x":             http.StatusBadRequest,
		"/admin/nothing":                            http.StatusNotFound,
		"/admin/poll":                               http.StatusNotFound,
		"/admin/outlet?site=nobody.example":         http.StatusNotFound,
		"/admin/feeds/edit?feed=x":                  http.StatusNotFound,
		"/admin/story/x":                            http.StatusNotFound,
		"/admin/story/1/merge?with=2":               http.StatusNotFound,
		"/admin/tracking/1":                         http.StatusNotFound,
	} {
		if got := d.get(route); got.status != want || got.Find("h1").Length() != 1 {
			t.Errorf("%s gave %d and %q, want %d", route, got.status, got.Find("main").Text(), want)
		}
	}
}
