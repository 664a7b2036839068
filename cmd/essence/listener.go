package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"syscall"
	"time"
	_ "time/tzdata" // Windows and small containers have no zone files

	"essence/web"
)

// listen claims the site's port, and returns it with the options that follow from the settings.
// It comes before the database is opened, so that a wrong setting changes nothing.
func (s siteSettings) listen(ctx context.Context, log *slog.Logger) (net.Listener, web.Options, error) {
	opts := web.Options{Indexable: s.Indexable, Log: log}
	var err error
	if opts.Location, err = s.location(); err != nil {
		return nil, opts, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", s.Listen)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, opts, fmt.Errorf("%s is in use: stop the program that has it, or choose another port with ESSENCE_LISTEN", s.Listen)
	} else if err != nil {
		return nil, opts, fmt.Errorf("ESSENCE_LISTEN must be an address of this machine, such as 127.0.0.1:8080: %w", err)
	}
	if opts.BaseURL, err = s.baseURL(listener.Addr().String()); err != nil {
		listener.Close()
		return nil, opts, err
	}
	return listener, opts, nil
}

func (s publicSettings) location() (*time.Location, error) {
	location, err := time.LoadLocation(cmp.Or(s.Timezone, "Local"))
	if err != nil {
		return nil, fmt.Errorf("ESSENCE_TIMEZONE must name a zone such as Europe/Rome: %w", err)
	}
	return location, nil
}

// baseURL is the site's public address, given where it listens.
func (s publicSettings) baseURL(listening string) (*url.URL, error) {
	if s.BaseURL == "" {
		if at, err := netip.ParseAddrPort(listening); err == nil && at.Addr().IsUnspecified() {
			listening = net.JoinHostPort("localhost", strconv.Itoa(int(at.Port())))
		}
		return &url.URL{Scheme: "http", Host: listening, Path: "/"}, nil
	}
	base, err := url.Parse(s.BaseURL)
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Host == "" || base.User != nil || base.RawQuery+base.Fragment != "" {
		return nil, errors.New("ESSENCE_BASE_URL must be a plain web address, such as https://example.org/news")
	}
	return base, nil
}

// serveHTTP answers requests until ctx ends, and then gives those under way a moment to finish.
func serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler:  handler,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelDebug),
		// A reader who stalls or vanishes gives its connection back.
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		WriteTimeout:      2 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}
