package main

import (
	"fmt"
	"io"
	"net"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// link is a network path to the test's Postgres, on loopback, that can be cut.
type link struct {
	url string

	mu    sync.Mutex
	down  bool
	conns []net.Conn
}

func startLink(t *testing.T, to *pgx.ConnConfig) *link {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	l := &link{url: fmt.Sprintf("postgres://%s@%s/%s?sslmode=disable", to.User, listener.Addr(), to.Database)}
	t.Cleanup(func() {
		listener.Close()
		l.cut()
	})
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			l.carry(client, to)
		}
	}()
	return l
}

func (l *link) carry(client net.Conn, to *pgx.ConnConfig) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.down {
		client.Close()
		return
	}
	network, address := pgconn.NetworkAddress(to.Host, to.Port)
	server, err := net.Dial(network, address)
	if err != nil {
		client.Close()
		return
	}
	l.conns = append(l.conns, client, server)
	forward := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		to.Close()
	}
	go forward(client, server)
	go forward(server, client)
}

func (l *link) cut() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, conn := range l.conns {
		conn.Close()
	}
	l.down, l.conns = true, nil
}

func (l *link) mend() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.down = false
}
