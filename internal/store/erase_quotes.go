package store

import (
	"github.com/jackc/pgx/v5"

	"essence/internal/news"
)

// citing is contained in the JSON of every reference to an article.
type citing struct {
	Article news.ArticleID `json:"article"`
}

// citesArticle is a condition on summaries, given the parameter that holds a citing.
func citesArticle(parameter string) string {
	list := `jsonb_build_array(` + parameter + `::jsonb)`
	return `(headline @> ` + parameter + ` OR members @> ` + list + ` OR sentences @> ` + list + `)`
}

// queueUnquoting takes an article's sentences and claims out of stories. Its outlet
// no longer seconds a sentence, unless it has another article in that version.
func queueUnquoting(batch *pgx.Batch, article news.ArticleID, stories []news.StoryID) {
	batch.Queue(`
		UPDATE summaries v SET
		    members = jsonb_path_query_array(members, '$[*] ? (@.article != $article)', $2),
		    sentences = (
		        SELECT coalesce(jsonb_agg(CASE WHEN s ? 'also_in' AND NOT outlet.remains
		                                       THEN jsonb_set(s, '{also_in}', (s->'also_in') - outlet.name) ELSE s END ORDER BY n), '[]')
		        FROM jsonb_array_elements(v.sentences) WITH ORDINALITY said (s, n), (
		            SELECT o.name, EXISTS (
		                SELECT FROM jsonb_to_recordset(v.members) m (article bigint) JOIN articles other ON other.id = m.article
		                WHERE other.site = a.site AND other.id <> a.id) AS remains
		            FROM articles a JOIN outlets o USING (site) WHERE a.id = $1) outlet
		        WHERE NOT s @> $2)
		WHERE story_id = ANY ($3) AND `+citesArticle("$2"), article, citing{article}, stories)
	batch.Queue(`DELETE FROM summaries WHERE story_id = ANY ($1) AND sentences = '[]'`, stories)

	// What stands of a fact is its last claim that was neither contradicted nor out of date.
	batch.Queue(`
		UPDATE facts f SET (current, disputed, changed_at) = (
		    SELECT coalesce((array_agg(value ORDER BY change IN ('first', 'confirms', 'revises') DESC, position DESC))[1], f.current),
		           f.disputed AND bool_or(change = 'conflicts') IS TRUE,
		           max(at) FILTER (WHERE change = 'revises' OR change = 'conflicts' AND f.disputed)
		    FROM claims WHERE story_id = f.story_id AND fact = f.position AND article_id <> $1)
		WHERE (story_id, position) IN (SELECT story_id, fact FROM claims WHERE story_id = ANY ($2) AND article_id = $1)`, article, stories)
	batch.Queue(`DELETE FROM claims WHERE story_id = ANY ($2) AND article_id = $1`, article, stories)
	batch.Queue(`UPDATE claims SET copy_of = NULL WHERE story_id = ANY ($2) AND copy_of = $1`, article, stories)
	batch.Queue(`
		DELETE FROM facts f
		WHERE story_id = ANY ($1) AND NOT EXISTS (SELECT FROM claims WHERE story_id = f.story_id AND fact = f.position)`, stories)
}

// headlineOf is the JSON of a news.Headline made from revision r of article a of outlet o.
const headlineOf = `jsonb_build_object(
	'article', a.id, 'revision', r.revision, 'start', 0, 'end', octet_length(r.title), 'title', true,
	'site', a.site, 'source', o.name, 'url', a.url, 'at', coalesce(r.edited, a.published), 'text', r.title)`

// queueMending makes stories whole without a deleted article, until their refresh or, if they are sealed, for good.
// A version takes the headline of the article that now opens it, and a story that of its earliest.
func queueMending(batch *pgx.Batch, article news.ArticleID, stories []news.StoryID) {
	const texts = ` FROM articles a JOIN outlets o USING (site) JOIN revisions r ON r.article_id = a.id `
	batch.Queue(`
		UPDATE summaries v SET headline = (SELECT `+headlineOf+texts+`
		    WHERE a.id = (v.sentences->0->>'article')::bigint AND r.revision = (v.sentences->0->>'revision')::integer)
		WHERE story_id = ANY ($1) AND headline @> $2`, stories, citing{article})
	batch.Queue(`
		UPDATE stories s SET headline = (SELECT `+headlineOf+texts+`
		    WHERE a.story_id = s.id AND r.revision = a.revision AND NOT o.hidden ORDER BY r.title = '', a.published, a.id LIMIT 1)
		WHERE id = ANY ($1) AND headline @> $2`, stories, citing{article})
	batch.Queue(`
		UPDATE stories s SET key_phrases = '{}', code_version = 0, refreshed_at = clock_timestamp(), (articles, outlets) = (
		    SELECT count(*), count(DISTINCT site) FILTER (WHERE copy_of IS NULL)
		    FROM articles JOIN outlets USING (site) WHERE story_id = s.id AND NOT hidden)
		WHERE id = ANY ($1)`, stories)
}
