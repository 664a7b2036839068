package web

import (
	"context"
	"slices"

	"essence/internal/news"
	"essence/web/views"
)

// teaserBytes may be quoted of any article, however short: it is about what feeds give away.
const teaserBytes = 400

// keepToExcerpts blanks what would take the page past half of any article. Each summary keeps
// within that by itself, but facts, earlier versions and edits add up. They give way in reverse order.
func (s *server) keepToExcerpts(ctx context.Context, page *views.Story) error {
	var quotes []quote
	for i := range page.Sentences {
		quotes = append(quotes, quote{page.Sentences[i].Citation, &page.Sentences[i].Text})
	}
	summary := len(quotes)
	for _, f := range page.Facts {
		for i := range f.Reports {
			quotes = append(quotes, quote{f.Reports[i].Citation, &f.Reports[i].Quote})
		}
	}
	for _, change := range page.History {
		for _, lines := range [][]news.Sentence{change.Added, change.Dropped} {
			for i := range lines {
				quotes = append(quotes, quote{lines[i].Citation, &lines[i].Text})
			}
		}
	}

	var ids []news.ArticleID
	for _, q := range quotes {
		ids = append(ids, q.Article)
	}
	for _, source := range page.Sources {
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
		if a := allowances[q.Article]; a != nil && !a.admit(q, i < summary) {
			*q.text = ""
		}
	}
	for _, source := range page.Sources {
		if a := allowances[source.ID]; a != nil {
			a.abridge(source.Edits)
		}
	}
	return nil
}

// quote is a place on the page that holds an article's words.
type quote struct {
	news.Citation

	text *string
}

// repeats reports whether two quotes are of one sentence, though either may be shortened or edited.
func (q quote) repeats(other quote) bool {
	return *q.text == *other.text || q.Start < other.End && other.Start < q.End
}

// allowance is how much more of one article a page may quote.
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
