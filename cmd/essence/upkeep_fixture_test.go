package main

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"essence/internal/newsroom"
)

// ferryStory is three fictional reports of one accident, an hour apart.
func ferryStory(start time.Time) []newsroom.Article {
	return []newsroom.Article{{
		Outlet: "Northgate Wire", Slug: "ferry", Title: "Ferry capsizes off Port Selwyn", Published: start,
		Text: "At least four people were killed when a ferry capsized off Port Selwyn on Tuesday, the coast guard said.\n\n" +
			"The ferry Marigold was crossing to Tern Island in a storm when it rolled over. Rescue boats from Port Selwyn searched the strait through the night.\n\n" +
			"The route opened forty years ago. It is busiest in summer. Most passengers are commuters. The harbour cafe sells liquorice.",
	}, {
		Outlet: "Evening Signal", Slug: "ferry", Title: "Port Selwyn ferry toll rises", Published: start.Add(time.Hour),
		Text: "The death toll from the capsized Port Selwyn ferry rose to nine on Tuesday, rescue officials said.\n\n" +
			"Divers reached the hull of the Marigold, which sank in a storm on its way to Tern Island. The coast guard has opened an inquiry into how the ferry was loaded.",
	}, {
		Outlet: "The Daily Lantern", Slug: "ferry", Title: "Captain Quillfeather of capsized Port Selwyn ferry arrested", Published: start.Add(2 * time.Hour),
		Text: "The death toll from the ferry Marigold, which capsized off Port Selwyn, rose to 31 as police arrested its captain, Ivo Quillfeather.\n\n" +
			"The coast guard said that Quillfeather left for Tern Island despite a storm warning. Families of the ferry's passengers gathered at the harbour to wait for news of Quillfeather.",
	}}
}

// dump is the text of every table.
func (p program) dump() string {
	p.t.Helper()
	file, err := gzip.NewReader(strings.NewReader(p.run("backup", "-")))
	if err != nil {
		p.t.Fatal(err)
	}
	tables, err := io.ReadAll(file)
	if err != nil {
		p.t.Fatal(err)
	}
	return string(tables)
}

// rows is the text of a table, or of part of one.
func (w watched) rows(from string) (text string) {
	w.t.Helper()
	err := w.db.QueryRow(w.t.Context(), `SELECT coalesce(string_agg(r::text, E'\n' ORDER BY r::text), '') FROM (SELECT * FROM `+from+`) r`).Scan(&text)
	if err != nil {
		w.t.Fatal(err)
	}
	return text
}

// page returns a page that must be there.
func page(t *testing.T, address ...any) string {
	t.Helper()
	status, body := get(t, fmt.Sprint(address...))
	if status != http.StatusOK {
		t.Errorf("%s answers %d", fmt.Sprint(address...), status)
	}
	return body
}

func wantAll(t *testing.T, what, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%s lacks %q:\n%s", what, want, text)
		}
	}
}
