package extract

import (
	"bytes"
	"cmp"
	"math"
	"strings"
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

// published returns the publication time from the most reliable source that has one.
func published(m *metadata, l *layout, source []byte) time.Time {
	declared := declaredDate(m)
	if _, offset := declared.Zone(); offset != 0 {
		return declared
	}
	const near = 8 // blocks; a labelled date further from the headline is often a teaser's
	marked, distance := l.markedDate(m.monthFirst())
	shown := marked
	if distance > near {
		shown = l.writtenDate(m.monthFirst())
	}
	modified := findDate(cmp.Or(m.schema.text("dateModified"), m.tag("article:modified_time", "og:updated_time", "datemodified")), false)
	if !declared.IsZero() {
		return localize(declared, shown, modified)
	}
	// The day in an address never changes, while the one shown may be today's or an update's.
	day := addressDate(m.address.Path)
	if !day.IsZero() && shown.Sub(day.Add(12*time.Hour)).Abs() > 36*time.Hour {
		return day
	}
	if !shown.IsZero() {
		return shown
	}
	return cmp.Or(scriptDate(source), modified, marked)
}

// localize gives a moment declared in UTC the page's own offset: the one on another of its times, or the
// one that makes the moment read as the clock time shown to readers.
func localize(t, shown, modified time.Time) time.Time {
	if !hasClock(t) {
		return t
	}
	for _, other := range []time.Time{shown, modified} {
		if _, offset := other.Zone(); offset != 0 {
			return t.In(other.Location())
		}
	}
	ahead := shown.Truncate(time.Minute).Sub(t.Truncate(time.Minute))
	if hasClock(shown) && ahead != 0 && ahead%(30*time.Minute) == 0 && ahead.Abs() <= maxOffset {
		return t.In(time.FixedZone("", int(ahead.Seconds())))
	}
	return t
}

func hasClock(t time.Time) bool { return !t.Truncate(24 * time.Hour).Equal(t) }

// monthFirst reports whether the page probably writes 4/3/2026 for the third of April.
func (m *metadata) monthFirst() bool { return m.lang == "en" || strings.EqualFold(m.lang, "en-US") }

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

// markedDate returns the date in the labelled element nearest to the headline, and how many blocks away it is.
func (l *layout) markedDate(monthFirst bool) (best time.Time, bestDistance int) {
	bestDistance = math.MaxInt
	for _, m := range l.marks {
		distance := m.at - l.titleAt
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
	return best, bestDistance
}

// writtenDate returns the first date in a short line near the headline.
func (l *layout) writtenDate(monthFirst bool) time.Time {
	const below, above, maxSize = 12, 3, 120
	at := max(l.titleAt, 0)
	for _, near := range [][]block{l.blocks[l.titleAt+1 : min(at+below, len(l.blocks))], l.blocks[max(0, at-above):at]} {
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

// scriptDate returns the first date under a key such as "datePublished" or "published_at" in the data that
// a page hands to its scripts.
func scriptDate(source []byte) time.Time {
	const tries, keyReach, valueReach = 100, 16, 40 // the last two in bytes
	for range tries {
		if source = after(source, "ublish"); source == nil {
			break
		}
		colon := bytes.IndexByte(source[:min(len(source), keyReach)], ':')
		value := bytes.TrimLeft(source[colon+1:min(len(source), colon+valueReach)], `\"' `)
		if colon < 0 || len(value) == 0 || !isDigit(value[0]) {
			continue
		}
		if t := findDate(string(value), false); !t.IsZero() {
			return t
		}
	}
	return time.Time{}
}
