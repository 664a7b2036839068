package facts

import (
	"math"

	"essence/internal/news"
)

// valueKey identifies a value whatever its hedge.
type valueKey struct {
	number float64
	words  string
}

func keyOf(v news.Value) valueKey { return valueKey{v.Number, v.Words} }

// roundedTo returns the power of ten of which a number is a multiple: 100 for 1,200.
func roundedTo(number float64) float64 {
	step := 1.0
	for tens := number / 10; tens >= 1 && tens == math.Trunc(tens); tens /= 10 {
		step *= 10
	}
	return step
}

// A rounded figure stands for those within these shares of it. "Nearly 600" is 599 and "more
// than 50" is 51, but "at least 100" followed by 106 is news.
const (
	aboutSlack = 0.12
	floorSlack = 0.055
	plainSlack = 0.025
	sumSlack   = 0.35 // "over $20 million" is how $26 million is written
)

// rounds reports whether rough is a fair way of writing the sharper figure.
func rounds(rough, sharp news.Value) bool {
	if rough.Bound == news.Range {
		return sharp.Bound != news.Range && rough.Number <= sharp.Number && sharp.Number <= rough.Upper
	}
	step, gap := roundedTo(rough.Number), sharp.Number-rough.Number
	if rough.Number < 20 && sharp.Number != math.Trunc(sharp.Number) && rough.Number == math.Trunc(rough.Number) {
		return rough.Bound != news.Exact && math.Abs(gap) <= 0.5 // "nearly 5%" for 4.8%
	}
	if step == 1 || step <= roundedTo(sharp.Number) || math.Abs(gap) >= step {
		return false
	}
	switch {
	case math.Abs(gap) <= plainSlack*rough.Number && rough.Number >= 500:
		return rough.Bound != news.AtLeast || gap > 0 || gap == -1 // "at least 600" of 599
	case rough.Number >= 1e5 && rough.Bound == news.AtLeast:
		return gap > 0 && gap <= sumSlack*rough.Number
	}
	switch rough.Bound {
	case news.About:
		return math.Abs(gap) <= aboutSlack*rough.Number
	case news.AtLeast:
		return gap > 0 && gap <= floorSlack*rough.Number
	case news.AtMost:
		return gap < 0 && -gap <= floorSlack*rough.Number
	}
	return false
}

// agree reports whether two figures can be the same one.
func agree(a, b news.Value) bool { return a.Number == b.Number || rounds(a, b) || rounds(b, a) }

// ratio returns how many times the larger of two figures is the smaller.
func ratio(a, b float64) float64 { return max(a, b) / max(min(a, b), math.SmallestNonzeroFloat32) }

// isFloorOf reports whether v is a round and slightly low way of saying a known total: "more than 100" of 115.
func isFloorOf(v, total news.Value) bool {
	gap := total.Number - v.Number
	return v.Bound == news.AtLeast && gap > 0 && gap <= roundedTo(v.Number) && roundedTo(v.Number) > 1 && gap <= sumSlack*v.Number
}
