package facts

import (
	"slices"
	"time"

	"essence/internal/news"
	"essence/internal/text"
	"essence/summarizer/facts/claim"
)

// AsOf returns a stored fact as it stood at a time, or false if nobody had reported it yet.
// Its reports are labelled again, without the hindsight of later ones.
func AsOf(f news.Fact, at time.Time) (news.Fact, bool) {
	n := upTo(at, len(f.Reports), func(i int) time.Time { return f.Reports[i].At })
	if n == 0 {
		return f, false
	}
	f.Reports = slices.Clone(f.Reports[:n])
	points, voices, latest := make([]point, n), numbering[string]{}, map[news.ArticleID]point{}
	for i, r := range f.Reports {
		p := pointOf(r.Value)
		p.at, p.voice, p.turn = r.At, voices.of(r.Site), turnOf(r)
		if original, known := latest[r.CopyOf]; known {
			p.voice, p.echo = original.voice, keyOf(original.value) == keyOf(r.Value)
		}
		points[i], latest[r.Article] = p, p
	}
	h := judge(points, claim.Running(f.Measure) || claim.RunningLabel(f.Label))
	f.Current, f.Disputed = h.current, h.disputed
	for i := range f.Reports {
		f.Reports[i].Change = h.changes[i]
	}
	return f, true
}

// turnOf reads a stored report's quote again for wording such as "rose to".
func turnOf(r news.Report) claim.Turn {
	var reader claim.Reader
	for _, c := range reader.Read(text.Analyze(news.Article{Text: r.Quote, Language: "en", Published: r.At})).Claims {
		if c.Value == r.Value && c.Role == claim.Total {
			return c.Turn
		}
	}
	return claim.Steady
}
