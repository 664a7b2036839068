//go:build unix

package localdb

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// port only names the socket file: the server listens on no network.
const port = "5432"

// server is how to run one folder's Postgres.
type server struct {
	Folder     folder
	Bin        string
	Disposable bool
}

// process is a running Postgres.
type process struct {
	postmaster *os.Process
	exited     chan struct{}
}

func (s server) arguments() []string {
	settings := []string{
		"listen_addresses=",
		"port=" + port,
		"unix_socket_directories=" + s.Folder.Sockets,
		"timezone=UTC",
		"log_checkpoints=off",
		// A crawl writes to the same index pages again and again, and each checkpoint makes
		// Postgres log every one of them whole once more.
		"shared_buffers=256MB",
		"max_wal_size=2GB",
		"checkpoint_timeout=15min",
		// There is no replica, so the log need only serve crash recovery.
		"wal_level=minimal",
		"max_wal_senders=0",
		"max_logical_replication_workers=0",
		// Queries are short and read from memory or an SSD.
		"jit=off",
		"random_page_cost=1.1",
		// A query whose command was killed must not keep its locks until it ends.
		"client_connection_check_interval=1s",
	}
	if s.Disposable {
		// Many test packages share one server, each with pools of its own.
		settings = append(settings, "fsync=off", "full_page_writes=off", "max_connections=400")
	}
	args := []string{"-D", s.Folder.data()}
	for _, setting := range settings {
		args = append(args, "-c", setting)
	}
	return args
}

// start returns once Postgres accepts connections. Recovery from a crash may take a while.
func (s server) start(ctx context.Context) (*process, error) {
	lock, err := s.evict(ctx)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	logStart, _ := os.Stderr.Seek(0, io.SeekEnd)
	cmd := s.Folder.Account.command(context.WithoutCancel(ctx), filepath.Join(s.Bin, "postgres"), s.arguments()...)
	cmd.Stderr = os.Stderr
	cmd.ExtraFiles = []*os.File{lock}
	interruptWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("starting Postgres: %w", err)
	}
	p := &process{postmaster: cmd.Process, exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait()
		close(p.exited)
	}()
	for {
		if state := s.readPIDFile(); state.pid == p.postmaster.Pid && state.ready {
			return p, nil
		}
		select {
		case <-p.exited:
			return nil, fmt.Errorf("the private Postgres did not start (%s): %s", cmd.ProcessState, s.loggedSince(logStart))
		default:
		}
		if err := pause(ctx, pollInterval); err != nil {
			p.stop()
			return nil, err
		}
	}
}

// stop asks for a fast shutdown, which rolls back open transactions and writes a checkpoint.
func (p *process) stop() {
	_ = p.postmaster.Signal(syscall.SIGINT)
	<-p.exited
}

// evict ends whatever a killed owner left running, and returns the lock for the next Postgres.
// Every process of a Postgres inherits that lock, so it is free exactly when all have gone.
func (s server) evict(ctx context.Context) (*os.File, error) {
	for {
		lock, err := s.Folder.tryLock(serverLock)
		state := s.readPIDFile()
		switch {
		case err == nil:
			// After a power cut the file's number may be some other process's, and Postgres would
			// refuse to start. The file of a server that someone started by hand must stay.
			if state.sockets == s.Folder.Sockets && !s.answers() {
				_ = os.Remove(s.pidFile())
				_ = os.Remove(s.socket() + ".lock")
			}
			return lock, nil
		case !errors.Is(err, errLocked):
			return nil, err
		case state.ready && s.answers():
			_ = syscall.Kill(state.pid, syscall.SIGINT)
		}
		if err := pause(ctx, pollInterval); err != nil {
			return nil, err
		}
	}
}

func (s server) pidFile() string { return filepath.Join(s.Folder.data(), "postmaster.pid") }
func (s server) socket() string  { return filepath.Join(s.Folder.Sockets, ".s.PGSQL."+port) }

func (s server) answers() bool {
	conn, err := net.Dial("unix", s.socket())
	if err == nil {
		conn.Close()
	}
	return err == nil
}

// pidFileState is what postmaster.pid says; it is zero while the file is absent or incomplete.
type pidFileState struct {
	pid     int
	sockets string
	ready   bool
}

// readPIDFile follows the layout in Postgres's pidfile.h, which pg_ctl also relies on.
func (s server) readPIDFile() pidFileState {
	const pidLine, socketsLine, statusLine = 0, 4, 7
	content, _ := os.ReadFile(s.pidFile())
	lines := strings.Split(string(content), "\n")
	pid, _ := strconv.Atoi(lines[pidLine])
	if len(lines) <= statusLine || pid <= 0 {
		return pidFileState{}
	}
	return pidFileState{pid: pid, sockets: lines[socketsLine], ready: strings.TrimSpace(lines[statusLine]) == "ready"}
}

func (s server) loggedSince(offset int64) []byte {
	log, _ := os.ReadFile(s.Folder.logFile())
	return bytes.TrimSpace(log[min(offset, int64(len(log))):])
}
