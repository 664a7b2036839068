package cluster

import "math"

// A Model is a logistic regression: a weight for each signal.
type Model [SignalCount]float64

// LogOdds returns the log-odds that two articles report the same event.
func (m *Model) LogOdds(e *Evidence) float64 {
	var sum float64
	for signal, weight := range m {
		sum += weight * e[signal]
	}
	return sum
}

// similarity is the softened probability, from 0 to 1, that two articles report the same event.
func (m *Model) similarity(e *Evidence) float32 {
	const temperature = 2 // so that an average over pairs is graded, and not a count of sure ones
	return float32(1 / (1 + math.Exp(-m.LogOdds(e)/temperature)))
}
