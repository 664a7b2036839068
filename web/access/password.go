package access

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"

	"essence/internal/store"
)

// The length of a password, in characters.
const (
	shortestPassword = 8
	longestPassword  = 256
)

// cost is the least that OWASP advises for Argon2id. The library's default wants 64 MB, which a small server would feel.
var cost = &argon2id.Params{Memory: 19 << 10, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}

// CheckPassword says why a password will not do, without quoting it.
func CheckPassword(password string) error {
	switch length := utf8.RuneCountInString(password); {
	case length < shortestPassword || length > longestPassword:
		return fmt.Errorf("a password needs %d to %d characters", shortestPassword, longestPassword)
	case !utf8.ValidString(password) || strings.ContainsFunc(password, unicode.IsControl):
		return errors.New("a password must be one line of UTF-8 text, or no browser could send it")
	}
	return nil
}

// NewPassword returns 100 random bits, in groups that are easy to copy out.
func NewPassword() string {
	var groups []string
	for group := range slices.Chunk([]byte(strings.ToLower(rand.Text()[:20])), 5) {
		groups = append(groups, string(group))
	}
	return strings.Join(groups, "-")
}

// FirstPassword makes the admin password if there is none, and otherwise returns "".
// Of several processes that start at once, only one is given it.
func FirstPassword(ctx context.Context, db *store.Store) (string, error) {
	if stored, err := db.PasswordHash(ctx, store.Admin); stored != "" || err != nil {
		return "", err
	}
	password := NewPassword()
	hash, err := argon2id.CreateHash(password, cost)
	if err != nil {
		return "", err
	}
	if first, err := db.SwapPassword(ctx, store.Admin, "", hash); !first || err != nil {
		return "", err
	}
	return password, nil
}

// KeepPassword makes sure that a role has the given password. Its sessions end only if that is a change.
func KeepPassword(ctx context.Context, db *store.Store, role store.Role, password string) error {
	_, err := storePassword(ctx, db, role, password, true)
	return err
}

// ResetPassword sets the admin password, and ends every admin session.
func ResetPassword(ctx context.Context, db *store.Store, password string) error {
	_, err := storePassword(ctx, db, store.Admin, password, false)
	return err
}

// storePassword returns the hash that stands afterwards.
func storePassword(ctx context.Context, db *store.Store, role store.Role, password string, keepSame bool) (string, error) {
	if err := CheckPassword(password); err != nil {
		return "", err
	}
	for { // again only if another process has just stored one
		old, err := db.PasswordHash(ctx, role)
		if err != nil || keepSame && matches(password, old) {
			return old, err
		}
		hash, err := argon2id.CreateHash(password, cost)
		if err != nil {
			return "", err
		}
		if swapped, err := db.SwapPassword(ctx, role, old, hash); swapped || err != nil {
			return hash, err
		}
	}
}

// matches is false for an absent or damaged hash too.
func matches(password, hash string) bool {
	same, _ := argon2id.ComparePasswordAndHash(password, hash)
	return same
}
