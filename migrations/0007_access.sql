-- +goose Up

CREATE TABLE passwords (
    role text PRIMARY KEY CHECK (role IN ('admin', 'reader')),
    hash text NOT NULL -- Argon2id, with its salt and parameters
);

-- A row outlives its session, as the mark of a browser that once knew the password.
CREATE TABLE sessions (
    digest  bytea PRIMARY KEY, -- of the cookie, so that a backup signs nobody in
    role    text NOT NULL REFERENCES passwords,
    started timestamptz NOT NULL DEFAULT now(),
    ends    timestamptz NOT NULL
);
