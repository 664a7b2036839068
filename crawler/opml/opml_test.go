package opml

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"essence/internal/news"
)

// A fictional export, with the flaws of real ones.
const sloppy = "\uFEFF" + `<?xml version='1.0'?><opml><body>
	<!-- <outline xmlUrl="https://old.example/feed"/> -->
	<outline text="World"><outline title='Europe'>
		<outline text="Q&A: the "Gazette"" description="<a href="/">home</a>" xmlUrl="https://gazette.example/rss?a=1&copy=2&amp;b=3" />
	</outline><outline text="Wire" XMLURL="feed://wire.example/rss"></outline></outline>
	<outline text="Again" xmlUrl="http://wire.example/rss"/><outline text="Local file" xmlUrl="file:///feed"/>
	<outline text="Post" category="/Sport,/Other" xmlUrl="https://post.example/rss">`

func TestReadsSloppyOPML(t *testing.T) {
	got, err := Read(strings.NewReader(sloppy))
	want := []news.Feed{
		{URL: "https://gazette.example/rss?a=1&copy=2&b=3", Title: `Q&A: the "Gazette"`, Section: "World"},
		{URL: "http://wire.example/rss", Title: "Wire", Section: "World"},
		{URL: "https://post.example/rss", Title: "Post", Section: "Sport"},
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestReadsListsAsPeopleSaveThem(t *testing.T) {
	want := []news.Feed{{URL: "https://gazette.example/a,b"}, {URL: "https://wire.example/rss"}}
	for _, list := range []string{
		"https://gazette.example/a,b\nhttps://wire.example/rss",
		"\uFEFFMy feeds\r\n\r\n  HTTPS://Gazette.example/a,b  # local\r\n# a comment\r\nwire.example/rss\r\n",
		"name,url\nGazette.example,\"https://gazette.example/a,b\"\n,\nWire,https://wire.example/rss,world\n",
		"Gazette\thttps://gazette.example/a,b\tlocal\rWire\thttps://wire.example/rss\tworld\r",
		"url,name\n\"https://gazette.example/a,b\",Gazette\nhttps://wire.example/rss,Wire\n",
		"https://gazette.example/a,b, The Gazette\nhttps://wire.example/rss; Wire\n",
		"name;url;section\nGazette;https://gazette.example/a,b;local\nWire;https://wire.example/rss;world\n",
	} {
		if got, err := Read(strings.NewReader(list)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: got %+v, %v", list, got, err)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for list, want := range map[string]string{
		"https://gazette.example/rss\n\nhtps://me:secret@wire.example": "line 3",
		"":                                   "no feeds found",
		`{"url":"https://x.example/ferry"}`:  "no feeds found",
		"<html><a href='https://x.example'>": "no feeds found",
		strings.Repeat(`<outline text="x">`, MaxDepth+1): "200 deep",
	} {
		if _, err := Read(strings.NewReader(list)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%.40q: got %v, want %q", list, err, want)
		}
	}
}

func TestExportReadsBack(t *testing.T) {
	name := rapid.StringMatching(`[a-zé<>&"'=/]{1,8}( (text=|[a-z"'>]{1,4}))?`)
	rapid.Check(t, func(t *rapid.T) {
		want := []news.Feed{
			{URL: "https://me:pw@gazette.example/?a=1&amp=2", Title: name.Draw(t, "title"), Section: name.Draw(t, "section")},
			{URL: "https://wire.example/world", Title: name.Draw(t, "title"), IsPage: true},
		}
		var file bytes.Buffer
		if err := Write(&file, want); err != nil {
			t.Fatal(err)
		}
		if got, err := Read(&file); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add(sloppy)
	f.Add("name,url\nWire,https://wire.example/rss\ngazette.example")
	f.Fuzz(func(t *testing.T, list string) {
		feeds, _ := Read(strings.NewReader(list))
		for _, feed := range feeds {
			if !strings.HasPrefix(feed.URL, "http") || strings.ContainsRune(feed.URL+feed.Title+feed.Section, 0) {
				t.Errorf("unfit to store: %+v", feed)
			}
		}
	})
}
