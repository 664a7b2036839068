package cluster

import (
	"math"
	"slices"

	"essence/internal/news"
)

const (
	nearStories = 5 // at most so many are regrouped with an arrival's own
	// Regrouping costs the square of the articles in it. So beyond the closest story it takes in few, but for
	// one arrival in thoroughOneIn. Large stories get many arrivals, and so still meet each other often.
	nearArticles, thoroughArticles, thoroughOneIn = 28, 2*sampleSize + 8, 10
	strays                                        = 2 // a story so small always has room
	// nearShare of the threshold is how similar one of a story's articles must be for the story to be near.
	nearShare = 0.7
	// loyalty raises the similarity of articles already together, so that a close call does not flip with each arrival.
	// It halved the moves between stories, at no cost in F1.
	loyalty = 1.2
)

// regroup clusters an article and the stories near it afresh, and moves whatever that changes.
// The newcomer is that article again if it has no story yet, and otherwise nil.
func (e *Engine) regroup(arrival *member, matches []match, newcomer *member, log *journal) {
	stories := e.storiesNear(arrival, matches)
	if len(stories) == 1 && newcomer != nil {
		return
	}
	var items []*member
	for _, s := range stories {
		items = append(items, s.sample(sampleSize)...)
	}
	if !slices.Contains(items, arrival) {
		items = append(items, arrival)
	}
	parts := e.partition(items, newcomer)
	for _, s := range stories {
		e.spreadUnsampled(s, arrival, parts)
	}
	e.settle(stories, parts, log)
}

// storiesNear returns the article's own story, and then the closest others.
func (e *Engine) storiesNear(m *member, matches []match) []*story {
	for i := range matches {
		matches[i].score = e.judge.similarity(m, matches[i].member)
	}
	slices.SortFunc(matches, bestFirst)
	stories, room := []*story{m.story}, nearArticles
	if m.lot() < math.MaxUint64/thoroughOneIn {
		room = thoroughArticles
	}
	for _, found := range matches {
		if found.score < nearShare*e.linker.threshold || len(stories) > nearStories {
			break
		}
		size := len(found.story.sample(sampleSize))
		otherIssue := m.routine && found.routine && daysApart(m.published, found.published)*secondsPerDay > longestIssue
		if otherIssue || len(stories) > 1 && size > room || slices.Contains(stories, found.story) {
			continue
		}
		room = max(room-size, strays)
		stories = append(stories, found.story)
	}
	return stories
}

// partition agglomerates the items, starting from single articles and whole pinned stories.
func (e *Engine) partition(items []*member, newcomer *member) [][]*member {
	e.linker.reset(len(items))
	parts := make([][]*member, len(items))
	for i, m := range items {
		parts[i] = items[i : i+1 : i+1]
		e.linker.groups[i].standFor(m, m != newcomer)
		for j, other := range items[:i] {
			similarity := e.judge.similarity(m, other)
			if m.story == other.story {
				similarity *= loyalty
			}
			e.linker.set(i, j, similarity)
		}
	}
	joined := func(i, j int, _ float32) { parts[i], parts[j] = append(parts[i], parts[j]...), nil }
	for j, m := range items {
		if m.story.pins == 0 {
			continue
		}
		if i := slices.Index(items, m.story.members[0]); i != j {
			e.linker.join(i, j)
			joined(i, j, 0)
		}
	}
	e.linker.run(joined)
	return slices.DeleteFunc(parts, func(part []*member) bool { return part == nil })
}

// spreadUnsampled puts each of a large story's other articles in the closest part, if its sample has split.
// Otherwise they are left to follow the story's id.
func (e *Engine) spreadUnsampled(s *story, arrival *member, parts [][]*member) {
	const leastPart, compared = 4, 8 // fewer sampled articles than leastPart are strays, not a side of a split
	if len(s.members) <= sampleSize {
		return
	}
	var sides []int
	for i, part := range parts {
		if countFrom(s, part) >= leastPart {
			sides = append(sides, i)
		}
	}
	if len(sides) < 2 {
		return
	}
	voters := slices.Clone(parts)
	for _, m := range s.members[sampleSize:] {
		if m == arrival {
			continue
		}
		closest, best := 0, float32(-1)
		for _, i := range sides {
			var sum float32
			side := voters[i][:min(compared, len(voters[i]))]
			for _, other := range side {
				sum += e.judge.similarity(m, other)
			}
			if mean := sum / float32(len(side)); mean > best {
				closest, best = i, mean
			}
		}
		parts[closest] = append(parts[closest], m)
	}
}

func countFrom(s *story, part []*member) int {
	n := 0
	for _, m := range part {
		if m.story == s {
			n++
		}
	}
	return n
}

// heirOf returns the part that has most of a story, or of two equal parts the one with its first article.
func heirOf(s *story, parts [][]*member) (heir int) {
	most, first := 0, news.ArticleID(0)
	for p, part := range parts {
		n := countFrom(s, part)
		for _, m := range part {
			if m.story == s && (n > most || n == most && m.id < first) {
				heir, most, first = p, n, m.id
			}
		}
	}
	return heir
}

// settle turns parts into stories. Each old story passes to the part that has most of it;
// a part that inherits several keeps the oldest and absorbs the rest; one that inherits none is new.
func (e *Engine) settle(old []*story, parts [][]*member, log *journal) {
	heirs, homes := make([]int, len(old)), make([]*story, len(parts))
	for i, s := range old {
		heirs[i] = heirOf(s, parts)
		if home := &homes[heirs[i]]; *home == nil || s.olderThan(*home) {
			*home = s
		}
	}
	for p, part := range parts {
		if homes[p] == nil {
			homes[p] = &story{}
		}
		for _, m := range part {
			log.move(m, homes[p])
		}
	}
	for i, s := range old {
		if home := homes[heirs[i]]; home != s {
			log.absorb(s, home)
		}
	}
}
