package main

import (
	"encoding/json"
	"strings"
	"testing"
)

// A fictional page, in Windows-1252.
const cafePage = `<html><title>Harbour caf` + "\xe9" + ` reopens | Valley Post</title>
<meta property="article:published_time" content="2026-04-16T09:30:00+02:00"><meta property="og:image" content="/front.jpg">
<nav><a href="/">Home</a></nav><article><h1>Harbour caf` + "\xe9" + ` reopens</h1>
<p>The oldest tea room in Arden opened its doors again on Thursday, a year after the flood.</p>
<p>Its owner said that the regulars were waiting outside before the ovens were warm.</p></article>`

func TestExtractPrintsAPagesArticle(t *testing.T) {
	essence, file := programWith(t), writeFile(t, "page.html", cafePage)
	line := essence.run("extract", "--json", "--url", "https://post.example/cafe", "--content-type", "text/html; charset=windows-1252", file)
	var got struct{ URL, Title, Text, Published, Language, Image string }
	if err := json.Unmarshal([]byte(line), &got); err != nil {
		t.Fatal(err)
	}
	if got.URL != "https://post.example/cafe" || got.Title != "Harbour café reopens" || got.Published != "2026-04-16T09:30:00+02:00" ||
		got.Language != "en" || got.Image != "https://post.example/front.jpg" ||
		!strings.HasPrefix(got.Text, "The oldest") || !strings.Contains(got.Text, "flood.\n\nIts owner") {
		t.Errorf("got %+v", got)
	}
	if shown := essence.run("extract", file); !strings.HasPrefix(shown, "Title:     Harbour café reopens\n") || !strings.HasSuffix(shown, got.Text+"\n") {
		t.Errorf("for people it prints %q", shown)
	}
	essence.refuses("no headline and no text", "extract", writeFile(t, "empty.html", ""))
	essence.refuses("missing.html", "extract", "missing.html")
}
