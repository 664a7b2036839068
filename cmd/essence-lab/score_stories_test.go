package main

import (
	"math"
	"testing"

	"essence/internal/news"
	"essence/internal/text"
)

func TestBCubedIgnoresUnlabelledArticles(t *testing.T) {
	set := storySet{gold: map[news.ArticleID]string{1: "ferry", 2: "ferry", 3: "ferry", 4: "fire"}}
	for id := range news.ArticleID(5) {
		set.docs = append(set.docs, &text.Document{Article: news.Article{ID: id + 1}})
	}
	// Precision is (1 + 1 + 1/2 + 1/2) / 4, and recall (2/3 + 2/3 + 1/3 + 1) / 4.
	precision, recall, f1 := set.bCubed(map[news.ArticleID]news.StoryID{1: 1, 2: 1, 3: 2, 4: 2, 5: 2})
	if precision != 75 || math.Abs(recall-66.67) > 0.01 || math.Abs(f1-70.59) > 0.01 {
		t.Errorf("got precision %.2f, recall %.2f and F1 %.2f", precision, recall, f1)
	}
}
