//go:build unix

package localdb

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"iter"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	embedded "github.com/fergusstrange/embedded-postgres/v2"
)

const (
	oldestMajor = 15
	// downloadedMajor is what a new database gets when no Postgres is installed.
	downloadedMajor = 17
)

// releases are the builds whose checksums the download library pins.
var releases = map[int]embedded.PostgresVersion{15: embedded.V15, 16: embedded.V16, 17: embedded.V17, 18: embedded.V18}

// usualPlaces are where packages put the server, which most leave off PATH.
var usualPlaces = []string{
	"/usr/lib/postgresql/*/bin",                          // Debian, Ubuntu
	"/usr/pgsql-*/bin",                                   // Fedora and Red Hat, from postgresql.org
	"/usr/bin",                                           // Fedora, Arch
	"/usr/libexec/postgresql*",                           // Alpine
	"/opt/homebrew/opt/postgresql*/bin",                  // Homebrew on Apple silicon
	"/usr/local/opt/postgresql*/bin",                     // Homebrew on Intel
	"/Applications/Postgres.app/Contents/Versions/*/bin", // Postgres.app
}

// binaries are the sources of Postgres's programs.
type binaries struct {
	installed iter.Seq[string] // folders that may hold them, best first
	download  embedded.BinaryProvider
	cache     string // where download keeps them
}

func systemBinaries() binaries {
	cache := "/var/cache" // root's own cache is out of the account's reach
	if dir, err := os.UserCacheDir(); err == nil && os.Geteuid() != 0 {
		cache = dir
	}
	cache = filepath.Join(cache, "essence")
	return binaries{installed: installedFolders, download: embedded.DownloadProvider{CacheDir: cache}, cache: cache}
}

func installedFolders(yield func(string) bool) {
	if program, err := exec.LookPath("postgres"); err == nil && !yield(filepath.Dir(program)) {
		return
	}
	for _, pattern := range usualPlaces {
		folders, _ := filepath.Glob(pattern)
		for _, dir := range slices.Backward(folders) {
			if !yield(dir) {
				return
			}
		}
	}
	if dir, err := exec.Command("pg_config", "--bindir").Output(); err == nil {
		yield(strings.TrimSpace(string(dir)))
	}
}

// find returns a folder of programs of the given major version (0: any that is recent enough)
// that the account can run. Another version cannot read the database, so it is never tried.
func (b binaries) find(ctx context.Context, major int, a account, log *slog.Logger) (string, error) {
	for dir := range b.installed {
		if found, err := majorIn(ctx, dir, a); err == nil && (found == major || major == 0 && found >= oldestMajor) {
			return dir, nil
		}
	}
	dir, err := b.acquire(ctx, cmp.Or(major, downloadedMajor), a, log)
	switch {
	case err == nil:
		return dir, nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case major == 0:
		return "", fmt.Errorf("found no Postgres %d or later, and could not download one (%w): set DATABASE_URL, or install it with: %s",
			oldestMajor, err, installCommand(major))
	}
	return "", fmt.Errorf("the database needs Postgres %d, which is not installed and could not be downloaded (%w); your data is untouched. Install it with: %s",
		major, err, installCommand(major))
}

func majorIn(ctx context.Context, dir string, a account) (major int, err error) {
	if _, err := os.Stat(filepath.Join(dir, "initdb")); err != nil {
		return 0, err
	}
	version, err := a.command(ctx, filepath.Join(dir, "postgres"), "--version").Output()
	if err != nil {
		return 0, fmt.Errorf("running Postgres from %s: %w", dir, err)
	}
	_, err = fmt.Sscanf(string(version), "postgres (PostgreSQL) %d", &major)
	return major, err
}

func (b binaries) acquire(ctx context.Context, major int, a account, log *slog.Logger) (string, error) {
	release, known := releases[major]
	if !known {
		return "", fmt.Errorf("this program knows no download of version %d", major)
	}
	if cached, _ := filepath.Glob(filepath.Join(b.cache, "postgresql-"+string(release)+"-*", ".complete")); len(cached) == 0 {
		log.Info("downloading Postgres, as it is not installed", "version", release, "into", b.cache)
	}
	installation, err := b.download.Acquire(ctx, embedded.BinaryRequest{Version: release, GOOS: runtime.GOOS, GOARCH: runtime.GOARCH})
	if err != nil {
		return "", err
	}
	if installation.Release != nil {
		// The lease only guards against pruning the cache, which nothing does.
		defer func() { _ = installation.Release() }()
	}
	dir := filepath.Join(installation.Dir, "bin")
	if _, err = majorIn(ctx, dir, a); err != nil && !a.isCurrent() {
		if err = makeReadable(b.cache); err == nil {
			_, err = majorIn(ctx, dir, a)
		}
	}
	return dir, err
}

// makeReadable does what chmod -R a+rX does: the download library keeps its cache private.
func makeReadable(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() == fs.ModeSymlink {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if info.Mode()&0o100 != 0 {
			return os.Chmod(path, 0o755)
		}
		return os.Chmod(path, 0o644)
	})
}

// installCommand is this system's way to install a major version (0: the system's own).
func installCommand(major int) string {
	has := func(program string) bool {
		_, err := exec.LookPath(program)
		return err == nil
	}
	switch {
	case runtime.GOOS == "darwin":
		return fmt.Sprint("brew install postgresql@", cmp.Or(major, downloadedMajor))
	case has("apk"):
		return fmt.Sprint("sudo apk add postgresql", cmp.Or(major, downloadedMajor))
	case has("dnf") && major == 0:
		return "sudo dnf install postgresql-server"
	case has("dnf"):
		return fmt.Sprintf("sudo dnf install postgresql%d-server", major)
	case major == 0:
		return "sudo apt-get install postgresql"
	}
	return fmt.Sprint("sudo apt-get install postgresql-", major)
}
