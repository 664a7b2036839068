package edition

import "essence/internal/news"

// Change is how one fact moved during a period.
type Change struct {
	Position    int // of the fact in its story
	Label, Unit string
	From        news.Value  // what stood before
	To          news.Report // the report that replaced it or, if Disputed, that contests it
	Disputed    bool
}

// ChangeIn returns how a fact moved in a period: from the value that stood when the period began,
// or its first, to its last. A fact that did not move may have been contested instead,
// unless the rival figure has been outvoted.
func ChangeIn(p Period, position int, f news.Fact) (Change, bool) {
	var opening, standing, rival *news.Report
	for i := range f.Reports {
		r := &f.Reports[i]
		early := r.At.Before(p.From)
		if !early && !p.Holds(r.At) {
			break
		}
		switch {
		case r.Change == news.First || r.Change == news.Revises:
			standing, rival = r, nil
			if early || opening == nil {
				opening = r
			}
		case r.Change == news.Conflicts && !early:
			rival = r
		}
	}
	c := Change{Position: position, Label: f.Label, Unit: f.Unit}
	switch {
	case standing == nil:
		return c, false
	case standing.Value != opening.Value:
		c.From, c.To = opening.Value, *standing
	case rival != nil && f.Disputed:
		c.From, c.To, c.Disputed = standing.Value, *rival, true
	default:
		return c, false
	}
	return c, true
}

// LastChange returns a fact's latest revision or, if it is disputed, any later report that contests it.
func LastChange(position int, f news.Fact) (last Change, ok bool) {
	var standing news.Value
	for _, r := range f.Reports {
		if r.Change == news.Revises || r.Change == news.Conflicts && f.Disputed {
			last = Change{Position: position, Label: f.Label, Unit: f.Unit, From: standing, To: r, Disputed: r.Change == news.Conflicts}
		}
		if r.Change == news.First || r.Change == news.Revises {
			standing = r.Value
		}
	}
	return last, last.From != news.Value{}
}
