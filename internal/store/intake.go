package store

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"essence/internal/news"
	"essence/internal/text"
)

// Intake is a transaction in which nobody else stores articles from the same sites,
// so that one article arriving by two ways at once is still stored once.
type Intake struct {
	tx   pgx.Tx
	last pgx.Batch // writes that nothing reads, sent together at the end
}

// Intake runs do for articles from the given sites. do may be run more than once.
func (s *Store) Intake(ctx context.Context, sites []string, do func(*Intake) error) error {
	return s.inTransaction(ctx, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `
			SELECT pg_advisory_xact_lock($1, hash)
			FROM (SELECT DISTINCT hashtext(site) AS hash FROM unnest($2::text[]) site ORDER BY 1) sites`, lockSite, sites)
		if err != nil {
			return err
		}
		in := &Intake{tx: tx}
		if err := do(in); err != nil || in.last.Len() == 0 {
			return err
		}
		return tx.SendBatch(ctx, &in.last).Close()
	})
}

// Address is one normalized address of an article.
type Address struct {
	Key     string
	URL     string
	Host    string
	Article news.ArticleID
	Erased  bool
}

// Inquiry asks what is known of articles that are arriving.
type Inquiry struct {
	Keys           []string
	Articles       []news.Article
	Contemporaries int      // the most to return for each article: feeds that give only the day have many
	Repeating      []string // sites
}

// Known answers an Inquiry.
type Known struct {
	Addresses      []Address         // the keys that lead to a stored or an erased article
	Contemporaries []news.ArticleID  // stored articles with the outlet and publication time of an arriving one
	Repeats        map[string][]byte // by site, as SaveRepeats stored them
}

// Inquire answers in one round trip.
func (in *Intake) Inquire(ctx context.Context, q Inquiry) (Known, error) {
	known := Known{Repeats: map[string][]byte{}}
	batch := &pgx.Batch{}
	batch.Queue(`
		SELECT key, url, host, coalesce(article_id, 0), erased FROM links
		WHERE key = ANY ($1) AND (article_id IS NOT NULL OR erased)`, q.Keys,
	).Query(func(rows pgx.Rows) (err error) {
		known.Addresses, err = pgx.CollectRows(rows, pgx.RowToStructByPos[Address])
		return err
	})
	batch.Queue(`
		SELECT a.id FROM (SELECT DISTINCT * FROM unnest($1::text[], $2::timestamptz[])) n (site, published),
		LATERAL (SELECT id FROM articles WHERE published = n.published AND site = n.site ORDER BY id DESC LIMIT $3) a`,
		column(q.Articles, func(a *news.Article) string { return a.Outlet.Site }),
		column(q.Articles, func(a *news.Article) time.Time { return a.Published }), q.Contemporaries,
	).Query(func(rows pgx.Rows) (err error) {
		known.Contemporaries, err = pgx.CollectRows(rows, pgx.RowTo[news.ArticleID])
		return err
	})
	batch.Queue(`SELECT site, memory FROM repeats WHERE site = ANY ($1)`, q.Repeating).Query(func(rows pgx.Rows) error {
		var site string
		var memory []byte
		_, err := pgx.ForEachRow(rows, []any{&site, &memory}, func() error {
			known.Repeats[site] = memory
			return nil
		})
		return err
	})
	err := in.tx.SendBatch(ctx, batch).Close()
	return known, err
}

// Texts returns each article's revisions, oldest first.
func (in *Intake) Texts(ctx context.Context, ids []news.ArticleID) (map[news.ArticleID][]news.Article, error) {
	return articleTexts(ctx, in.tx, ids)
}

// NewIDs returns n unused article ids, in rising order.
func (in *Intake) NewIDs(ctx context.Context, n int) ([]news.ArticleID, error) {
	if n == 0 {
		return nil, nil
	}
	return collect(ctx, in.tx, pgx.RowTo[news.ArticleID], `SELECT nextval('articles_id_seq') FROM generate_series(1, $1)`, n)
}

// SaveAddresses records which article each key leads to. Keys must be distinct.
func (in *Intake) SaveAddresses(addresses []Address) {
	in.last.Queue(`
		INSERT INTO links (key, url, host, article_id)
		SELECT * FROM unnest($1::text[], $2::text[], $3::text[], $4::bigint[]) ORDER BY 1
		ON CONFLICT (key) DO UPDATE SET article_id = excluded.article_id WHERE links.article_id IS NULL`,
		column(addresses, func(a *Address) string { return a.Key }),
		column(addresses, func(a *Address) string { return a.URL }),
		column(addresses, func(a *Address) string { return a.Host }),
		column(addresses, func(a *Address) news.ArticleID { return a.Article }))
}

