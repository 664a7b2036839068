package main

import (
	"slices"
	"testing"

	"essence/internal/news"
)

func TestFeedsAreNamedByNumberAddressOrSite(t *testing.T) {
	feeds := []news.Feed{
		{ID: 1, URL: "https://www.post.example/rss"},
		{ID: 2, URL: "https://me:secret@wire.example/world?token=secret"},
		{ID: 3, URL: "https://wire.example/sport"},
	}
	for name, want := range map[string][]news.FeedID{
		"1": {1}, "post.example": {1}, "https://post.example/": {1}, "wire.example/sport": {3},
		"https://wire.example/world?token=xxxxx": {2}, "wire.example": {2, 3}, "post.example/atom": nil,
	} {
		var got []news.FeedID
		for _, f := range feedsNamed(feeds, name) {
			got = append(got, f.ID)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s names %v, want %v", name, got, want)
		}
	}
}
