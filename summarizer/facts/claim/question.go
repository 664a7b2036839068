package claim

import (
	"strings"

	"essence/internal/text"
)

// Asked returns the fixed measures and open topics that a question's words name.
func Asked(question string) []string {
	var names []string
	for _, t := range text.Tokenize(question, "en") {
		e := english().lookUp(t.In(question))
		for _, name := range [...]string{e.measure, e.topic, e.amount, questionWords[strings.ToLower(t.In(question))]} {
			if name != "" && name != unnamed {
				names = append(names, withoutImplied(name))
			}
		}
	}
	return names
}

func withoutImplied(measure string) string { return strings.TrimPrefix(measure, implied) }
