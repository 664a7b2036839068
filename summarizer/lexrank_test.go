package summarizer

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func TestLexRankGivesTheWorkedExample(t *testing.T) {
	var example struct {
		Cosine     [][]float64
		Thresholds map[string]struct{ Degree, LexRank []float64 }
	}
	file, err := os.ReadFile("testdata/lexrank.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(file, &example); err != nil || len(example.Thresholds) == 0 {
		t.Fatal("no example:", err)
	}
	n := len(example.Cosine)
	for name, want := range example.Thresholds {
		threshold, _ := strconv.ParseFloat(name, 64)
		g := newThresholdGraph(n, func(i, j int) float64 { return example.Cosine[i][j] }, threshold)
		if got := degrees(g, n).RawVector().Data; !slices.Equal(got, want.Degree) {
			t.Errorf("degrees at %s: got %v, want %v", name, got, want.Degree)
		}
		if got := scaleToOne(lexRank(g, uniform(n), jumpChance, 1e-9)); !floats.EqualApprox(got, want.LexRank, 1e-4) {
			t.Errorf("scores at %s: got %.4f, want %v", name, got, want.LexRank)
		}
	}
}

func TestTheImplicitGraphRanksLikeTheCosineMatrix(t *testing.T) {
	const n, words = 12, 20
	random, x, sentences := rand.New(rand.NewPCG(1, 1)), mat.NewDense(n, words, nil), make([]*sentence, n)
	for i := range sentences {
		sentences[i] = &sentence{}
		for _, word := range random.Perm(words)[:4] {
			sentences[i].vector = append(sentences[i].vector, component{word: gramID(word), weight: 0.5})
			x.Set(i, word, 0.5)
		}
	}
	var cosines mat.SymDense
	cosines.SymOuterK(1, x)
	got := lexRank(cosineGraph{sentences, make([]float64, words)}, uniform(n), jumpChance, 1e-9)
	if want := lexRank(thresholdGraph{&cosines}, uniform(n), jumpChance, 1e-9); !floats.EqualApprox(got, want, 1e-8) {
		t.Errorf("got %.4f, want %.4f", got, want)
	}
}
