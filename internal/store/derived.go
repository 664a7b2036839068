package store

import (
	"maps"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"essence/internal/news"
)

func queueStories(batch *pgx.Batch, refreshes []Refresh, codeVersion int) {
	copies := map[news.ArticleID]news.ArticleID{}
	for _, r := range refreshes {
		maps.Copy(copies, r.Copies)
		story, headline := r.Story, &r.Story.Headline
		if story.Articles == 0 {
			headline = nil
		}
		batch.Queue(`
			UPDATE stories SET headline = $2, language = $3, key_phrases = coalesce($4, '{}'::text[]), first_seen = $5, updated = $6,
			                   outlets = $7, articles = $8, code_version = $9, refreshed_at = clock_timestamp()
			WHERE id = $1`,
			r.Lease.ID, headline, story.Language, story.KeyPhrases, zeronull.Timestamptz(story.FirstSeen), zeronull.Timestamptz(story.Updated),
			story.Outlets, story.Articles, codeVersion)
	}
	articles, originals := split(copies)
	batch.Queue(`
		UPDATE articles SET copy_of = nullif(c.original, 0) FROM unnest($1::bigint[], $2::bigint[]) c (id, original)
		WHERE articles.id = c.id`, articles, originals)
}

func queueSummaries(batch *pgx.Batch, refreshes []Refresh, codeVersion int) {
	for _, r := range refreshes {
		for _, s := range r.Summaries {
			batch.Queue(`
				INSERT INTO summaries (story_id, as_of, created_at, headline, members, sentences, code_version)
				VALUES ($1, $2, clock_timestamp(), $3, coalesce($4, '[]'::jsonb), coalesce($5, '[]'::jsonb), $6)`,
				r.Lease.ID, s.AsOf, s.Headline, s.Members, s.Sentences, codeVersion)
		}
	}
}

func queueFacts(batch *pgx.Batch, refreshes []Refresh) {
	batch.Queue(`DELETE FROM facts WHERE story_id = ANY ($1)`, column(refreshes, func(r *Refresh) news.StoryID { return r.Lease.ID }))
	for _, r := range refreshes {
		for position, f := range r.Facts {
			batch.Queue(`
				INSERT INTO facts (story_id, position, measure, label, unit, current, disputed, changed_at)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
				r.Lease.ID, position, f.Measure, f.Label, f.Unit, f.Current, f.Disputed, zeronull.Timestamptz(lastChange(f)))
			queueClaims(batch, r.Lease.ID, position, f.Reports)
		}
	}
}

func lastChange(f news.Fact) (at time.Time) {
	for _, r := range f.Reports {
		if r.CopyOf == 0 && (r.Change == news.Revises || r.Change == news.Conflicts && f.Disputed) {
			at = r.At
		}
	}
	return at
}

func queueClaims(batch *pgx.Batch, story news.StoryID, fact int, reports []news.Report) {
	batch.Queue(`
		INSERT INTO claims (story_id, fact, position, article_id, revision, in_title, start_byte, end_byte, at, value, change, copy_of, quote, speaker)
		SELECT $1, $2, n - 1, article, revision, in_title, start_byte, end_byte, at, value, change, nullif(copy_of, 0), quote, speaker
		FROM unnest($3::bigint[], $4::integer[], $5::boolean[], $6::integer[], $7::integer[], $8::timestamptz[],
		            $9::jsonb[], $10::text[], $11::bigint[], $12::text[], $13::text[])
		     WITH ORDINALITY r (article, revision, in_title, start_byte, end_byte, at, value, change, copy_of, quote, speaker, n)`,
		story, fact,
		column(reports, func(r *news.Report) news.ArticleID { return r.Article }),
		column(reports, func(r *news.Report) int { return r.Revision }),
		column(reports, func(r *news.Report) bool { return r.Title }),
		column(reports, func(r *news.Report) int { return r.Start }),
		column(reports, func(r *news.Report) int { return r.End }),
		column(reports, func(r *news.Report) time.Time { return r.At }),
		column(reports, func(r *news.Report) news.Value { return r.Value }),
		column(reports, func(r *news.Report) string { return string(r.Change) }),
		column(reports, func(r *news.Report) news.ArticleID { return r.CopyOf }),
		column(reports, func(r *news.Report) string { return r.Quote }),
		column(reports, func(r *news.Report) string { return r.Speaker }))
}
