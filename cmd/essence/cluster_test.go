package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// harbourNews is fictional.
const harbourNews = `{"id":"a","source":"Valley Post","title":"Valmer ferry runs aground in fog - Valley Post","published":"2026-04-16T09:00:00Z"}
{"id":"b","source":"Northgate Wire","title":"Orchid show opens at the old mill","published":"2026-04-16T09:30:00Z"}
{"id":"c","source":"Northgate Wire","title":"Why did the Valmer ferry run aground?","published":"2026-04-16T10:00:00Z"}
`

func TestClusterCommand(t *testing.T) {
	t.Parallel()
	p, file := programWith(t), filepath.Join(t.TempDir(), "news.jsonl")
	if err := os.WriteFile(file, []byte(harbourNews), 0o600); err != nil {
		t.Fatal(err)
	}
	const together = `{"id":"a","story":1}` + "\n" + `{"id":"b","story":2}` + "\n" + `{"id":"c","story":1}` + "\n"
	for flag, want := range map[string]string{
		"--linkage=average": together, "--linkage=single": together, "--linkage=complete": together,
		"--threshold=1": strings.Replace(together, `"c","story":1`, `"c","story":3`, 1),
	} {
		if got := p.run("cluster", "--json", flag, file); got != want {
			t.Errorf("%s gave\n%swant\n%s", flag, got, want)
		}
	}

	const forPeople = `Valmer ferry runs aground in fog
2 articles · Valmer ferry runs aground
  2026-04-16  Valmer ferry runs aground in fog (Valley Post)
  2026-04-16  Why did the Valmer ferry run aground? (Northgate Wire)

On their own: 1
  2026-04-16  Orchid show opens at the old mill (Northgate Wire)
`
	if got := p.run("cluster", file); got != forPeople {
		t.Errorf("got\n%swant\n%s", got, forPeople)
	}
	p.refuses("above 0 and at most 1", "cluster", "--threshold=0", file)
	p.refuses("must be one of", "cluster", "--linkage=ward", file)
}
