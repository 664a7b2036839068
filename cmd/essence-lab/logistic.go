package main

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// observation is one row of a logistic regression.
type observation struct {
	features []float64 // with a constant among them, for the bias
	outcome  float64   // from 0 to 1
	weight   float64   // how many rows it stands for
}

// fitLogistic minimizes log loss plus ridge·|w|²/2 by Newton's method, until no weight moves by 0.001.
func fitLogistic(observations []observation, ridge float64) ([]float64, error) {
	const mostSteps, tolerance = 50, 1e-3
	if len(observations) == 0 {
		return nil, errors.New("there is nothing to train on")
	}
	n := len(observations[0].features)
	weights := make([]float64, n)
	for range mostSteps {
		gradient, hessian := floats.ScaleTo(make([]float64, n), ridge, weights), mat.NewSymDense(n, nil)
		for i := range n {
			hessian.SetSym(i, i, ridge)
		}
		for _, o := range observations {
			p := 1 / (1 + math.Exp(-floats.Dot(weights, o.features)))
			floats.AddScaled(gradient, o.weight*(p-o.outcome), o.features)
			blas64.Syr(o.weight*p*(1-p), blas64.Vector{N: n, Inc: 1, Data: o.features}, hessian.RawSymmetric())
		}
		var step mat.VecDense
		if err := step.SolveVec(hessian, mat.NewVecDense(n, gradient)); err != nil {
			return nil, err
		}
		floats.Sub(weights, step.RawVector().Data)
		if step.Norm(math.Inf(1)) < tolerance {
			return weights, nil
		}
	}
	return nil, errors.New("the regression did not converge")
}
