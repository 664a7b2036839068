package cluster

import "essence/internal/news"

// Changes is what one call of Add did. Apply Merged first, which also takes along the
// articles that have left the window, and then Moved.
type Changes struct {
	Vectors map[news.ArticleID][]byte       // for each document given
	Moved   map[news.ArticleID]news.StoryID // each article that is new or in another story now
	Merged  map[news.StoryID]news.StoryID   // absorbed story to survivor, which is never absorbed itself

	// These have an entry for each story that gained, lost or had an edit to an article.
	Related  map[news.StoryID][]news.StoryID // the closest first
	Sections map[news.StoryID]string         // empty when unknown
}

// A journal follows the moves of one Add, so that only their net effect is reported.
type journal struct {
	members  []*member // those added, edited or moved, in the order first noted
	origins  map[*member]news.StoryID
	left     []*story
	absorbed map[*story]*story
}

func newJournal() *journal {
	return &journal{origins: map[*member]news.StoryID{}, absorbed: map[*story]*story{}}
}

// note records the story in which a member began, unless that is known already.
func (j *journal) note(m *member, origin news.StoryID) {
	if _, known := j.origins[m]; !known {
		j.origins[m] = origin
		j.members = append(j.members, m)
	}
}

func (j *journal) move(m *member, to *story) {
	if m.story == to {
		return
	}
	j.note(m, m.story.id)
	j.left = append(j.left, m.story)
	m.story.remove(m)
	to.add(m)
}

func (j *journal) absorb(s, into *story) {
	for len(s.members) > 0 {
		j.move(s.members[0], into)
	}
	j.absorbed[s] = into
}

func (j *journal) survivor(s *story) *story {
	for j.absorbed[s] != nil {
		s = j.absorbed[s]
	}
	return s
}

// close numbers the new stories and reports the changes.
func (e *Engine) close(log *journal) Changes {
	changes := Changes{
		Vectors: map[news.ArticleID][]byte{}, Moved: map[news.ArticleID]news.StoryID{}, Merged: map[news.StoryID]news.StoryID{},
		Related: map[news.StoryID][]news.StoryID{}, Sections: map[news.StoryID]string{},
	}
	for s := range log.absorbed {
		if s.id != 0 {
			changes.Merged[s.id] = log.survivor(s).id
			delete(e.stories, s.id)
		}
	}
	touched := log.left
	for _, m := range log.members {
		if m.story.id == 0 {
			m.story.id = e.nextStory
			e.stories[e.nextStory] = m.story
			e.nextStory++
		}
		if m.story.id != log.origins[m] {
			changes.Moved[m.id] = m.story.id
		}
		touched = append(touched, m.story)
	}
	for _, s := range touched {
		if _, done := changes.Sections[s.id]; !done && len(s.members) > 0 {
			neighbours := e.neighbours(s)
			changes.Related[s.id], changes.Sections[s.id] = related(neighbours), section(s, neighbours)
		}
	}
	return changes
}
