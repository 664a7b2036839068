package claim

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"essence/internal/news"
)

// naming is what a sentence calls a figure.
type naming struct {
	topic, label, unit string
	loose              bool
	last               int // the last word that it rests on
}

// readFigures makes an open claim of each figure that counts no casualties.
func (s *sentence) readFigures() {
	for i := range s.words {
		if !s.is(i, figure) {
			continue
		}
		q := s.quantityAt(i)
		if q.claimed || !q.value.Known() || s.isWhole(i) {
			continue
		}
		n := s.name(i, q)
		if n.unit == "" {
			continue
		}
		c := s.claimAt(i, max(i, n.last), !Periodic(n.topic))
		c.Topic, c.Label, c.Unit, c.Loose = n.topic, capitalize(n.label), n.unit, n.loose || s.quoted && s.index >= Lead
		c.Value, c.Overall = q.value, q.overall || s.previous(i-1, 3, tally, figure) >= 0
		switch {
		case c.Role != Total:
		case s.isTarget(i):
			c.Role = Forecast
		case s.is(i-1, aside) || q.unit == "" && s.isPart(i):
			c.Role = Part
		case q.unit != "%" && s.isIncrement(i) && !s.says(i-1, "new") && (s.is(i-1, other|preposition) || !s.says(i+1, "new")):
			c.Role = Increment
		}
		s.claims = append(s.claims, c)
	}
}

func (s *sentence) name(i int, q *quantity) naming {
	switch {
	case q.paired:
		return s.nameVote(i, q)
	case q.unit == "" && s.isMagnitude(i):
		return naming{topic: "magnitude", label: "magnitude", unit: "magnitude"}
	case q.time:
		return s.nameDuration(i, q)
	}
	var n naming
	switch {
	case q.money:
		n = s.nameMoney(i)
	case q.unit == "%":
		n = s.namePercentage(i)
	case q.unit != "":
		n = s.nameMeasurement(i, q.unit)
	default:
		n = s.nameCount(i)
	}
	if q.unit != "" {
		n.unit = q.unit
	}
	// "Burned another 5,000 acres, bringing the total to 9,500" names the total as it did the addition.
	if last := len(s.claims) - 1; n.topic == "" && last >= s.firstClaim && s.previous(i-1, 4, tally, figure) >= 0 {
		if c := s.claims[last]; c.Measure == "" && (n.unit == "" || n.unit == c.Unit) {
			return naming{topic: c.Topic, label: c.Label, unit: c.Unit, loose: c.Loose}
		}
	}
	return n
}

func (s *sentence) isMagnitude(i int) bool {
	const weakest, strongest = 2, 10
	if number := s.quantityAt(i).value.Number; number >= strongest || number < weakest {
		return false
	}
	if s.says(i+1, "magnitude", "quake", "earthquake") && !s.isCount(i) || s.says(i+1, "magnitude") || s.says(i+3, "richter") || s.says(i-1, "magnitude") {
		return true
	}
	for at := i - 2; at >= max(0, i-8) && s.is(i-1, link); at-- {
		if s.says(at, "magnitude") {
			return true
		}
	}
	return s.says(i-1, "measuring", "measured") && s.classes&mishap != 0 && !s.isCount(i)
}

// nameVote reads "voted 72-25", which does not tell whether the larger side was for or against.
func (s *sentence) nameVote(i int, q *quantity) naming {
	verb := max(s.previous(i-1, 10, ballot, stop), s.next(i+1, 4, ballot, stop))
	if q.unit != "" || verb < 0 && !strings.Contains(s.written(i, i+1), "votes") {
		return naming{}
	}
	if q.value.Number <= 3 {
		return naming{} // "by 2 to 1" is a ratio
	}
	q.value.Bound = news.Exact
	return naming{topic: "vote", label: "votes on the winning side", unit: Votes}
}

// nameDuration reads a prison sentence. Other lengths of time are mostly scenery.
func (s *sentence) nameDuration(i int, q *quantity) naming {
	const topic = "prison sentence"
	if q.unit != "years" && q.unit != "months" || s.previous(i-1, 5, plan|doubt, 0) >= 0 || q.value.Bound == news.AtMost {
		return naming{}
	}
	if s.at(i+1).amount == topic || s.at(i+2).amount == topic && s.says(i+1, "in", "of") ||
		s.at(s.previous(i-1, 4, amountVerb, figure)).deed == topic && s.says(i-1, "to", "for") {
		return naming{topic: topic, label: topic, unit: q.unit}
	}
	return naming{}
}

func capitalize(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if size == 0 || unicode.IsUpper(first) {
		return s
	}
	return string(unicode.ToUpper(first)) + s[size:]
}
