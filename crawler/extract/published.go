package extract

import (
	"bytes"
	"cmp"
	"time"
)

// dateTags are the meta elements that give a publication time, the most reliable first.
var dateTags = []string{
	"article:published_time", "og:article:published_time", "og:published_time", "datepublished", "article:published",
	"article.published", "published_time", "pubdate", "publishdate", "publish-date", "publish_date", "publication_date",
	"og:pubdate", "parsely-pub-date", "sailthru.date", "cxenseparse:recs:publishtime", "cxenseparse:publishtime",
	"dc.date.issued", "dcterms.issued", "dcterms.created", "dc.date", "dcterms.date", "citation_publication_date",
	"date", "datecreated", "article:created", "created",
}

// scriptDateKeys name the publication time in the data that pages hand to their scripts.
var scriptDateKeys = []string{"datePublished", "publishedAt", "published_at", "publishDate", "pubDate"}

// published returns the publication time from the most reliable source that has one.
func published(m *metadata, l *layout, titleAt int, source []byte) time.Time {
	for _, find := range []func() time.Time{
		func() time.Time { return declaredDate(m) },
		func() time.Time { return l.markedDate(titleAt, m.monthFirst()) },
		func() time.Time { return addressDate(m.address.Path) },
		func() time.Time { return l.writtenDate(titleAt, m.monthFirst()) },
		func() time.Time { return scriptDate(source) },
		func() time.Time {
			return findDate(cmp.Or(m.schema.text("dateModified"), m.tag("article:modified_time", "og:updated_time", "datemodified")), false)
		},
	} {
		if t := find(); !t.IsZero() {
			return t
		}
	}
	return time.Time{}
}

// monthFirst reports whether the page probably writes 4/3/2026 for the third of April.
func (m *metadata) monthFirst() bool { return m.lang == "en-US" || m.lang == "en" || m.lang == "en-us" }

// declaredDate reads JSON-LD and meta elements. When several give one moment, it prefers the one with a local offset.
func declaredDate(m *metadata) time.Time {
	best := findDate(m.schema.text("datePublished"), m.monthFirst())
	for _, name := range dateTags {
		t := findDate(m.tags[name], m.monthFirst())
		if _, offset := t.Zone(); best.IsZero() || offset != 0 && t.Sub(best).Abs() < time.Minute {
			best = t
		}
	}
	return best
}

// markedDate returns the date in the labelled element nearest to the headline.
func (l *layout) markedDate(titleAt int, monthFirst bool) time.Time {
	var best time.Time
	bestDistance := 1 << 30
	for _, m := range l.marks {
		distance := m.at - titleAt
		if distance < 0 {
			distance *= -4 // above the headline, today's date is more common than the article's
		}
		if m.hints&updateHint != 0 {
			distance += 5
		}
		if m.hints&dateHint == 0 || distance > bestDistance {
			continue
		}
		t := findDate(cmp.Or(attr(m.node, "datetime"), attr(m.node, "content")), monthFirst)
		if t.IsZero() && distance < bestDistance {
			t = findDate(m.text(), monthFirst)
		}
		if !t.IsZero() && (distance < bestDistance || t.Day() == best.Day()) {
			best, bestDistance = t, distance
		}
	}
	return best
}

// writtenDate returns the first date in a short line near the headline.
func (l *layout) writtenDate(titleAt int, monthFirst bool) time.Time {
	const below, above, maxSize = 12, 3, 120
	at := max(titleAt, 0)
	for _, near := range [][]block{l.blocks[min(titleAt+1, len(l.blocks)):min(at+below, len(l.blocks))], l.blocks[max(0, at-above):at]} {
		for _, b := range near {
			if b.size > maxSize || endsSentence(b.text) && b.size > maxSize/2 {
				continue
			}
			if t := findDate(b.text, monthFirst); !t.IsZero() {
				return t
			}
		}
	}
	return time.Time{}
}

func scriptDate(source []byte) time.Time {
	const reach = 40 // bytes after the key
	for _, key := range scriptDateKeys {
		if _, rest, ok := bytes.Cut(source, []byte(key)); ok {
			if t := findDate(string(rest[:min(len(rest), reach)]), false); !t.IsZero() {
				return t
			}
		}
	}
	return time.Time{}
}
