package store

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"essence/internal/news"
)

// versionColumns leaves out members, which grows with the story and which no page shows.
const versionColumns = `v.id, v.story_id, v.as_of, v.created_at, v.headline, v.sentences`

// Summaries returns the latest versions of a story's own summary, oldest first, without Members.
func (s *Store) Summaries(ctx context.Context, id news.StoryID, limit int) ([]news.Summary, error) {
	return s.versions(ctx, `
		SELECT * FROM (SELECT `+versionColumns+` FROM summaries v WHERE v.story_id = $1
		               ORDER BY v.as_of DESC, v.id DESC LIMIT $2) latest
		ORDER BY as_of, id`, id, limit)
}

// SummariesUpTo is like Summaries, but ends with the given version, in the story it was written for.
// It returns nothing unless that is the given story or one that it absorbed.
func (s *Store) SummariesUpTo(ctx context.Context, id news.StoryID, last news.SummaryID, limit int) ([]news.Summary, error) {
	return s.versions(ctx, `
		SELECT latest.* FROM summaries last
		JOIN stories s ON s.id = last.story_id AND $1 IN (s.id, s.merged_into),
		LATERAL (SELECT `+versionColumns+` FROM summaries v
		         WHERE v.story_id = last.story_id AND (v.as_of, v.id) <= (last.as_of, last.id)
		         ORDER BY v.as_of DESC, v.id DESC LIMIT $3) latest
		WHERE last.id = $2
		ORDER BY latest.as_of, latest.id`, id, last, limit)
}

// AbsorbedSummaries returns the last version of each story that was merged into this one, latest first.
func (s *Store) AbsorbedSummaries(ctx context.Context, id news.StoryID, limit int) ([]news.Summary, error) {
	return s.versions(ctx, `
		SELECT `+versionColumns+` FROM stories s,
		LATERAL (SELECT * FROM summaries WHERE story_id = s.id ORDER BY as_of DESC, id DESC LIMIT 1) v
		WHERE s.merged_into = $1
		ORDER BY v.as_of DESC, v.id DESC LIMIT $2`, id, limit)
}

// selectStanding reads the version of each of the stories $1 that stood at the news time $2.
const selectStanding = `
	SELECT ` + versionColumns + ` FROM unnest($1::bigint[]) wanted (id),
	LATERAL (SELECT * FROM summaries WHERE story_id = wanted.id AND as_of <= $2
	         ORDER BY as_of DESC, id DESC LIMIT 1) v`

// SummariesAt returns the version of each story that stood at a news time, or the latest if that is zero.
// A story with no version by then is missing from the result.
func (s *Store) SummariesAt(ctx context.Context, ids []news.StoryID, at time.Time) (map[news.StoryID]news.Summary, error) {
	versions, err := s.versions(ctx, selectStanding, ids, orForever(at))
	byStory := make(map[news.StoryID]news.Summary, len(versions))
	for _, v := range versions {
		byStory[v.Story] = v
	}
	return byStory, err
}

// orForever turns "no limit" into a time that every row precedes.
func orForever(limit time.Time) time.Time {
	if limit.IsZero() {
		return time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC)
	}
	return limit
}

func (s *Store) versions(ctx context.Context, query string, args ...any) (versions []news.Summary, err error) {
	var batch pgx.Batch
	queueVersions(&batch, &versions, query, args...)
	if err := s.pool.SendBatch(ctx, &batch).Close(); err != nil {
		return nil, fmt.Errorf("read summaries: %w", err)
	}
	return versions, nil
}

// queueVersions reads the versions that a query selects, less what hidden outlets said.
func queueVersions(batch *pgx.Batch, versions *[]news.Summary, query string, args ...any) {
	batch.Queue(query, args...).Query(collectInto(versions, func(row pgx.CollectableRow) (news.Summary, error) {
		var v news.Summary
		err := row.Scan(&v.ID, &v.Story, &v.AsOf, &v.Created, &v.Headline, &v.Sentences)
		return v, err
	}))
	batch.Queue(`SELECT array_agg(site), array_agg(name) FROM outlets WHERE hidden`).QueryRow(func(row pgx.Row) error {
		var sites, names []string
		err := row.Scan(&sites, &names)
		withholdHidden(*versions, sites, names)
		return err
	})
}

// withholdHidden takes hidden outlets out of stored versions, which are never rewritten.
// A withheld headline is left empty.
func withholdHidden(versions []news.Summary, sites, names []string) {
	for i := range versions {
		v := &versions[i]
		if slices.Contains(sites, v.Headline.Site) {
			v.Headline = news.Headline{}
		}
		v.Sentences = slices.DeleteFunc(v.Sentences, func(line news.Sentence) bool { return slices.Contains(sites, line.Site) })
		for j := range v.Sentences {
			line := &v.Sentences[j]
			line.AlsoIn = slices.DeleteFunc(line.AlsoIn, func(name string) bool { return slices.Contains(names, name) })
		}
	}
}
