package store

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"essence/internal/news"
)

// ErrStaleWindow means that stories changed since the window was read, so it must be read again.
var ErrStaleWindow = errors.New("stories changed since the clusterer read them")

// Clusterer is the right to cluster, which one process has at a time. It reads and writes on
// the connection that holds the lock, so it cannot write once it has lost the right.
// It is not safe for concurrent use.
type Clusterer struct {
	conn       *pgx.Conn
	generation int64
}

// TryClusterer takes the right to cluster, or returns nil if another process has it.
func (s *Store) TryClusterer(ctx context.Context) (*Clusterer, error) {
	conn, err := s.tryLock(ctx, lockClusterer, 0)
	if conn == nil {
		return nil, err
	}
	return &Clusterer{conn: conn}, nil
}

// Close gives up the right to cluster.
func (c *Clusterer) Close(ctx context.Context) { c.conn.Close(ctx) }

// Member is a clustered article. Vector is only valid during the call that is given it.
type Member struct {
	Article news.ArticleID
	Story   news.StoryID
	Pinned  bool
	Vector  []byte
}

// NextStory returns the first unused story id. Call it before ReadWindow: it marks the moment of reading.
func (c *Clusterer) NextStory(ctx context.Context) (news.StoryID, error) {
	var next news.StoryID
	err := c.conn.QueryRow(ctx, `SELECT generation, (SELECT coalesce(max(id), 0) + 1 FROM stories) FROM clusterer`).Scan(&c.generation, &next)
	return next, err
}

// ReadWindow calls restore for each article that has a vector, in order of id.
func (c *Clusterer) ReadWindow(ctx context.Context, restore func(Member) error) error {
	rows, err := c.conn.Query(ctx, `
		SELECT a.id, a.story_id, a.pinned, v.vector FROM vectors v JOIN articles a ON a.id = v.article_id ORDER BY v.article_id`)
	if err != nil {
		return err
	}
	var m Member
	_, err = pgx.ForEachRow(rows, []any{&m.Article, &m.Story, &m.Pinned, &m.Vector}, func() error { return restore(m) })
	return err
}

func (s *Store) storyVectors(ctx context.Context, ids []news.StoryID) (map[news.ArticleID]string, error) {
	rows, err := s.pool.Query(ctx, `
		SELECT article_id, vector FROM vectors WHERE article_id = ANY (ARRAY(SELECT id FROM articles WHERE story_id = ANY ($1)))`, ids)
	if err != nil {
		return nil, err
	}
	var id news.ArticleID
	var vector []byte
	vectors := map[news.ArticleID]string{}
	_, err = pgx.ForEachRow(rows, []any{&id, &vector}, func() error {
		vectors[id] = string(vector)
		return nil
	})
	return vectors, err
}

// Unclustered returns the latest text of up to limit articles that wait for the clusterer, in the order stored.
func (c *Clusterer) Unclustered(ctx context.Context, limit int) ([]news.Article, error) {
	texts, err := collect(ctx, c.conn, scanText, selectTexts+`
		WHERE a.id = ANY (ARRAY(SELECT article_id FROM unclustered ORDER BY article_id LIMIT $1)) AND r.revision = a.revision`, limit)
	slices.SortFunc(texts, func(a, b news.Article) int { return cmp.Compare(a.ID, b.ID) })
	return texts, err
}

// Clustering is what came of giving the clusterer some texts.
type Clustering struct {
	Texts    []news.Ref
	Vectors  map[news.ArticleID][]byte
	Moved    map[news.ArticleID]news.StoryID
	Merged   map[news.StoryID]news.StoryID // absorbed to survivor
	Related  map[news.StoryID][]news.StoryID
	Sections map[news.StoryID]string
}

// Save stores a clustering, marks the stories it touched for a refresh, and drops the vectors
// that have left a window of the given size.
func (c *Clusterer) Save(ctx context.Context, result Clustering, window int) error {
	err := pgx.BeginFunc(ctx, c.conn, func(tx pgx.Tx) error {
		if generation, err := changeMembership(ctx, tx); err != nil {
			return err
		} else if generation != c.generation+1 {
			return ErrStaleWindow
		}
		// Texts are read before the window, so the generation does not tell of one erased between the two.
		ids := column(result.Texts, func(r *news.Ref) news.ArticleID { return r.Article })
		var present int
		if err := tx.QueryRow(ctx, `SELECT count(*) FROM articles WHERE id = ANY ($1)`, ids).Scan(&present); err != nil {
			return err
		} else if present < len(ids) {
			return ErrStaleWindow
		}
		batch := &pgx.Batch{}
		queueMoves(batch, result.Moved)
		queueMerges(batch, result.Merged)
		queueDescriptions(batch, result.Sections, result.Related)
		queueVectors(batch, result.Vectors, window)
		batch.Queue(markDirty(`SELECT story_id FROM articles WHERE id = ANY ($1)`), ids)
		batch.Queue(`
			DELETE FROM unclustered u USING unnest($1::bigint[], $2::integer[]) t (id, revision)
			WHERE u.article_id = t.id AND u.revision <= t.revision`,
			ids, column(result.Texts, func(r *news.Ref) int { return r.Revision }))
		return tx.SendBatch(ctx, batch).Close()
	})
	if err == nil {
		c.generation++
	}
	return err
}

func queueDescriptions(batch *pgx.Batch, sections map[news.StoryID]string, related map[news.StoryID][]news.StoryID) {
	stories, names := split(sections)
	batch.Queue(`
		UPDATE stories SET section = d.section FROM unnest($1::bigint[], $2::text[]) d (id, section)
		WHERE stories.id = d.id AND stories.section <> d.section`, stories, names)
	// Postgres has no ragged arrays, so each list travels as JSON. Without the ANY it would read every story.
	stories, lists := split(related)
	batch.Queue(`
		UPDATE stories SET related = d.related
		FROM (SELECT id, ARRAY(SELECT jsonb_path_query(list, '$[*] ? (@ != null)')::bigint) AS related
		      FROM ROWS FROM (unnest($1::bigint[]), jsonb_array_elements($2)) l (id, list)) d
		WHERE stories.id = ANY ($1) AND stories.id = d.id AND stories.related <> d.related`, stories, lists)
}

func queueVectors(batch *pgx.Batch, vectors map[news.ArticleID][]byte, window int) {
	ids, encoded := split(vectors)
	batch.Queue(`
		INSERT INTO vectors SELECT * FROM unnest($1::bigint[], $2::bytea[])
		ON CONFLICT (article_id) DO UPDATE SET vector = excluded.vector`, ids, encoded)
	batch.Queue(`DELETE FROM vectors WHERE article_id <= (SELECT max(article_id) FROM vectors) - $1`, window)
}

// split returns a map's keys in order, and their values.
func split[K cmp.Ordered, V any](m map[K]V) ([]K, []V) {
	keys := slices.Sorted(maps.Keys(m))
	return keys, column(keys, func(key *K) V { return m[*key] })
}
