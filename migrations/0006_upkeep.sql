-- +goose Up

-- Retention has cut its revisions' text down to the sentences that summaries quote.
ALTER TABLE articles ADD text_dropped boolean NOT NULL DEFAULT false;

-- The database's size on each of the last days, from which its growth is worked out.
CREATE TABLE disk_sizes (
    day   date PRIMARY KEY,
    at    timestamptz NOT NULL,
    bytes bigint NOT NULL
);
