package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"essence/internal/news"
)

// Illustration says which stored picture stands for a story, and whom to credit.
type Illustration struct {
	Article       news.ArticleID
	Source, URL   string
	Width, Height int
}

// Illustrations picks a picture for the stories of the given articles: that of the first listed which has one.
func (s *Store) Illustrations(ctx context.Context, preferred []news.ArticleID) (map[news.StoryID]Illustration, error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT DISTINCT ON (a.story_id) a.story_id, a.id, o.name, a.url, p.width, p.height
		FROM unnest($1::bigint[]) WITH ORDINALITY AS wanted (id, n)
		JOIN pictures p ON p.article_id = wanted.id AND p.jpeg IS NOT NULL
		JOIN articles a ON a.id = p.article_id AND a.story_id IS NOT NULL
		JOIN outlets o ON o.site = a.site AND NOT o.hidden
		ORDER BY a.story_id, wanted.n`, preferred)
	var (
		found = map[news.StoryID]Illustration{}
		story news.StoryID
		p     Illustration
	)
	_, err := pgx.ForEachRow(rows, []any{&story, &p.Article, &p.Source, &p.URL, &p.Width, &p.Height}, func() error {
		found[story] = p
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("read illustrations: %w", err)
	}
	return found, nil
}

// PictureJPEG returns an article's stored picture, or ErrNotFound.
func (s *Store) PictureJPEG(ctx context.Context, id news.ArticleID) ([]byte, error) {
	var jpeg []byte
	err := s.pool.QueryRow(ctx, `
		SELECT p.jpeg FROM pictures p
		JOIN articles a ON a.id = p.article_id
		JOIN outlets o ON o.site = a.site AND NOT o.hidden
		WHERE p.article_id = $1 AND p.jpeg IS NOT NULL`, id).Scan(&jpeg)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, ErrNotFound
	}
	if err != nil {
		return nil, fmt.Errorf("read the picture of article %d: %w", id, err)
	}
	return jpeg, nil
}
