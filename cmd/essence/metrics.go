package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"

	"essence/internal/metrics"
	"essence/internal/pipeline"
	"essence/internal/store"
)

// leastTokenLength makes guessing hopeless, since scrapes are not rate-limited.
const leastTokenLength = 16

// checkToken is not left to the parser, whose errors quote the value.
func (s metricsSettings) checkToken() error {
	if t := s.MetricsToken; t != "" && (len(t) < leastTokenLength || strings.ContainsAny(t, " \t\r\n")) {
		return fmt.Errorf("ESSENCE_METRICS_TOKEN needs at least %d characters and no spaces; `openssl rand -hex 16` makes one", leastTokenLength)
	}
	return nil
}

// observe returns the figures of a pipeline that has not started yet.
func (s metricsSettings) observe(work *pipeline.Pipeline) *metrics.Metrics {
	status := func(ctx context.Context) (store.Status, error) { return work.Store.Status(ctx, pipeline.CodeVersion) }
	figures := metrics.New(s.MetricsToken, status, work.Log)
	work.Observer = figures
	return figures
}

// listenForScrapes claims a worker's port, and returns nil if it is to have none.
func (c *workerCommand) listenForScrapes(ctx context.Context) (net.Listener, error) {
	if err := c.checkToken(); err != nil || c.MetricsListen == "" {
		return nil, err
	}
	if c.MetricsToken == "" {
		return nil, errors.New("ESSENCE_METRICS_LISTEN needs ESSENCE_METRICS_TOKEN, without which nobody could read the figures")
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.MetricsListen)
	if err != nil {
		return nil, fmt.Errorf("ESSENCE_METRICS_LISTEN must be a free address of this machine, such as 127.0.0.1:9464: %w", err)
	}
	fmt.Printf("Prometheus figures are at http://%s%s\n", listener.Addr(), metrics.Path)
	return listener, nil
}
