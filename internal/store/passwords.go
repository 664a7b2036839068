package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
)

// Role is what a password opens.
type Role string

// The roles.
const (
	Admin  Role = "admin"
	Reader Role = "reader"
)

// mostSessions is how many of one role's sessions are kept, the latest.
const mostSessions = 1000

// PasswordHash returns the hash of a role's password, or "" if it has none.
func (s *Store) PasswordHash(ctx context.Context, role Role) (hash string, err error) {
	err = s.pool.QueryRow(ctx, `SELECT coalesce(max(hash), '') FROM passwords WHERE role = $1`, role).Scan(&hash)
	return hash, err
}

// SwapPassword replaces a role's hash and ends its sessions, unless the stored hash is no
// longer old, which is "" for none. Of several processes that try at once, one succeeds.
func (s *Store) SwapPassword(ctx context.Context, role Role, old, hash string) (swapped bool, err error) {
	err = s.inTransaction(ctx, func(tx pgx.Tx) error {
		stored, err := tx.Exec(ctx, `
			INSERT INTO passwords VALUES ($1, $3)
			ON CONFLICT (role) DO UPDATE SET hash = excluded.hash WHERE passwords.hash = $2`, role, old, hash)
		if swapped = stored.RowsAffected() == 1; err != nil || !swapped {
			return err
		}
		_, err = tx.Exec(ctx, `UPDATE sessions SET ends = '-infinity' WHERE role = $1`, role)
		return err
	})
	return swapped, err
}

// StartSession returns the token of a new session for whoever matched a role's hash.
// It returns ErrNotFound if the password has changed since.
func (s *Store) StartSession(ctx context.Context, role Role, hash string, life time.Duration) (token string, err error) {
	token = rand.Text()
	started, err := s.pool.Exec(ctx, `
		WITH forgotten AS (
		    DELETE FROM sessions WHERE digest IN (SELECT digest FROM sessions WHERE role = $2 ORDER BY started DESC OFFSET $5))
		INSERT INTO sessions (digest, role, ends)
		SELECT $1, role, now() + $4::interval FROM passwords WHERE role = $2 AND hash = $3 FOR SHARE`,
		digest(token), role, hash, life, mostSessions-1)
	if err == nil && started.RowsAffected() == 0 {
		err = ErrNotFound
	}
	return token, err
}

// Session is what a token stands for.
type Session struct {
	Known bool // it was given for the right password, once
	Live  bool
}

// Session looks a token up.
func (s *Store) Session(ctx context.Context, role Role, token string) (found Session, err error) {
	err = s.pool.QueryRow(ctx, `SELECT true, ends > now() FROM sessions WHERE digest = $1 AND role = $2`, digest(token), role).
		Scan(&found.Known, &found.Live)
	if errors.Is(err, pgx.ErrNoRows) {
		return found, nil
	}
	return found, err
}

// EndSession signs a token out.
func (s *Store) EndSession(ctx context.Context, token string) error {
	_, err := s.pool.Exec(ctx, `UPDATE sessions SET ends = '-infinity' WHERE digest = $1`, digest(token))
	return err
}

func digest(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}
