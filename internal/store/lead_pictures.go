package store

import (
	"context"

	"github.com/jackc/pgx/v5"

	"essence/internal/news"
)

// WantedPicture is an article's lead image that we have not asked for yet.
type WantedPicture struct {
	Article news.ArticleID
	URL     string
}

// WantedPictures returns one image for each of the given stories that has no picture yet, in their order.
// It prefers the headline's article, and gives a story three tries.
func (s *Store) WantedPictures(ctx context.Context, stories []news.StoryID) ([]WantedPicture, error) {
	return collect(ctx, s.pool, pgx.RowToStructByPos[WantedPicture], `
		SELECT image.id, image.image
		FROM unnest($1::bigint[]) WITH ORDINALITY AS wanted (id, place)
		JOIN stories s ON s.id = wanted.id, LATERAL (
		    SELECT a.id, a.image FROM articles a JOIN outlets o USING (site)
		    WHERE a.story_id = s.id AND a.image <> '' AND NOT o.hidden AND NOT EXISTS (SELECT FROM pictures WHERE article_id = a.id)
		    ORDER BY a.id = (s.headline->>'article')::bigint DESC, a.published DESC LIMIT 1) image
		WHERE (SELECT count(jpeg) = 0 AND count(*) < 3
		       FROM articles a JOIN pictures p ON p.article_id = a.id JOIN outlets o USING (site)
		       WHERE a.story_id = s.id AND NOT o.hidden)
		ORDER BY place`, stories)
}

// SavePicture stores an article's picture. An empty one records that it could not be had.
func (s *Store) SavePicture(ctx context.Context, article news.ArticleID, p news.Picture) error {
	_, err := s.pool.Exec(ctx, `
		INSERT INTO pictures (article_id, jpeg, width, height) SELECT id, $2, $3, $4 FROM articles WHERE id = $1
		ON CONFLICT DO NOTHING`, article, p.JPEG, p.Width, p.Height)
	return err
}
