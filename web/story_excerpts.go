package web

import (
	"context"
	"slices"

	"essence/internal/news"
	"essence/web/views"
)

// teaserBytes may be quoted of any article, however short: it is about what feeds give away.
const teaserBytes = 400

// keepPageToExcerpts lets a page's facts, earlier versions and edits give way, in reverse order.
func (s *server) keepPageToExcerpts(ctx context.Context, page *views.Story) error {
	var extra []quote
	for _, f := range page.Facts {
		extra = append(extra, reportQuotes(f.Fact)...)
	}
	for _, change := range page.History {
		extra = append(extra, sentenceQuotes(change.Added, change.Dropped)...)
	}
	return s.keepToExcerpts(ctx, sentenceQuotes(page.Sentences), extra, page.Sources)
}

// keepToExcerpts blanks the extra quotes, and then shortens the edits, that would take one answer
// past half of any article. Summaries keep to first halves by themselves, so they only count.
func (s *server) keepToExcerpts(ctx context.Context, summaries, extra []quote, edited []views.Source) error {
	quotes := slices.Concat(summaries, extra)
	ids := each(quotes, func(q quote) news.ArticleID { return q.Article })
	for _, source := range edited {
		if len(source.Edits) > 0 {
			ids = append(ids, source.ID)
		}
	}
	lengths, err := s.store.TextLengths(ctx, ids)
	if err != nil {
		return err
	}
	allowances := map[news.ArticleID]*allowance{}
	for id, length := range lengths {
		allowances[id] = &allowance{left: max(length/2, teaserBytes)}
	}

	for i, q := range quotes {
		if a := allowances[q.Article]; a != nil && !a.admit(q, i < len(summaries)) {
			*q.text = ""
		}
	}
	for _, source := range edited {
		if a := allowances[source.ID]; a != nil {
			a.abridge(source.Edits)
		}
	}
	return nil
}

// quote is a place in an answer that holds an article's words.
type quote struct {
	news.Citation

	text *string
}

func sentenceQuotes(summaries ...[]news.Sentence) (quotes []quote) {
	for _, lines := range summaries {
		for i := range lines {
			quotes = append(quotes, quote{lines[i].Citation, &lines[i].Text})
		}
	}
	return quotes
}

func reportQuotes(facts ...news.Fact) (quotes []quote) {
	for _, f := range facts {
		for i := range f.Reports {
			quotes = append(quotes, quote{f.Reports[i].Citation, &f.Reports[i].Quote})
		}
	}
	return quotes
}

// repeats reports whether two quotes are of one sentence, though either may be shortened or edited.
func (q quote) repeats(other quote) bool {
	return *q.text == *other.text || q.Start < other.End && other.Start < q.End
}

// allowance is how much more of one article an answer may quote.
type allowance struct {
	left  int // bytes
	shown []quote
}

func (a *allowance) admit(q quote, regardless bool) bool {
	if q.Title || slices.ContainsFunc(a.shown, q.repeats) {
		return true
	}
	if len(*q.text) > a.left && !regardless {
		return false
	}
	a.left, a.shown = a.left-len(*q.text), append(a.shown, q)
	return true
}

// abridge leaves each edit its first change, which is a few words, and such others as there is room for.
func (a *allowance) abridge(edits []views.Edit) {
	for i := range edits {
		e := &edits[i]
		for n, h := range e.Hunks {
			if a.left -= len(h.Before) + len(h.Added) + len(h.After); a.left < 0 && n > 0 {
				e.Hunks, e.More = e.Hunks[:n], e.More+len(e.Hunks)-n
				break
			}
		}
	}
}
