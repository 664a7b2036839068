package charts

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"essence/cluster"
	"essence/internal/news"
)

var start = time.Date(2026, time.April, 16, 9, 0, 0, 0, time.UTC)

func point(after time.Duration, number float64, change news.Change) Point {
	return Point{Report: news.Report{Citation: news.Citation{At: start.Add(after)}, Value: news.Value{Number: number}, Change: change}}
}

func TestOnlyRevisionsMoveTheLine(t *testing.T) {
	plot := Fact{Zone: time.UTC, Points: []Point{
		point(0, 2, news.First), point(time.Hour, 3, news.Revises), point(2*time.Hour, 5, news.Conflicts), point(3*time.Hour, 2, news.Stale),
	}}.stepPlot()
	two, three := plot.dots[0], plot.dots[1]
	want := []step{{two.x, three.x, two.y, three.y}, {three.x, 100, three.y, three.y}}
	if !slices.Equal(plot.steps, want) || plot.last != (tick{three.y, "3"}) || plot.values[0] != (tick{plotBottom, "0"}) {
		t.Errorf("got %+v", plot)
	}
}

func TestAnyFactFitsItsChart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		unit := []time.Duration{0, time.Second, time.Minute, time.Hour, 200 * time.Hour}[random.IntN(5)]
		scale := math.Pow10(random.IntN(20) - 6)
		f, at := Fact{Zone: time.UTC}, time.Duration(0)
		for range 1 + random.IntN(8) {
			at += unit * time.Duration(random.IntN(90))
			f.Points = append(f.Points, point(at, scale*float64(random.IntN(1000)-50), news.Revises))
		}
		plot := f.stepPlot()
		for _, d := range plot.dots {
			if inside := d.x >= 0 && d.x <= 100 && d.y > plotTop-1 && d.y < plotBottom+1; !inside {
				t.Fatalf("a dot is at %v, %v", d.x, d.y)
			}
		}
		if len(plot.times) == 0 || len(plot.times) > mostTimeTicks+1 || len(plot.values) < 2 || len(plot.values) > 8 {
			t.Fatalf("the axes are %v and %v", plot.times, plot.values)
		}
	}
}

func TestAlikeBranchesJoinNearTheLeaves(t *testing.T) {
	pair := &cluster.Node{Similarity: 0.8, Left: &cluster.Node{Article: 3}, Right: &cluster.Node{Article: 1}}
	tree := NewTree(&cluster.Node{Similarity: 0.4, Left: pair, Right: &cluster.Node{Article: 2}})
	if want := "M110 22H101V66H110" + "M101 44H1V110H110"; tree.path != want || !slices.Equal(tree.Leaves, []news.ArticleID{3, 1, 2}) {
		t.Errorf("got %+v", tree)
	}
}
