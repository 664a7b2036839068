package main

import (
	"strings"
	"testing"
)

func TestSummarizeCommand(t *testing.T) {
	const flood, shelters = "The River Senn flooded the old town of Valmora on Thursday.", "Volunteers in Valmora opened shelters in several school halls."
	p := programWith(t)
	story := writeFile(t, "flood.jsonl", `{"id":"flood","articles":[`+
		`{"id":"a","source":"Valley Post","published":"2026-04-16T12:00:00Z","text":"`+flood+`"},`+
		`{"id":"b","source":"Northgate Wire","published":"2026-04-16T14:00:00Z","text":"`+shelters+`"}]}`)
	page := writeFile(t, "flood.html", "<!doctype html><title>Flood</title><article><h1>Flood</h1><p>"+flood+"</p><p>"+shelters+"</p></article>")
	for _, c := range []struct {
		args         []string
		says, leaves string
	}{
		{[]string{"--json", "--only", "a", story}, `{"id":"flood","sentences":[{"text":"` + flood + `","article":"a"`, shelters},
		{[]string{"--as-of", "2026-04-16T13:00:00Z", story}, flood + " [Valley Post, 2026-04-16]", shelters},
		{[]string{"--since", "2026-04-16T13:00:00Z", story}, shelters, flood},
		{[]string{"--query", "shelters", "--words", "12", "--method", "lexrank", story}, shelters, flood},
		{[]string{"--words", "12", writeFile(t, "flood.txt", "\ufeff"+flood+"\r\n\r\n"+shelters)}, flood, shelters},
		{[]string{"--words", "12", page}, flood, shelters},
	} {
		if got := p.run(append([]string{"summarize"}, c.args...)...); !strings.Contains(got, c.says) || strings.Contains(got, c.leaves) {
			t.Errorf("%v: got %q, want %q without %q", c.args, got, c.says, c.leaves)
		}
	}
	p.refuses("unknown summary method", "summarize", "--method", "magic", story)
	p.refuses("--words must be at least 1", "summarize", "--words", "0", story)
	p.refuses("none of the articles", "summarize", "--only", "z", story)
}
