package store

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"essence/internal/news"
)

// Correctable is a story as its corrector sees it. It may not have been refreshed yet.
type Correctable struct {
	ID       news.StoryID
	Headline string // empty while readers cannot see it
	Related  []news.StoryID
	Pinned   bool // it has been corrected, so the clusterer only adds new articles to it
	Sealed   bool
}

// Correctable returns a story, or the one that absorbed it, or ErrNotFound.
func (s *Store) Correctable(ctx context.Context, id news.StoryID) (Correctable, error) {
	return correctable(ctx, s.pool, id)
}

func correctable(ctx context.Context, db querier, id news.StoryID) (Correctable, error) {
	rows, _ := db.Query(ctx, `
		SELECT id, coalesce(headline->>'text', ''), related, EXISTS (SELECT FROM articles WHERE story_id = s.id AND pinned), sealed
		FROM stories s WHERE id = (SELECT coalesce(merged_into, id) FROM stories WHERE id = $1)`, id)
	story, err := pgx.CollectOneRow(rows, pgx.RowToStructByPos[Correctable])
	if errors.Is(err, pgx.ErrNoRows) {
		return story, ErrNotFound
	}
	return story, err
}

// RecentStories returns the stories that changed last.
func (s *Store) RecentStories(ctx context.Context, limit int) ([]news.Story, error) {
	return collect(ctx, s.pool, scanShown, selectShown+` ORDER BY s.refreshed_at DESC LIMIT $1`, limit)
}

// MergeStories makes two stories one for good, and returns the survivor, which is the older.
func (s *Store) MergeStories(ctx context.Context, a, b news.StoryID) (survivor news.StoryID, err error) {
	err = s.correct(ctx, []news.StoryID{a, b}, func(tx pgx.Tx, living []news.StoryID) error {
		if living[0] == living[1] {
			return Refusal("those are one story already")
		}
		survivor = slices.Min(living)
		batch := &pgx.Batch{}
		batch.Queue(`UPDATE articles SET pinned = true WHERE story_id = ANY ($1)`, living)
		queueMerges(batch, map[news.StoryID]news.StoryID{slices.Max(living): survivor})
		return tx.SendBatch(ctx, batch).Close()
	})
	return survivor, err
}

// MoveArticles takes articles out of a story for good, into another or, if that is 0, a new one. It returns where they went.
func (s *Store) MoveArticles(ctx context.Context, articles []news.ArticleID, from, to news.StoryID) (destination news.StoryID, err error) {
	stories := []news.StoryID{from}
	if to != 0 {
		stories = append(stories, to)
	}
	articles = slices.Compact(slices.Sorted(slices.Values(articles)))
	err = s.correct(ctx, stories, func(tx pgx.Tx, living []news.StoryID) error {
		var chosen, all int
		err := tx.QueryRow(ctx, `
			SELECT count(*) FILTER (WHERE id = ANY ($2)), count(*), (SELECT max(id) + 1 FROM stories) FROM articles WHERE story_id = $1`,
			living[0], articles).Scan(&chosen, &all, &destination)
		switch {
		case err != nil:
			return err
		case len(articles) == 0:
			return Refusal("choose at least one article to move")
		case chosen < len(articles):
			return Refusal("an article that you chose has left this story in the meantime")
		case to == 0 && chosen == all:
			return Refusal("those articles are a story of their own already")
		case to != 0 && living[0] == living[1]:
			return Refusal("those articles are in that story already")
		case to != 0:
			destination = living[1]
		}
		moves := make(map[news.ArticleID]news.StoryID, len(articles))
		for _, id := range articles {
			moves[id] = destination
		}
		batch := &pgx.Batch{}
		queueMoves(batch, moves)
		batch.Queue(`UPDATE articles SET pinned = true WHERE id = ANY ($1)`, articles)
		// The clusterer names a section only when an article arrives.
		batch.Queue(`UPDATE stories SET section = (SELECT section FROM stories WHERE id = $2) WHERE id = $1 AND refreshed_at IS NULL`, destination, living[0])
		return tx.SendBatch(ctx, batch).Close()
	})
	return destination, err
}

// UnpinStory lets the clusterer regroup a corrected story again.
func (s *Store) UnpinStory(ctx context.Context, id news.StoryID) error {
	return s.correct(ctx, []news.StoryID{id}, func(tx pgx.Tx, living []news.StoryID) error {
		_, err := tx.Exec(ctx, `UPDATE articles SET pinned = false WHERE story_id = $1 AND pinned`, living[0])
		return err
	})
}

// correct runs do as a change of membership, with the ids that the stories have by then.
func (s *Store) correct(ctx context.Context, stories []news.StoryID, do func(tx pgx.Tx, living []news.StoryID) error) error {
	return s.inTransaction(ctx, func(tx pgx.Tx) error {
		if _, err := changeMembership(ctx, tx); err != nil {
			return err
		}
		living := make([]news.StoryID, len(stories))
		for i, id := range stories {
			story, err := correctable(ctx, tx, id)
			if err != nil {
				return err
			}
			if story.Sealed {
				return Refusal("retention has dropped that story’s text, so its summary could not be written again")
			}
			living[i] = story.ID
		}
		return do(tx, living)
	})
}
