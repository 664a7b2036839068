package rouge

import (
	"math"
	"testing"
)

func TestCompare(t *testing.T) {
	for name, c := range map[string]struct {
		summary       string
		references    []string
		limit         int
		language      string
		one, two, su4 float64 // recall, counted by hand
	}{
		"identical":           {"the river rose", []string{"The river rose."}, 0, "en", 1, 1, 1},
		"a word between":      {"the river rose", []string{"the wide river rose"}, 0, "en", 3. / 4, 1. / 3, 5. / 9},
		"stems":               {"rivers flooding", []string{"river flooded"}, 0, "en", 1, 1, 1},
		"only English stems":  {"rivers flooding", []string{"river flooded"}, 0, "fr", 0, 0, 0},
		"matches are clipped": {"rain rain rain", []string{"rain fell"}, 0, "en", 1. / 2, 0, 1. / 2},
		"references pool":     {"rain fell", []string{"rain fell", "snow fell hard"}, 0, "en", 3. / 5, 1. / 3, 2. / 7},
		"both are cut":        {"rain fell hard", []string{"rain fell softly"}, 2, "en", 1, 1, 1},
		"other scripts":       {"ΠΟΤΆΜΙ, πόλη", []string{"ποτάμι πόλη"}, 0, "el", 1, 1, 1},
		"empty":               {"", []string{"rain fell"}, 0, "en", 0, 0, 0},
	} {
		got := Compare(c.summary, c.references, c.limit, c.language)
		if !(math.Abs(got.One.Recall-c.one)+math.Abs(got.Two.Recall-c.two)+math.Abs(got.SU4.Recall-c.su4) < 1e-9) {
			t.Errorf("%s: got %+v, want recall %.3f, %.3f and %.3f", name, got, c.one, c.two, c.su4)
		}
	}
}

func TestFBalancesPrecisionAndRecall(t *testing.T) {
	got := Compare("rain fell", []string{"rain fell all night"}, 0, "en").One
	if got.Precision != 1 || got.Recall != 0.5 || math.Abs(got.F-2./3) > 1e-9 {
		t.Errorf("got %+v", got)
	}
}
