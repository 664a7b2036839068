package cluster

import (
	"strings"

	"essence/internal/text"
)

const maxSectionBytes = 40

// sectionAliases joins the usual spellings of a section, and drops labels that name no subject.
var sectionAliases = map[string]string{
	"news": "", "latest": "", "latest news": "", "top": "", "top stories": "", "top news": "", "breaking news": "", "headlines": "",
	"home": "", "front page": "", "general": "", "featured": "", "uncategorized": "", "uncategorised": "", "article": "", "video": "",
	"sports": "sport", "tech": "technology", "international": "world", "world news": "world", "business news": "business",
}

// sectionOf returns the subject under which an article was filed, in lower case, or "".
func sectionOf(d *text.Document) string {
	name := strings.ToLower(strings.TrimSpace(d.Section))
	if alias, known := sectionAliases[name]; known {
		return alias
	}
	if d.Kind.Commentary() || len(name) > maxSectionBytes {
		return ""
	}
	return name
}

// section returns the section in which most of a story's articles were filed. If none was,
// the articles with the most similar words vote, and a clear majority decides.
func section(s *story, neighbours []match) string {
	// leastSupport is one close neighbour's cosine, or that of a few distant ones.
	const leastCosine, leastSupport, clearMajority = 0.1, 0.2, 0.6
	var own, borrowed ballot
	for _, m := range s.sample(sampleSize) {
		own.vote(m.section, 1)
	}
	if own.total > 0 {
		return own.leader
	}
	for _, n := range neighbours {
		if n.score >= leastCosine {
			borrowed.vote(n.section, n.score)
		}
	}
	if borrowed.votes[borrowed.leader] < max(leastSupport, clearMajority*borrowed.total) {
		return ""
	}
	return borrowed.leader
}

type ballot struct {
	votes  map[string]float32
	total  float32
	leader string
}

func (b *ballot) vote(section string, weight float32) {
	if section == "" {
		return
	}
	if b.votes == nil {
		b.votes = map[string]float32{}
	}
	b.votes[section] += weight
	b.total += weight
	if b.votes[section] > b.votes[b.leader] {
		b.leader = section
	}
}
