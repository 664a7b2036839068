package claim

import (
	"slices"
	"strings"

	"essence/internal/text"
)

// Gist is what a worded value says, in a form that can be compared.
type Gist struct {
	Terms  []text.Term
	Denied bool
}

// Denies reports whether a worded value says what is not so.
func Denies(words string) bool {
	return strings.HasSuffix(words, ruledOut) || strings.HasSuffix(words, denies) || strings.HasPrefix(words, noSignOf)
}

// GistOf reduces a worded value to its content words and the kinds of cause that they name.
func GistOf(words string) Gist {
	g := Gist{Denied: Denies(words)}
	tokens := text.Tokenize(words, "en")
	for i, t := range tokens {
		written := strings.ToLower(t.In(words))
		if t.Is(text.Stop) || framing[written] {
			continue
		}
		g.Terms = append(g.Terms, t.Term)
		kind := english().lookUp(written).kind
		if kind == "" && i > 0 {
			kind = english().lookUp(tokens[i-1].In(words) + "_" + written).kind
		}
		if kind != "" {
			g.Terms = append(g.Terms, text.TermOf(kind, "en"))
		}
	}
	return g
}

// Overlaps reports whether two values speak of the same place, cause or actor.
func (g Gist) Overlaps(h Gist) bool {
	return slices.ContainsFunc(g.Terms, func(t text.Term) bool { return slices.Contains(h.Terms, t) })
}

// The endings of the values that deny something.
const (
	ruledOut = " ruled out"
	noSignOf = "no sign of "
	denies   = " denies it"
)
