// Package crawler polls feeds and fetches articles as a good guest: it says who it is, obeys robots.txt,
// paces its requests, and never reaches into the operator's own network. It stores nothing.
package crawler

import (
	"cmp"
	"fmt"
	"net/url"
	"time"

	"golang.org/x/net/http/httpproxy"

	"essence/crawler/guard"
)

const (
	defaultUserAgent = "Essence/1.0 (self-hosted news reader)"
	defaultTimeout   = 30 * time.Second
)

// Options configures a Crawler.
type Options struct {
	// AllowHosts lists the private hosts and CIDR ranges that may be fetched, on any port.
	AllowHosts []string
	// HostDelay is the least time between requests to one host. Zero turns pacing off, and risks a ban.
	HostDelay time.Duration
	// UserAgent begins with the name that robots.txt knows us by. The default is Essence's own.
	UserAgent string
	// Hosts shares pacing, pauses and robots.txt between processes. By default they are kept in memory.
	Hosts Hosts
	// Timeout covers one document, with its redirects and its body but not the pacing. The default is 30 seconds.
	Timeout time.Duration
	// Proxy names the proxy for an address, or nil for none. The default reads HTTP_PROXY, HTTPS_PROXY and NO_PROXY.
	Proxy func(*url.URL) (*url.URL, error)
}

// Crawler fetches feeds, pages and pictures. It is safe for concurrent use.
type Crawler struct {
	transport *guard.Transport
	userAgent string
	delay     time.Duration
	timeout   time.Duration
	hosts     Hosts
	pauses    memo[pauseState]
	origins   memo[robotsState]
	decoding  chan struct{} // held while a picture is decoded, which takes tens of megabytes
}

// New returns a Crawler, which the caller must close.
func New(options Options) (*Crawler, error) {
	if options.HostDelay < 0 {
		return nil, fmt.Errorf("the delay between requests to a host is negative: %s", options.HostDelay)
	}
	g, err := guard.New(options.AllowHosts)
	if err != nil {
		return nil, err
	}
	if options.Proxy == nil {
		options.Proxy = httpproxy.FromEnvironment().ProxyFunc()
	}
	if options.Hosts == nil {
		options.Hosts = new(memoryHosts)
	}
	return &Crawler{
		transport: g.Transport(options.Proxy),
		userAgent: cmp.Or(options.UserAgent, defaultUserAgent),
		delay:     options.HostDelay,
		timeout:   cmp.Or(options.Timeout, defaultTimeout),
		hosts:     options.Hosts,
		decoding:  make(chan struct{}, 1),
	}, nil
}

// Close drops the connections kept for reuse.
func (c *Crawler) Close() { c.transport.CloseIdleConnections() }
