package newsroom_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"essence/internal/newsroom"
)

func TestDemoFiction(t *testing.T) {
	now := time.Date(2026, 4, 16, 12, 0, 0, 0, time.UTC)
	published, upcoming := newsroom.Demo(now)
	if len(published) < 55 || len(upcoming) < 5 {
		t.Fatalf("%d articles published and %d upcoming", len(published), len(upcoming))
	}
	if span := now.Sub(published[0].Published); span < 48*time.Hour || span > 72*time.Hour {
		t.Errorf("the news spans %v, want three days", span)
	}
	seen, edits := map[string]bool{}, 0
	for _, a := range slices.Concat(published, upcoming) {
		if a.Outlet == "" || a.Title == "" || a.Slug == "" || a.Section == "" || a.Scene == "" || strings.ContainsAny(a.Text, "{}") {
			t.Errorf("incomplete article: %+v", a)
		}
		if seen[a.Outlet+a.Slug] {
			edits++
		}
		seen[a.Outlet+a.Slug] = true
	}
	if edits != 1 {
		t.Errorf("%d edits, want 1", edits)
	}
}
