//go:build unix

package localdb

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/signal"
	"runtime"
	"syscall"
)

// ownerVariable holds the server to run, as JSON, in the environment of an owner.
const ownerVariable = "ESSENCE_POSTGRES_OWNER"

// The descriptors that spawn passes to an owner.
const (
	lockDescriptor = 3 + iota
	listenerDescriptor
)

// greeting is the one thing an owner says to a user, once Postgres is ready or has failed to start.
type greeting struct {
	Failure string
}

// Main must come first in a program that calls Open. It returns at once, unless this process was
// started to own Postgres: then it does so, and exits.
func Main() {
	order := os.Getenv(ownerVariable)
	if order == "" {
		return
	}
	if err := own(order); err != nil {
		fmt.Fprintln(os.Stderr, "essence:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

func own(order string) error {
	var s server
	if err := json.Unmarshal([]byte(order), &s); err != nil {
		return err
	}
	// Linux signals a child when the thread that started it ends, not the process.
	runtime.LockOSThread()
	syscall.CloseOnExec(lockDescriptor)
	inherited := os.NewFile(listenerDescriptor, "listener")
	listener, err := net.FileListener(inherited)
	if err != nil {
		return err
	}
	inherited.Close()
	defer s.Folder.removeSockets()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	postgres, err := s.start(ctx)
	if err != nil {
		serve(ctx, listener, greeting{Failure: err.Error()}, nil)
		return err
	}
	last := serve(ctx, listener, greeting{}, postgres.exited)
	postgres.stop()
	// The last user waits for its connection to close, which the garbage collector must not do early.
	runtime.KeepAlive(last)
	return nil
}

// serve greets users until the last has left, and returns that one's connection still open.
// It returns nil if ctx ends or Postgres exits first.
func serve(ctx context.Context, listener net.Listener, g greeting, exited <-chan struct{}) net.Conn {
	defer listener.Close()
	arrived, left := make(chan net.Conn), make(chan net.Conn)
	go func() {
		for {
			user, err := listener.Accept()
			if err != nil {
				return
			}
			arrived <- user
		}
	}()
	for users := 0; ; {
		select {
		case user := <-arrived:
			users++
			go func() {
				_ = json.NewEncoder(user).Encode(g)
				_, _ = io.Copy(io.Discard, user)
				left <- user
			}()
		case user := <-left:
			if users--; users == 0 {
				return user
			}
			user.Close()
		case <-exited:
			return nil
		case <-ctx.Done():
			return nil
		}
	}
}
