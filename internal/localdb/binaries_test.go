//go:build unix

package localdb

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"testing"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

var noneInstalled = slices.Values([]string(nil))

// mirror stands in for the download site, on loopback.
func mirror(t *testing.T, handler http.HandlerFunc) binaries {
	t.Helper()
	site := httptest.NewServer(handler)
	t.Cleanup(site.Close)
	cache := newDir(t)
	return binaries{installed: noneInstalled, cache: cache, download: embedded.DownloadProvider{CacheDir: cache, BaseURL: site.URL}}
}

func TestAFailedDownloadSaysWhatToInstall(t *testing.T) {
	t.Parallel()
	for cause, handler := range map[string]http.HandlerFunc{
		"HTTP 404":         http.NotFound,
		"SHA-256 mismatch": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "not Postgres") },
		"unexpected EOF":   func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "1000") },
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			dir := newDir(t)
			_, err := open(t.Context(), Options{Dir: dir, Create: true}, mirror(t, handler))
			wantError(t, err, cause, installCommand(0), "DATABASE_URL")
			_, err = Open(t.Context(), Options{Dir: dir})
			wantError(t, err, ErrNoDatabase.Error())
		})
	}
}

func TestDataOfAnotherMajorVersionIsLeftAlone(t *testing.T) {
	t.Parallel()
	dir := newDir(t)
	db := openIn(t, dir)
	writeNote(t, db.URL())
	check(t, db.Close())

	b := mirror(t, http.NotFound)
	b.installed = slices.Values([]string{must(db.prepare(t.Context(), false))})
	versionFile := filepath.Join(db.folder.data(), "PG_VERSION")
	original := must(os.ReadFile(versionFile))
	other := oldestMajor
	if must(db.folder.major()) == other {
		other++
	}
	for version, want := range map[int]string{other: installCommand(other), 99: installCommand(99), 12: "15 or later"} {
		check(t, os.WriteFile(versionFile, fmt.Appendln(nil, version), 0o600))
		_, err := open(t.Context(), Options{Dir: dir, Create: true}, b)
		wantError(t, err, want)
	}
	check(t, os.WriteFile(versionFile, original, 0o600))
	wantNote(t, openIn(t, dir).URL())
}

// The real download cannot be part of a test, so the installed programs stand in for it, in a
// cache as private as the library makes it.
func TestADownloadedPostgresRuns(t *testing.T) {
	t.Parallel()
	installed := must(systemBinaries().find(t.Context(), 0, must(chooseAccount()), slog.New(slog.DiscardHandler)))
	cache := filepath.Join(newDir(t), "cache")
	provider := embedded.ProviderFunc(func(context.Context, embedded.BinaryRequest) (*embedded.Installation, error) {
		dir := filepath.Join(cache, "release")
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return nil, err
		}
		return &embedded.Installation{Dir: dir}, os.Symlink(installed, filepath.Join(dir, "bin"))
	})
	db, err := open(t.Context(), Options{Dir: newDir(t), Create: true, Disposable: true},
		binaries{installed: noneInstalled, download: provider, cache: cache})
	check(t, err)
	defer db.Close()
	writeNote(t, db.URL())
}
