//go:build unix

package localdb

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
)

// maxSocketFolder leaves room for "/.s.PGSQL.5432" in the 103 bytes that macOS allows a socket's path.
const maxSocketFolder = 88

var errNoOwner = errors.New("the owner of the private Postgres has gone")

// socketFolder is path itself if a socket there can be named. Postgres and pgx both read the
// folder's name as a comma-separated list. TMPDIR is no use, as it differs between processes.
func socketFolder(path string) string {
	if len(path) <= maxSocketFolder && !strings.ContainsAny(path, ",\n") {
		return path
	}
	digest := sha256.Sum256([]byte(path))
	return fmt.Sprintf("/tmp/essence-%x", digest[:8])
}

func (f folder) ownerSocket() *net.UnixAddr {
	return &net.UnixAddr{Net: "unix", Name: filepath.Join(f.Sockets, "owner.socket")}
}

// listen returns the socket for a new owner to inherit. The caller holds the owner's lock.
func (f folder) listen() (*os.File, error) {
	if err := f.makePrivate(f.Sockets); err != nil {
		return nil, err
	}
	address := f.ownerSocket()
	if err := os.Remove(address.Name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	listener, err := net.ListenUnix("unix", address)
	if err != nil {
		return nil, err
	}
	listener.SetUnlinkOnClose(false)
	defer listener.Close()
	if err := f.Account.give(address.Name); err != nil {
		return nil, err
	}
	return listener.File()
}

func (f folder) dialOwner() (*net.UnixConn, error) {
	// In /tmp, a stranger could have made the folder.
	if info, err := os.Lstat(f.Sockets); err != nil || ownerOf(info).UID != f.Account.UID {
		return nil, errNoOwner
	}
	owner, err := net.DialUnix("unix", nil, f.ownerSocket())
	if err != nil {
		return nil, errNoOwner
	}
	return owner, nil
}

func (f folder) removeSockets() {
	_ = os.Remove(f.ownerSocket().Name)
	if f.Sockets != f.Path {
		_ = os.Remove(f.Sockets)
	}
}
