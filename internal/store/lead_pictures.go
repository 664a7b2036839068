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

// WantedPictures returns one image for each of the day's widest-covered stories, overall and in each
// section, that has no picture yet. It prefers the headline's article, and gives a story three tries.
func (s *Store) WantedPictures(ctx context.Context, overall, perSection int) ([]WantedPicture, error) {
	return collect(ctx, s.pool, pgx.RowToStructByPos[WantedPicture], `
		WITH today AS (
		    SELECT s.id, (s.headline->>'article')::bigint AS headline,
		           row_number() OVER (ORDER BY s.outlets DESC, s.updated DESC) AS place,
		           row_number() OVER (PARTITION BY s.section ORDER BY s.outlets DESC, s.updated DESC) AS place_in_section
		    FROM stories s
		    WHERE s.headline IS NOT NULL AND s.id IN (
		        SELECT story_id FROM articles WHERE published > (SELECT max(published) FROM articles) - interval '24 hours'))
		SELECT image.id, image.image FROM today t, LATERAL (
		    SELECT a.id, a.image FROM articles a JOIN outlets o USING (site)
		    WHERE a.story_id = t.id AND a.image <> '' AND NOT o.hidden AND NOT EXISTS (SELECT FROM pictures WHERE article_id = a.id)
		    ORDER BY a.id = t.headline DESC, a.published DESC LIMIT 1) image
		WHERE (place <= $1 OR place_in_section <= $2)
		  AND (SELECT count(jpeg) = 0 AND count(*) < 3 FROM pictures p JOIN articles a ON a.id = p.article_id WHERE a.story_id = t.id)
		ORDER BY place`, overall, perSection)
}

// SavePicture stores an article's picture. An empty one records that it could not be had.
func (s *Store) SavePicture(ctx context.Context, article news.ArticleID, p news.Picture) error {
	_, err := s.pool.Exec(ctx, `
		INSERT INTO pictures (article_id, jpeg, width, height) SELECT id, $2, $3, $4 FROM articles WHERE id = $1
		ON CONFLICT DO NOTHING`, article, p.JPEG, p.Width, p.Height)
	return err
}