// SaveRepeats stores what is remembered of an outlet's paragraphs.
func (in *Intake) SaveRepeats(site string, memory []byte) {
	in.last.Queue(`INSERT INTO repeats VALUES ($1, $2) ON CONFLICT (site) DO UPDATE SET memory = excluded.memory`, site, memory)
}

// SaveTexts appends revisions. latest holds each of their articles once, analysed, as it now
// stands; these are indexed for search and left for the clusterer.
func (in *Intake) SaveTexts(ctx context.Context, revisions []news.Article, latest []*text.Document) error {
	if len(revisions) == 0 {
		return nil
	}
	batch := &pgx.Batch{}
	queueArticles(batch, column(latest, func(d **text.Document) news.Article { return (*d).Article }))
	// Not COPY, which takes round trips of its own, and most batches are a page or two.
	batch.Queue(`
		INSERT INTO revisions (article_id, revision, edited, title, text)
		SELECT * FROM unnest($1::bigint[], $2::integer[], $3::timestamptz[], $4::text[], $5::text[])`,
		column(revisions, func(r *news.Article) news.ArticleID { return r.ID }),
		column(revisions, func(r *news.Article) int { return r.Revision }),
		column(revisions, func(r *news.Article) zeronull.Timestamptz { return zeronull.Timestamptz(r.Edited) }),
		column(revisions, func(r *news.Article) string { return r.Title }),
		column(revisions, func(r *news.Article) string { return r.Text }))
	if err := in.tx.SendBatch(ctx, batch).Close(); err != nil {
		return err
	}
	return indexArticles(ctx, in.tx, latest)
}

func queueArticles(batch *pgx.Batch, articles []news.Article) {
	ids := column(articles, func(a *news.Article) news.ArticleID { return a.ID })
	revisions := column(articles, func(a *news.Article) int { return a.Revision })
	sites := column(articles, func(a *news.Article) string { return a.Outlet.Site })
	// An outlet goes by its site until an article gives a name.
	batch.Queue(`
		INSERT INTO outlets (site, name)
		SELECT DISTINCT ON (site) site, coalesce(nullif(name, ''), site) FROM unnest($1::text[], $2::text[]) o (site, name)
		ORDER BY site, name IN ('', site)
		ON CONFLICT (site) DO UPDATE SET name = excluded.name WHERE outlets.name = outlets.site AND excluded.name <> outlets.name`,
		sites, column(articles, func(a *news.Article) string { return a.Outlet.Name }))
	batch.Queue(`
		INSERT INTO articles (id, revision, site, url, title, language, published, edited, kind, partial, author, section, image)
		SELECT * FROM unnest($1::bigint[], $2::integer[], $3::text[], $4::text[], $5::text[], $6::text[], $7::timestamptz[],
		                     $8::timestamptz[], $9::text[], $10::boolean[], $11::text[], $12::text[], $13::text[])
		ON CONFLICT (id) DO UPDATE
		SET revision = excluded.revision, site = excluded.site, url = excluded.url, title = excluded.title, language = excluded.language,
		    edited = excluded.edited, kind = excluded.kind, partial = excluded.partial, author = excluded.author, image = excluded.image`,
		ids, revisions, sites,
		column(articles, func(a *news.Article) string { return a.URL }),
		column(articles, func(a *news.Article) string { return a.Title }),
		column(articles, func(a *news.Article) string { return a.Language }),
		column(articles, func(a *news.Article) time.Time { return a.Published }),
		column(articles, func(a *news.Article) zeronull.Timestamptz { return zeronull.Timestamptz(a.Edited) }),
		column(articles, func(a *news.Article) string { return string(a.Kind) }),
		column(articles, func(a *news.Article) bool { return a.Partial }),
		column(articles, func(a *news.Article) string { return a.Author }),
		column(articles, func(a *news.Article) string { return a.Section }),
		column(articles, func(a *news.Article) string { return a.Image }))
	batch.Queue(`
		INSERT INTO unclustered SELECT * FROM unnest($1::bigint[], $2::integer[])
		ON CONFLICT (article_id) DO UPDATE SET revision = excluded.revision`, ids, revisions)
}
