package views

import (
	"slices"
	"strings"

	"essence/internal/edition"
	"essence/internal/news"
)

// Difference is how one version of a summary differs from the one before.
type Difference struct {
	news.Summary

	First, Retitled bool
	Added, Dropped  []news.Sentence
}

// Differences compares versions, given oldest first after the one that precedes them, if any. It lists the latest first.
func Differences(before *news.Summary, versions []news.Summary) []Difference {
	var all []Difference
	for i, v := range versions {
		d := Difference{Summary: v, First: before == nil, Added: slices.Clone(v.Sentences)}
		if before != nil {
			d.Added, d.Dropped = edition.Added(*before, v), edition.Added(v, *before)
			d.Retitled = v.Headline.Text != before.Headline.Text && v.Headline.Text != ""
		}
		all, before = append(all, d), &versions[i]
	}
	slices.Reverse(all)
	return all
}

// gist says in a few words what a version changed.
func (d Difference) gist() string {
	if d.First {
		return "first version"
	}
	var parts []string
	if n := len(d.Added); n > 0 {
		parts = append(parts, digits(n)+" added")
	}
	if n := len(d.Dropped); n > 0 {
		parts = append(parts, digits(n)+" dropped")
	}
	if d.Retitled {
		parts = append(parts, "new headline")
	}
	if len(parts) == 0 {
		return "same sentences"
	}
	return strings.Join(parts, ", ")
}

// corrected reports whether an outlet has since changed a sentence that this version added.
func (p Story) corrected(d Difference) bool {
	return slices.ContainsFunc(d.Added, func(line news.Sentence) bool { return p.Corrected[QuotationOf(line)] })
}
