-- +goose Up

-- The latest text of each article, as internal/store/fulltext encodes it.
CREATE TABLE search_texts (
    article_id bigint PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    published  timestamptz NOT NULL,
    words      tsvector NOT NULL, -- all of it, for matching; mostly kept out of line
    gist       tsvector NOT NULL  -- the prominent words, for ranking
) WITH (toast_tuple_target = 4000);

-- Hashes do not compress, and no plan depends on statistics, which would be slow to gather.
ALTER TABLE search_texts
    ALTER words SET STORAGE EXTERNAL,
    ALTER words SET STATISTICS 0,
    ALTER gist SET STORAGE EXTERNAL,
    ALTER gist SET STATISTICS 0;

CREATE INDEX search_texts_words ON search_texts USING gin (words);

-- The languages in search_texts. A query is stemmed once for each.
CREATE TABLE search_languages (
    language text PRIMARY KEY
);

CREATE INDEX outlets_hidden ON outlets (site) WHERE hidden;
