package news

// Fact is one thing measured or stated in a story, with everything that outlets said about it.
type Fact struct {
	Measure  string // "killed", "origin", or any other name
	Label    string // for readers: "People killed", "Acres burned"
	Unit     string // "people", "acres", "%", "EUR"; empty for a worded fact
	Current  Value
	Disputed bool
	Reports  []Report // in time order, at most one for each text of each article
}

// Report is what one text of one article claims about a fact.
type Report struct {
	Citation

	Value   Value
	Change  Change
	CopyOf  ArticleID // the earlier article that this one copies, or 0
	Quote   string
	Speaker string // who said so, where the text tells
}

// Value is a figure or, for a worded fact, a phrase.
type Value struct {
	Number float64 `json:"number,omitempty"` // in full units; the lower end of a range
	Upper  float64 `json:"upper,omitempty"`  // the upper end of a range
	Words  string  `json:"words,omitempty"`  // a worded fact's phrase, or the word of a vague one: "dozens"
	Bound  Bound   `json:"bound"`
}

// Known reports whether there is a value to compare, unlike "dozens" or "no word yet".
func (v Value) Known() bool { return v.Bound != Vague && v.Bound != Unknown }

// Worded reports whether the value is a phrase rather than a figure.
func (v Value) Worded() bool { return v.Known() && v.Words != "" }

// Bound says how exact a value is.
type Bound string

// The bounds.
const (
	Exact   Bound = "exact"
	AtLeast Bound = "at_least"
	AtMost  Bound = "at_most"
	About   Bound = "about"
	Range   Bound = "range"
	Vague   Bound = "vague"
	Unknown Bound = "unknown"
)

// Change compares a report with the value standing at its time. A report with no value has none.
type Change string

// The changes.
const (
	First     Change = "first"
	Confirms  Change = "confirms"
	Revises   Change = "revises"
	Conflicts Change = "conflicts"
	Stale     Change = "stale"
)
