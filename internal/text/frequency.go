package text

import (
	"bufio"
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// frequencyList is what Frequencies.Write printed for `essence-lab train words`.
//
//go:embed frequency.txt
var frequencyList string

var documentShares = sync.OnceValue(func() map[Term]float32 {
	shares := make(map[Term]float32, strings.Count(frequencyList, " "))
	for line := range strings.Lines(frequencyList) {
		number, stems, _ := strings.Cut(strings.TrimSpace(line), " ")
		share, _ := strconv.ParseFloat(number, 32) // a test reads the list strictly
		for stem := range strings.SplitSeq(stems, " ") {
			shares[hashTerm(stem)] = float32(share)
		}
	}
	return shares
})

// DocumentShare returns the share of background English news articles that hold a term, or 0 if it is unknown.
func DocumentShare(t Term) float64 { return float64(documentShares()[t]) }

// Frequencies counts how many documents hold each term. The zero value is ready to use.
type Frequencies struct {
	documents int
	terms     map[Term]*frequency
}

type frequency struct {
	stem      string
	documents int
	lastSeen  int
}

// Add counts a document.
func (f *Frequencies) Add(d *Document) {
	if f.terms == nil {
		f.terms = map[Term]*frequency{}
	}
	f.documents++
	f.count(d.TitleTokens, d.Title, d.Language)
	f.count(d.Tokens, d.Text, d.Language)
}

func (f *Frequencies) count(tokens []Token, s, language string) {
	for _, t := range tokens {
		term := f.terms[t.Term]
		if term == nil {
			term = &frequency{stem: strings.Clone(Stem(t.In(s), language))}
			f.terms[t.Term] = term
		}
		if term.lastSeen != f.documents {
			term.lastSeen = f.documents
			term.documents++
		}
	}
}

// Write prints the stems found in at least so many documents, the commonest first.
// Each line has a share, to two significant digits, and then the stems that have it.
func (f *Frequencies) Write(w io.Writer, atLeast int) error {
	byShare := map[float64][]string{}
	var shares []float64
	for _, term := range f.terms {
		if term.documents < atLeast || len(strings.Fields(term.stem)) != 1 {
			continue
		}
		share, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", float64(term.documents)/float64(f.documents)), 64)
		if byShare[share] == nil {
			shares = append(shares, share)
		}
		byShare[share] = append(byShare[share], term.stem)
	}
	slices.SortFunc(shares, func(a, b float64) int { return cmp.Compare(b, a) })
	out := bufio.NewWriter(w)
	for _, share := range shares {
		slices.Sort(byShare[share])
		fmt.Fprintln(out, share, strings.Join(byShare[share], " "))
	}
	return out.Flush()
}
