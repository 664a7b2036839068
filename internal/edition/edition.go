// Package edition makes up the paper: which stories a period has, in what order, and what is new in each.
package edition

import (
	"cmp"
	"context"
	"slices"
	"time"

	"essence/cluster"
	"essence/internal/news"
	"essence/internal/store"
)

const (
	// MaxStories is the most that one edition ranks: those that most outlets covered.
	MaxStories = 1000
	// maxActive is how many stories are looked through for those of one section.
	maxActive = 10 * MaxStories
	// contenders is how many top stories are checked for having anything new: three front pages' worth.
	contenders = 40
)

// Request chooses an edition and a run of its stories.
type Request struct {
	Period

	Section       string // empty for all
	Offset, Limit int
}

// Edition is the news of one period.
type Edition struct {
	Period

	Sections []string // those that have a story in the period, in alphabetical order
	Total    int      // stories, before Offset and Limit
	Items    []Item
}

// Build makes up an edition. Stories with several reports and something new come first, by rank.
func Build(ctx context.Context, db *store.Store, req Request) (Edition, error) {
	active, err := db.ActiveStories(ctx, req.From, req.asOf(), maxActive)
	if err != nil {
		return Edition{}, err
	}
	ids, sections := inSection(active, req.Section)
	coverage, err := db.Coverage(ctx, ids, req.asOf())
	if err != nil {
		return Edition{}, err
	}
	ranked := rank(ids, coverage, req.Period)
	ed := Edition{Period: req.Period, Sections: sections, Total: len(ranked)}

	// The contenders are put in order among themselves, so a run that includes one needs them all.
	start, end := min(req.Offset, len(ranked)), min(req.Offset+req.Limit, len(ranked))
	first, last := start, end
	if start < contenders {
		first, last = 0, max(end, min(contenders, len(ranked)))
	}
	items := ranked[first:last]
	if err := fill(ctx, db, items, req.Period); err != nil {
		return Edition{}, err
	}
	if first == 0 {
		slices.SortStableFunc(items[:min(contenders, len(items))], briefLast)
	}
	ed.Items = slices.DeleteFunc(ranked[start:end], func(it Item) bool { return it.Story.Headline.Text == "" })
	return ed, nil
}

func inSection(active []store.ActiveStory, section string) (ids []news.StoryID, sections []string) {
	for _, s := range active {
		if s.Section != "" && !slices.Contains(sections, s.Section) {
			sections = append(sections, s.Section)
		}
		if (section == "" || s.Section == section) && len(ids) < MaxStories {
			ids = append(ids, s.ID)
		}
	}
	slices.Sort(sections)
	return ids, sections
}

func rank(ids []news.StoryID, coverage map[news.StoryID][]store.Piece, p Period) []Item {
	items := make([]Item, 0, len(ids))
	for _, id := range ids {
		if pieces := coverage[id]; len(pieces) > 0 {
			items = append(items, weigh(id, pieces, p))
		}
	}
	slices.SortFunc(items, func(a, b Item) int {
		return cmp.Or(briefLast(a, b), cmp.Compare(b.rank, a.rank), cmp.Compare(a.Story.ID, b.Story.ID))
	})
	return items
}

// weigh counts and ranks a story from its articles alone.
func weigh(id news.StoryID, pieces []store.Piece, p Period) Item {
	var (
		coverage = make([]cluster.Coverage, len(pieces))
		updated  time.Time
		reports  int
	)
	for i, piece := range pieces {
		at, latest := piece.Published, piece.Published
		if !piece.Copy {
			reports++
		}
		if p.Holds(piece.Edited) {
			latest = piece.Edited
			if at.Before(p.From) {
				at = slices.MinFunc([]time.Time{latest, p.To}, time.Time.Compare)
			}
		}
		if latest.After(updated) {
			updated = latest
		}
		coverage[i] = cluster.Coverage{Site: piece.Outlet.Site, Priority: piece.Outlet.Priority, At: at, Copy: piece.Copy, Kind: piece.Kind}
	}
	return Item{
		Story: news.Story{
			ID: id, FirstSeen: pieces[0].Published, Updated: updated,
			Outlets: cluster.Voices(coverage), Articles: len(pieces),
		},
		Coverage: pieces,
		Brief:    reports < 2,
		rank:     cluster.Rank(coverage, p.From, p.To),
	}
}

func briefLast(a, b Item) int {
	switch {
	case a.Brief == b.Brief:
		return 0
	case b.Brief:
		return -1
	}
	return 1
}
