package summarizer

import (
	"fmt"
	"strings"
)

// Method is a way of choosing sentences. The zero value means Coverage.
type Method string

// The methods. All but Coverage are the classics, kept for comparison.
const (
	Coverage          Method = "coverage"
	LexRank           Method = "lexrank"
	ContinuousLexRank Method = "continuous"
	Degree            Method = "degree"
	Centroid          Method = "centroid"
	CLASSY            Method = "classy"
	SumBasic          Method = "sumbasic"
	Lead              Method = "lead"
)

// Methods lists the methods, the default first.
func Methods() []Method {
	return []Method{Coverage, LexRank, ContinuousLexRank, Degree, Centroid, CLASSY, SumBasic, Lead}
}

// ParseMethod reads a method's name, in any case. An empty name gives the default.
func ParseMethod(name string) (Method, error) {
	name = strings.ToLower(strings.TrimSpace(name))
	if name == "" {
		return Coverage, nil
	}
	var names []string
	for _, m := range Methods() {
		if string(m) == name {
			return m, nil
		}
		names = append(names, string(m))
	}
	return "", fmt.Errorf("unknown summary method %q: use one of %s", name, strings.Join(names, ", "))
}

// choose returns the summary's sentences in reading order.
func (m Method) choose(p *pool) []*wording {
	if len(p.candidates) == 0 {
		return nil
	}
	switch m {
	case LexRank:
		return p.selectBy(p.thresholdLexRank(), MMR)
	case ContinuousLexRank:
		return p.selectBy(p.continuousLexRank(p.relevance()), MMR)
	case Degree:
		return p.selectBy(p.degree(), MMR)
	case Centroid:
		return p.selectBy(p.mead(), MMR)
	case CLASSY:
		return p.selectBy(p.classy(), PivotedQR)
	case SumBasic:
		return p.sumBasic()
	case Lead:
		return p.lead()
	default:
		if p.Brief && len(p.query) == 0 && len(p.previous) == 0 {
			return p.brief()
		}
		return p.coverage()
	}
}
