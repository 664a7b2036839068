package store

import (
	"cmp"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"essence/internal/news"
)

// selectTexts gives one row, for scanText, for each revision r of each article a.
const selectTexts = `
	SELECT a.id, r.revision, coalesce(a.story_id, 0), a.url, o.site, o.name, o.priority, r.title, r.text, a.language,
	       a.published, r.edited, a.kind, a.partial, a.author, a.section, a.image, coalesce(a.copy_of, 0), a.pinned, a.text_dropped
	FROM articles a JOIN outlets o USING (site) JOIN revisions r ON r.article_id = a.id `

func scanText(row pgx.CollectableRow) (news.Article, error) {
	var a news.Article
	err := row.Scan(&a.ID, &a.Revision, &a.Story, &a.URL, &a.Outlet.Site, &a.Outlet.Name, &a.Outlet.Priority, &a.Title, &a.Text, &a.Language,
		&a.Published, (*zeronull.Timestamptz)(&a.Edited), &a.Kind, &a.Partial, &a.Author, &a.Section, &a.Image, &a.CopyOf, &a.Pinned, &a.TextDropped)
	return a, err
}

// StoryTexts returns every revision of the stories' articles in order of publication, but for hidden outlets'.
// Those in the clusterer's window have their Vector.
func (s *Store) StoryTexts(ctx context.Context, ids ...news.StoryID) (map[news.StoryID][]news.Article, error) {
	texts, err := collect(ctx, s.pool, scanText, selectTexts+`WHERE a.story_id = ANY ($1) AND NOT o.hidden`, ids)
	if err != nil {
		return nil, err
	}
	vectors, err := s.storyVectors(ctx, ids)
	sortTexts(texts)
	byStory := make(map[news.StoryID][]news.Article, len(ids))
	for _, a := range texts {
		a.Vector = vectors[a.ID]
		byStory[a.Story] = append(byStory[a.Story], a)
	}
	return byStory, err
}

// sortTexts orders texts here, because Postgres would spill a large story to disk to do it.
func sortTexts(texts []news.Article) {
	slices.SortFunc(texts, func(a, b news.Article) int {
		return cmp.Or(a.Published.Compare(b.Published), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Revision, b.Revision))
	})
}

// articleTexts returns each article's revisions, oldest first.
func articleTexts(ctx context.Context, db querier, ids []news.ArticleID) (map[news.ArticleID][]news.Article, error) {
	byArticle := make(map[news.ArticleID][]news.Article, len(ids))
	if len(ids) == 0 {
		return byArticle, nil
	}
	texts, err := collect(ctx, db, scanText, selectTexts+`WHERE a.id = ANY ($1)`, ids)
	sortTexts(texts)
	for _, a := range texts {
		byArticle[a.ID] = append(byArticle[a.ID], a)
	}
	return byArticle, err
}

// EachArticle calls visit with each article's revisions, oldest first, in order of
// publication and then address. It reads one snapshot of the database.
func (s *Store) EachArticle(ctx context.Context, visit func(texts []news.Article) error) error {
	const batch = 500
	return pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		all, err := collect(ctx, tx, pgx.RowTo[news.ArticleID], `SELECT id FROM articles ORDER BY published, url COLLATE "C", id`)
		if err != nil {
			return err
		}
		for ids := range slices.Chunk(all, batch) {
			texts, err := articleTexts(ctx, tx, ids)
			if err != nil {
				return err
			}
			for _, id := range ids {
				if err := visit(texts[id]); err != nil {
					return err
				}
			}
		}
		return nil
	})
}
