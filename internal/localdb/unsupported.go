//go:build !unix

package localdb

import (
	"context"
	"errors"
)

// DB is never opened on this system.
type DB struct{}

// Main does nothing on this system.
func Main() {}

// Open explains what to use instead.
func Open(context.Context, Options) (*DB, error) {
	return nil, errors.New("the private Postgres needs Linux or macOS: set DATABASE_URL, or use Docker Compose")
}

// URL is empty on this system.
func (*DB) URL() string { return "" }

// Close does nothing on this system.
func (*DB) Close() error { return nil }
