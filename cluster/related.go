package cluster

import (
	"slices"

	"essence/internal/news"
)

const (
	maxRelated = 5
	// relatedCosine is where, in a stream of Sri Lankan news, shared topics gave way to shared words.
	relatedCosine = 0.2
)

// neighbours returns the articles outside a story whose words are most like its own, the closest first.
func (e *Engine) neighbours(s *story) []match {
	const compared, kept = 3, 12
	matches := e.index.search(s.members[0], kept)
	for i := range matches {
		matches[i].score = 0
	}
	sample := s.sample(compared)
	for _, m := range sample {
		for i := range matches {
			matches[i].score += float32(e.judge.wordCosine(&m.profile, &matches[i].profile)) / float32(len(sample))
		}
	}
	slices.SortFunc(matches, bestFirst)
	return matches
}

func related(neighbours []match) []news.StoryID {
	var ids []news.StoryID
	for _, n := range neighbours {
		if n.score >= relatedCosine && len(ids) < maxRelated && !slices.Contains(ids, n.story.id) {
			ids = append(ids, n.story.id)
		}
	}
	return ids
}
