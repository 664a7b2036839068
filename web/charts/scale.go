// Package charts draws inline SVG. Horizontal places are percentages and vertical ones pixels,
// so that a chart fills any width while its text and dots keep their size.
package charts

import (
	"fmt"
	"math"
	"strconv"
	"time"
)

func percent(x float64) string { return pixels(x) + "%" }

func pixels(y float64) string { return strconv.FormatFloat(math.Round(y*10)/10, 'f', -1, 64) }

type tick struct {
	at    float64
	label string
}

// timeScale places times across the chart.
type timeScale struct{ from, to time.Time }

// newTimeScale leaves room before the first report, and after the last for its value to stand a while.
func newTimeScale(first, last time.Time, zone *time.Location) timeScale {
	span := last.Sub(first)
	return timeScale{first.Add(-span / 25).In(zone), last.Add(span / 16).In(zone)}
}

func (s timeScale) x(t time.Time) float64 {
	return 100 * float64(t.Unix()-s.from.Unix()) / float64(s.to.Unix()-s.from.Unix())
}

// mostTimeTicks is how many labels fit across a phone.
const mostTimeTicks = 5

// ticks marks round times: hours for a short span, then days and months.
func (s timeScale) ticks() []tick {
	const day = 24 * 60
	minutes := int((s.to.Unix() - s.from.Unix()) / 60)
	year, month, date := s.from.Date()
	for _, step := range []int{1, 2, 5, 15, 30, 60, 120, 180, 360, 720, day, 2 * day, 4 * day, 7 * day, 14 * day, 28 * day} {
		if minutes < step*mostTimeTicks {
			return s.walk("2 Jan", func(n int) time.Time { return time.Date(year, month, date, 0, n*step, 0, 0, s.from.Location()) })
		}
	}
	step := time.Month(minutes/(30*day)/mostTimeTicks + 1)
	return s.walk("Jan 2006", func(n int) time.Time {
		return time.Date(year, month+time.Month(n)*step, 1, 0, 0, 0, 0, s.from.Location())
	})
}

func (s timeScale) walk(dateLayout string, nth func(int) time.Time) []tick {
	var ticks []tick
	for n := 0; !nth(n).After(s.to); n++ {
		t, layout := nth(n), "15:04"
		if t.Hour() == 0 && t.Minute() == 0 {
			layout = dateLayout
		}
		if !t.Before(s.from) {
			ticks = append(ticks, tick{s.x(t), t.Format(layout)})
		}
	}
	return ticks
}

// valueScale places figures between the top and bottom of the plot. It always includes zero.
type valueScale struct{ low, high, step float64 }

func newValueScale(least, most float64, whole bool) valueScale {
	least, most = min(least, 0), max(most, 0)
	if least == most {
		most = 1
	}
	rough := most/5 - least/5
	magnitude := math.Pow(10, math.Floor(math.Log10(rough)))
	step := 10 * magnitude
	for _, round := range []float64{5, 2, 1} {
		if round*magnitude >= rough {
			step = round * magnitude
		}
	}
	if whole {
		step = max(step, 1)
	}
	return valueScale{math.Floor(least/step) * step, math.Ceil(most/step) * step, step}
}

func (s valueScale) y(v float64) float64 {
	return plotBottom - (v-s.low)/(s.high-s.low)*(plotBottom-plotTop)
}

func (s valueScale) ticks() []tick {
	var ticks []tick
	for n := range int(math.Round((s.high-s.low)/s.step)) + 1 {
		v := (math.Round(s.low/s.step) + float64(n)) * s.step
		ticks = append(ticks, tick{s.y(v), compact(v)})
	}
	return ticks
}

// compact writes a figure in a few characters: "3", "1,200", "45k", "1.5m".
func compact(v float64) string {
	if whole := int(math.Round(v)); whole >= 1000 && whole < 10_000 {
		return fmt.Sprintf("%d,%03d", whole/1000, whole%1000)
	}
	suffix := ""
	for _, scale := range []struct {
		from, unit float64
		suffix     string
	}{{1e12, 1e12, "tn"}, {1e9, 1e9, "bn"}, {1e6, 1e6, "m"}, {1e4, 1e3, "k"}} {
		if math.Abs(v) >= scale.from {
			v, suffix = v/scale.unit, scale.suffix
			break
		}
	}
	return strconv.FormatFloat(v, 'g', 4, 64) + suffix
}
