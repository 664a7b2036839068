// Package worddiff shows how a text was edited, in excerpts too short to reproduce it.
package worddiff

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/clipperhouse/uax29/v2/words"
)

const (
	context    = 5  // words shown on each side of a change
	mostWords  = 14 // shown of a removal or an addition
	mostHunks  = 3
	ellipsis   = "… "
	joinWithin = 2 // changes this few words apart read better as one
)

// Hunk is one change with the words around it. Each part keeps its trailing space.
type Hunk struct {
	Before, Removed, Added, After string
}

// Compare returns up to three changes from one text to another, and how many more there are.
// Replacements, which may be corrections, come before plain additions and removals.
func Compare(before, after string) (hunks []Hunk, more int) {
	a, b := split(before), split(after)
	changes := joinNear(lcs.DiffLines(a, b))
	slices.SortStableFunc(changes, func(x, y lcs.Diff) int { return plainness(x) - plainness(y) })
	for _, c := range changes[:min(mostHunks, len(changes))] {
		from, to := max(0, c.ReplStart-context), min(len(b), c.ReplEnd+context)
		h := Hunk{
			Before:  strings.Join(b[from:c.ReplStart], ""),
			Removed: clip(a[c.Start:c.End]),
			Added:   clip(b[c.ReplStart:c.ReplEnd]),
			After:   strings.Join(b[c.ReplEnd:to], ""),
		}
		if from > 0 {
			h.Before = ellipsis + h.Before
		}
		if to < len(b) {
			h.After += ellipsis
		}
		hunks = append(hunks, h)
	}
	return hunks, len(changes) - len(hunks)
}

func plainness(c lcs.Diff) int {
	if c.Start == c.End || c.ReplStart == c.ReplEnd {
		return 1
	}
	return 0
}

// split cuts a text into words and marks, each with the single space that follows it.
func split(text string) []string {
	text = strings.Join(strings.Fields(text), " ") + " "
	var parts []string
	start := 0
	for segments := words.FromString(text); segments.Next(); {
		if segments.Value() != " " && segments.Start() > start {
			parts = append(parts, text[start:segments.Start()])
			start = segments.Start()
		}
	}
	if text == " " {
		return nil
	}
	return append(parts, text[start:])
}

func joinNear(changes []lcs.Diff) []lcs.Diff {
	var joined []lcs.Diff
	for _, c := range changes {
		if n := len(joined); n > 0 && c.Start-joined[n-1].End <= joinWithin {
			joined[n-1].End, joined[n-1].ReplEnd = c.End, c.ReplEnd
		} else {
			joined = append(joined, c)
		}
	}
	return joined
}

func clip(parts []string) string {
	if len(parts) > mostWords {
		return strings.Join(parts[:mostWords], "") + ellipsis
	}
	return strings.Join(parts, "")
}
