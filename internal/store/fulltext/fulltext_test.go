package fulltext

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"essence/internal/news"
	"essence/internal/text"
)

func parse(t *testing.T, input string) Query {
	t.Helper()
	q, err := Parse(input)
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func TestParse(t *testing.T) {
	for input, want := range map[string]string{
		"  rail\tstrike\n":          "rail strike",
		`“rail strike” -„pay deal“`: `"rail strike" -"pay deal"`,
		`"never closed`:             `"never closed"`,
		`- -- "" & | ! covid-19`:    "covid-19",
		`צה"ל`:                      `צה"ל`,
		"ferry\x00\xff":             "ferry\ufffd",
	} {
		if got := parse(t, input).String(); got != want {
			t.Errorf("Parse(%q) = %q, want %q", input, got, want)
		}
	}
	for _, input := range []string{"", "?!", "-ferry"} {
		if !parse(t, input).Empty() {
			t.Errorf("%q asks for something", input)
		}
	}
}

func TestParseLimits(t *testing.T) {
	parse(t, strings.Repeat("é", MaxQueryLength))
	parse(t, strings.Repeat("a ", MaxQueryWords))
	for _, input := range []string{strings.Repeat("é", MaxQueryLength+1), strings.Repeat("a-", MaxQueryWords+1)} {
		if _, err := Parse(input); err == nil {
			t.Errorf("Parse(%q) is accepted", input)
		}
	}
}

func TestLooser(t *testing.T) {
	var got []string
	for _, q := range parse(t, `the "rail strike" ends -pay`).Looser() {
		got = append(got, q.String())
	}
	want := []string{`the rail strike ends -pay`, `the "rail strike" ends`, `the "rail strike" -pay`, `the ends -pay`}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if looser := parse(t, "the zeppelin").Looser(); len(looser) > 0 {
		t.Errorf("a function word alone is offered: %q", looser)
	}
}

func bracketed(m Marked) string {
	var s strings.Builder
	for _, p := range m {
		if p.Match {
			p.Text = "[" + p.Text + "]"
		}
		s.WriteString(p.Text)
	}
	return s.String()
}

func TestSnippet(t *testing.T) {
	filler := strings.Repeat("word ", 50)
	for _, c := range []struct{ query, language, text, want string }{
		{"the crash", "en", "Calm.\n\nThe plane crashed.", "The plane [crashed]."},
		{`"rail strike"`, "en", "A strike by rail staff.\n\nThe Rail Strikes end.", "The [Rail Strikes] end."},
		{"ferry fog", "en", "A ferry.\n\nThe ferry hit fog.", "The [ferry] hit [fog]."},
		{"ferry -fog", "en", "A ferry in fog.", "A [ferry] in fog."},
		{"study", "en", "Calm.\n\nNew STUDIES came.", "New [STUDIES] came."},
		{"cafe 1200", "en", "Calm.\n\nThe café seats 1,200.", "The [café] seats [1,200]."},
		{"ferry fog", "en", "Fog.\n\nFerrets and foxes.\n\nFerries wait in fog.", "[Ferries] wait in [fog]."},
		{"absent", "en", "First.\n\nSecond.", "First."},
		{"ecole", "fr", "L’École ferme.", "[L’École] ferme."},
		{"大地震", "ja", "昨日大地震が起きた。", "昨日[大地震]が起きた。"},
		{"猫", "ja", "白い猫がいる。", "白い[猫]がいる。"},
		{"ferry", "en", filler + "ferry " + filler, "… " + filler[:8*5] + "[ferry] " + filler[:27*5] + "…"},
	} {
		if got := bracketed(parse(t, c.query).Marker(c.language).Snippet(c.text)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.query, got, c.want)
		}
	}
}

func TestVectorsKeepToPostgresLimits(t *testing.T) {
	words, gist := Vectors(text.Analyze(news.Article{Title: "Ferry", Text: strings.Repeat("the ferry sails 東京 ", 6000), Language: "en"}))
	for _, l := range slices.Concat(words.Lexemes, gist.Lexemes) {
		if len(l.Positions) > mostPositions {
			t.Errorf("%s has %d positions", l.Word, len(l.Positions))
		}
		for i, p := range l.Positions {
			if p.Position < 1 || p.Position > lastPosition || i > 0 && p.Position <= l.Positions[i-1].Position {
				t.Fatalf("%s has positions %v", l.Word, l.Positions)
			}
		}
	}
}

func TestWithinNamesAPeriodOfEveryArticleInRange(t *testing.T) {
	from := time.Date(1969, 12, 30, 7, 30, 0, 0, time.UTC) // the range crosses zero
	for span := time.Minute; span < 500*24*time.Hour; span *= 2 {
		query := Within("x", from, from.Add(span))
		for _, at := range []time.Time{from, from.Add(span / 3), from.Add(span)} {
			words, _ := Vectors(text.Analyze(news.Article{Published: at}))
			named := false
			for _, l := range words.Lexemes {
				named = named || strings.Contains(query, l.Word)
			}
			if !named {
				t.Errorf("%s leaves out %v of a range of %v", query, at, span)
			}
		}
	}
}

var onlyLexemesAndOperators = regexp.MustCompile(`^([0-9A-Za-z_~]{6}|<->|[&|!()])+$`)

func FuzzQuery(f *testing.F) {
	f.Add(`"rail strike" -pay it's 1,200.5`, "The rail strike.\n\nPay is 1,200.5")
	f.Add(`東京 猫 ') | !x:*`, "東京の猫")
	f.Fuzz(func(t *testing.T, input, article string) {
		q, err := Parse(input)
		if err != nil || q.Empty() {
			return
		}
		if again, err := Parse(q.String()); err == nil && !slices.Equal(again.clauses, q.clauses) {
			t.Errorf("%q reads back as %+v, not %+v", q, again, q)
		}
		if ts := q.In([]string{"en", "ja"}); ts.Candidates == "" || !onlyLexemesAndOperators.MatchString(ts.Candidates+ts.Exact+ts.AnyWord+ts.Together) {
			t.Errorf("%q gives the tsqueries %q", input, ts)
		}
		article = text.Clean(article)
		if whole := q.Marker("en").Mark(article).String(); whole != article {
			t.Errorf("marking changed %q to %q", article, whole)
		}
		snippet := q.Marker("en").Snippet(article).String()
		if !utf8.ValidString(snippet) || !strings.Contains(article, strings.Trim(snippet, "… ")) {
			t.Errorf("%q is not from %q", snippet, article)
		}
	})
}
