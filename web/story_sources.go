package web

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"essence/internal/news"
	"essence/web/views"
	"essence/web/worddiff"
)

const (
	sourcesPerPage = 150 // copies included
	mostEdited     = 20  // articles whose edits one page compares
	textsEach      = 4   // revisions read of one article: the first and the latest

	comparedCharacters = 30_000 // texts any longer, such as live blogs, are not compared
)

// readSources lists one page of the sources, and compares the texts of those that were edited.
func (s *server) readSources(ctx context.Context, page *views.Story, sources []news.Article) error {
	ordered := copiesAfterOriginals(sources)
	start := min((page.Choices.Page-1)*sourcesPerPage, len(ordered))
	listed := ordered[start:min(start+sourcesPerPage, len(ordered))]
	page.HasMoreSources = start+len(listed) < len(ordered)

	var quoted []news.Sentence
	for _, v := range slices.Backward(page.Versions) {
		quoted = append(quoted, v.Sentences...)
	}
	texts, err := s.store.Texts(ctx, editedAmong(sources, listed, quoted), textsEach, comparedCharacters)
	if err != nil {
		return err
	}
	revisions := map[news.ArticleID][]news.Article{}
	for _, text := range texts {
		revisions[text.ID] = append(revisions[text.ID], text)
	}

	for _, a := range listed {
		if n := len(page.Sources); n > 0 && a.CopyOf == page.Sources[n-1].ID {
			page.Sources[n-1].Copies = append(page.Sources[n-1].Copies, a)
		} else {
			page.Sources = append(page.Sources, views.Source{Article: a, Edits: edits(revisions[a.ID], page.Choices.AsOf)})
		}
	}
	page.Corrected = map[views.Quotation]bool{}
	for _, line := range quoted {
		if withdrawn(line, revisions[line.Article]) {
			page.Corrected[views.QuotationOf(line)] = true
		}
	}
	return nil
}

// copiesAfterOriginals moves each copy to just after its original, where that is among the sources.
func copiesAfterOriginals(sources []news.Article) []news.Article {
	copies := map[news.ArticleID][]news.Article{}
	for _, a := range sources {
		if a.CopyOf == 0 {
			copies[a.ID] = nil
		}
	}
	ordered := make([]news.Article, 0, len(sources))
	for _, a := range sources {
		if known, ok := copies[a.CopyOf]; ok {
			copies[a.CopyOf] = append(known, a)
		}
	}
	for _, a := range sources {
		if _, folded := copies[a.CopyOf]; !folded {
			ordered = append(append(ordered, a), copies[a.ID]...)
		}
	}
	return ordered
}

// editedAmong picks the edited articles whose texts are worth reading: the quoted ones, then the latest listed.
func editedAmong(sources, listed []news.Article, quoted []news.Sentence) []news.Article {
	var edited []news.Article
	pick := func(a news.Article) {
		if a.Revision > 1 && len(edited) < mostEdited && !slices.ContainsFunc(edited, func(b news.Article) bool { return b.ID == a.ID }) {
			edited = append(edited, a)
		}
	}
	for _, a := range slices.Backward(sources) {
		if a.Revision > 1 && slices.ContainsFunc(quoted, func(line news.Sentence) bool { return line.Article == a.ID }) {
			pick(a)
		}
	}
	for _, a := range slices.Backward(listed) {
		pick(a)
	}
	return edited
}

// edits compares each of an article's texts up to a time (zero: no limit) with the one before.
func edits(revisions []news.Article, asOf time.Time) []views.Edit {
	var all []views.Edit
	for i := 1; i < len(revisions) && (asOf.IsZero() || !revisions[i].Edited.After(asOf)); i++ {
		before, after := revisions[i-1], revisions[i]
		edit := views.Edit{At: after.Edited}
		edit.Headline, _ = worddiff.Compare(before.Title, after.Title)
		if whole(before) && whole(after) {
			edit.Hunks, edit.More = worddiff.Compare(before.Text, after.Text)
		}
		if len(edit.Headline)+len(edit.Hunks) > 0 {
			all = append(all, edit)
		}
	}
	return all
}

func whole(a news.Article) bool { return utf8.RuneCountInString(a.Text) < comparedCharacters }

// withdrawn reports whether the words that a sentence quotes are gone from their article's latest text.
func withdrawn(line news.Sentence, revisions []news.Article) bool {
	i := slices.IndexFunc(revisions, func(a news.Article) bool { return a.Revision == line.Revision })
	if i < 0 || !whole(revisions[len(revisions)-1]) {
		return false
	}
	then, now := revisions[i].Text, revisions[len(revisions)-1].Text
	if line.Title {
		then, now = revisions[i].Title, revisions[len(revisions)-1].Title
	}
	return line.End <= len(then) && !strings.Contains(now, then[line.Start:line.End])
}
