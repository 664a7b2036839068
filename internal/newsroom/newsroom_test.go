package newsroom_test

import (
	"image/jpeg"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/mmcdole/gofeed"

	"essence/internal/news"
	"essence/internal/newsroom"
)

func start(t *testing.T) *newsroom.Newsroom {
	t.Helper()
	n, err := newsroom.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(n.Close)
	return n
}

// get asks loopback for an outlet's address, as a resolver that follows RFC 6761 would.
func get(t *testing.T, url, etag string) (status int, body, newETag string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.URL.Host = "127.0.0.1:" + request.URL.Port()
	request.Header.Set("If-None-Match", etag)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, string(content), response.Header.Get("ETag")
}

func TestEachOutletIsASiteOfItsOwn(t *testing.T) {
	n := start(t)
	post := n.Publish(newsroom.Article{Outlet: "Valley Post", Title: "Bridge <b> opens", Text: "One.\n\nTwo."})
	wire := n.Publish(newsroom.Article{Outlet: "Northgate Wire", Title: "Ferry sails", Text: "Three."})
	if news.SiteOf(post) != "valley-post.localhost" || news.SiteOf(wire) != "northgate-wire.localhost" {
		t.Errorf("addresses are %s and %s", post, wire)
	}
	if _, page, _ := get(t, post, ""); !strings.Contains(page, "<h1>Bridge &lt;b&gt; opens</h1>") || !strings.Contains(page, "<p>Two.</p>") {
		t.Errorf("page is %s", page)
	}
	if status, _, _ := get(t, strings.Replace(post, "valley-post", "northgate-wire", 1), ""); status != http.StatusNotFound {
		t.Errorf("another outlet answers %d for the article", status)
	}
	if got := len(n.Requests(post)); got != 1 {
		t.Errorf("%d requests recorded, want 1", got)
	}
	_, picture, _ := get(t, post+"/lead.jpg", "")
	if _, err := jpeg.Decode(strings.NewReader(picture)); err != nil {
		t.Errorf("lead picture: %v", err)
	}
}

func TestAnEditChangesTheFeedButNotTheAddress(t *testing.T) {
	n := start(t)
	first := time.Date(2026, 4, 16, 12, 0, 0, 0, time.UTC)
	article := newsroom.Article{Outlet: "Valley Post", Slug: "bridge", Title: "Bridge opens", Text: "One.", Published: first}
	url := n.Publish(article)
	feedURL := n.Feeds()[0].URL
	_, _, etag := get(t, feedURL, "")
	if status, _, _ := get(t, feedURL, etag); status != http.StatusNotModified {
		t.Errorf("unchanged feed answers %d", status)
	}

	article.Text, article.Published = "Two.", first.Add(time.Hour)
	n.Publish(article)
	_, body, _ := get(t, feedURL, etag)
	feed, err := gofeed.NewParser().ParseString(body)
	if err != nil {
		t.Fatal(err)
	}
	if len(feed.Items) != 1 {
		t.Fatalf("feed has %d items, want 1", len(feed.Items))
	}
	if item := feed.Items[0]; item.Link != url || item.Description != "Two." || !item.PublishedParsed.Equal(first) {
		t.Errorf("item is %+v", item)
	}
}
