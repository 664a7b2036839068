package edition

import (
	"context"
	"slices"

	"essence/internal/news"
	"essence/internal/store"
)

const (
	mostFeatures  = 13 // a lead and twelve more, which fill rows of two or three
	leastFeatures = 4  // on a quiet day, single reports make up the number

	// PictureSlots is how many of an edition's first stories may have a picture.
	PictureSlots = 7
	// sectionPictures is how many of each section's first stories are worth fetching one for.
	sectionPictures = 3
	// sectionReach is how far down the front page each section's first stories are looked for.
	sectionReach = 200
)

// Features returns the first items of an edition, as far as they deserve a full slot.
func Features(items []Item) []Item {
	n := 0
	for n < min(mostFeatures, len(items)) && (!items[n].Brief || n < leastFeatures && len(items[n].Fresh) > 0) {
		n++
	}
	return items[:n]
}

// Pictured returns the stories that the latest edition would show with a picture, then those that its sections would.
func Pictured(ctx context.Context, db *store.Store) ([]news.StoryID, error) {
	_, newest, err := db.Extent(ctx)
	if err != nil || newest.IsZero() {
		return nil, err
	}
	latest, err := Build(ctx, db, Request{Period: Latest(newest, 1), Limit: sectionReach})
	if err != nil {
		return nil, err
	}
	var ids []news.StoryID
	take := func(items []Item, most int) {
		for i, it := range Features(items) {
			if i < most && !slices.Contains(ids, it.Story.ID) {
				ids = append(ids, it.Story.ID)
			}
		}
	}
	take(latest.Items, PictureSlots)
	for _, section := range latest.Sections {
		items := slices.DeleteFunc(slices.Clone(latest.Items), func(it Item) bool { return it.Story.Section != section })
		slices.SortStableFunc(items, briefLast)
		take(items, sectionPictures)
	}
	return ids, nil
}
