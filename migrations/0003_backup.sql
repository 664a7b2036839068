-- +goose Up

-- At most one row: the moment that the latest backup holds.
CREATE TABLE last_backup (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    taken_at timestamptz NOT NULL
);
