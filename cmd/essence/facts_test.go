package main

import (
	"strings"
	"testing"
)

const fictionalFire = `{"id":"fire","articles":[` +
	`{"id":"a","source":"Valley Post","published":"2026-04-16T12:00:00Z","text":"A fire in Arden killed two people.","language":"en"},` +
	`{"id":"b","source":"Northgate Wire","published":"2026-04-16T14:00:00Z","text":"The death toll in Arden rose to three, police said.","language":"en"}]}
{"id":"feu","articles":[{"id":"c","text":"Un incendie a fait 12 morts.","language":"fr"}]}
`

func TestFactsCommand(t *testing.T) {
	p, file := programWith(t), writeFile(t, "fire.jsonl", fictionalFire)
	const timeline = `fire
  Reported deaths rose from 2 to 3
    2026-04-16 12:00Z  2  first    Valley Post     “A fire in Arden killed two people.”
    2026-04-16 14:00Z  3  revises  Northgate Wire  “The death toll in Arden rose to three, police said.”

feu
  No facts: they are read from English articles only.

`
	if got := p.run("facts", file); got != timeline {
		t.Errorf("got\n%s\nwant\n%s", got, timeline)
	}
	if got := p.run("facts", "--as-of", "2026-04-16T13:00:00Z", file); !strings.Contains(got, "People killed: 2") {
		t.Errorf("an hour in, got\n%s", got)
	}
	printed := p.run("facts", "--json", file)
	for _, want := range []string{`"current":{"value":3,"bound":"exact"}`, `"change":"revises","copy_of":null`, `"speaker":"police"`, `{"id":"feu","facts":[]}`} {
		if !strings.Contains(printed, want) {
			t.Errorf("no %s in %s", want, printed)
		}
	}
}
