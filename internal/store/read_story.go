package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"essence/internal/news"
)

// selectShown reads the stories that readers may see, as s. A story whose headline is a
// hidden outlet's is left out until its refresh has chosen another.
const selectShown = `
	SELECT s.id, s.headline, s.language, s.section, s.key_phrases, s.related,
	       s.first_seen, s.updated, s.outlets, s.articles
	FROM stories s
	WHERE s.merged_into IS NULL AND s.headline IS NOT NULL
	  AND NOT coalesce((SELECT hidden FROM outlets WHERE site = s.headline->>'site'), false)`

func scanShown(row pgx.CollectableRow) (news.Story, error) {
	var s news.Story
	err := row.Scan(&s.ID, &s.Headline, &s.Language, &s.Section, &s.KeyPhrases, &s.Related,
		&s.FirstSeen, &s.Updated, &s.Outlets, &s.Articles)
	return s, err
}

// Story returns a story, or the one that absorbed it, which has another ID.
// It returns ErrNotFound when there is nothing to show.
func (s *Store) Story(ctx context.Context, id news.StoryID) (news.Story, error) {
	rows, _ := s.pool.Query(ctx, selectShown+`
		AND s.id = (SELECT coalesce(merged_into, id) FROM stories WHERE id = $1)`, id)
	story, err := pgx.CollectOneRow(rows, scanShown)
	if errors.Is(err, pgx.ErrNoRows) {
		return story, ErrNotFound
	}
	if err != nil {
		return story, fmt.Errorf("read story %d: %w", id, err)
	}
	return story, nil
}

// Stories returns the given stories, or those that absorbed them, once each and latest first.
func (s *Store) Stories(ctx context.Context, ids []news.StoryID) ([]news.Story, error) {
	stories, err := collect(ctx, s.pool, scanShown, selectShown+`
		AND s.id = ANY (ARRAY(SELECT coalesce(merged_into, id) FROM stories WHERE id = ANY ($1)))
		ORDER BY s.updated DESC, s.id`, ids)
	if err != nil {
		return nil, fmt.Errorf("read stories: %w", err)
	}
	return stories, nil
}

// selectListed reads articles, as a, without their text. Hidden outlets are left out.
const selectListed = `
	SELECT a.id, a.revision, a.story_id, a.url, a.site, o.name, o.priority, a.title, a.language,
	       a.published, a.edited, a.kind, a.partial, a.author, coalesce(a.copy_of, 0), a.text_dropped
	FROM articles a JOIN outlets o ON o.site = a.site AND NOT o.hidden`

func scanListed(row pgx.CollectableRow) (news.Article, error) {
	var a news.Article
	err := row.Scan(&a.ID, &a.Revision, &a.Story, &a.URL, &a.Outlet.Site, &a.Outlet.Name, &a.Outlet.Priority,
		&a.Title, &a.Language, &a.Published, (*zeronull.Timestamptz)(&a.Edited), &a.Kind, &a.Partial, &a.Author, &a.CopyOf, &a.TextDropped)
	return a, err
}

// Sources lists a story's articles, copies too, in order of publication and without their text.
func (s *Store) Sources(ctx context.Context, id news.StoryID) ([]news.Article, error) {
	sources, err := collect(ctx, s.pool, scanListed, selectListed+` WHERE a.story_id = $1 ORDER BY a.published, a.id`, id)
	if err != nil {
		return nil, fmt.Errorf("read the sources of story %d: %w", id, err)
	}
	return sources, nil
}

// Listings returns the given articles in order of publication and without their text.
func (s *Store) Listings(ctx context.Context, ids []news.ArticleID) ([]news.Article, error) {
	articles, err := collect(ctx, s.pool, scanListed, selectListed+` WHERE a.id = ANY ($1) ORDER BY a.published, a.id`, ids)
	if err != nil {
		return nil, fmt.Errorf("read articles: %w", err)
	}
	return articles, nil
}

// Texts returns the revisions of articles that were listed without their text, oldest first.
// Of an article with more than most revisions it returns the first and the latest others.
// Each text is cut after the given number of characters.
func (s *Store) Texts(ctx context.Context, listed []news.Article, most, characters int) ([]news.Article, error) {
	if len(listed) == 0 {
		return nil, nil
	}
	ids := column(listed, func(a *news.Article) news.ArticleID { return a.ID })
	rows, _ := s.pool.Query(ctx, `
		SELECT wanted.n - 1, r.revision, r.edited, r.title, left(r.text, $3)
		FROM unnest($1::bigint[]) WITH ORDINALITY AS wanted (id, n),
		LATERAL (SELECT * FROM revisions WHERE article_id = wanted.id
		         ORDER BY revision = 1 DESC, revision DESC LIMIT $2) r
		ORDER BY wanted.n, r.revision`, ids, most, characters)
	texts, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (news.Article, error) {
		var (
			n    int
			text news.Article
		)
		if err := row.Scan(&n, &text.Revision, (*zeronull.Timestamptz)(&text.Edited), &text.Title, &text.Text); err != nil {
			return text, err
		}
		a := listed[n]
		a.Revision, a.Title, a.Text, a.Edited = text.Revision, text.Title, text.Text, text.Edited
		if a.TextDropped {
			a.Text = "" // what is left would not fit its citations, and comparing it would show edits that nobody made
		}
		return a, nil
	})
	if err != nil {
		return nil, fmt.Errorf("read texts: %w", err)
	}
	return texts, nil
}

// TextLengths returns the bytes in the longest text of each of the given articles that has any.
func (s *Store) TextLengths(ctx context.Context, ids []news.ArticleID) (map[news.ArticleID]int, error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT article_id, max(octet_length(text)) FROM revisions WHERE article_id = ANY ($1)
		GROUP BY article_id HAVING max(octet_length(text)) > 0`, ids)
	var (
		lengths = map[news.ArticleID]int{}
		id      news.ArticleID
		length  int
	)
	_, err := pgx.ForEachRow(rows, []any{&id, &length}, func() error {
		lengths[id] = length
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("measure texts: %w", err)
	}
	return lengths, nil
}
