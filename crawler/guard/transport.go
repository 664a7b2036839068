package guard

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"syscall"
	"time"
)

const connectTimeout = 10 * time.Second

// Transport is an http.RoundTripper that reaches only what its guard allows.
type Transport struct {
	guard           *Guard
	proxy           func(*url.URL) (*url.URL, error)
	direct, proxied *http.Transport
}

// Transport returns a guarded transport. proxy names the operator's proxy for an address, or nil for none.
func (g *Guard) Transport(proxy func(*url.URL) (*url.URL, error)) *Transport {
	direct := &http.Transport{
		DialContext:            g.dial,
		ForceAttemptHTTP2:      true,
		TLSHandshakeTimeout:    connectTimeout,
		MaxIdleConns:           256,
		MaxIdleConnsPerHost:    4,
		IdleConnTimeout:        time.Minute,
		MaxResponseHeaderBytes: 256 << 10,
	}
	// The proxy is the operator's own choice and usually private, so the way to it is not guarded.
	proxied := direct.Clone()
	proxied.DialContext = (&net.Dialer{Timeout: connectTimeout}).DialContext
	proxied.Proxy = func(r *http.Request) (*url.URL, error) { return proxy(r.URL) }
	return &Transport{guard: g, proxy: proxy, direct: direct, proxied: proxied}
}

// RoundTrip sends one request and follows no redirect, so that each hop is checked by itself.
func (t *Transport) RoundTrip(request *http.Request) (*http.Response, error) {
	proxy, err := t.proxy(request.URL)
	if err != nil {
		return nil, err
	}
	if proxy == nil {
		return t.direct.RoundTrip(request)
	}
	if err := t.guard.resolveAndCheck(request.Context(), request.URL); err != nil {
		return nil, err
	}
	return t.proxied.RoundTrip(request)
}

// CloseIdleConnections closes the connections kept for reuse.
func (t *Transport) CloseIdleConnections() {
	t.direct.CloseIdleConnections()
	t.proxied.CloseIdleConnections()
}

// dial checks the very address that the socket is about to connect to, so a name
// cannot resolve one way for the check and another for the connection.
func (g *Guard) dial(ctx context.Context, network, address string) (net.Conn, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	dialer := net.Dialer{Timeout: connectTimeout, Control: func(_, resolved string, _ syscall.RawConn) error {
		target, err := netip.ParseAddrPort(resolved)
		if err != nil {
			return fmt.Errorf("check the address: %w", err)
		}
		return g.Check(host, target)
	}}
	return dialer.DialContext(ctx, network, net.JoinHostPort(dialName(host), port))
}

// dialName sends the names under localhost to loopback, as RFC 6761 asks and not every resolver does.
func dialName(host string) string {
	if strings.HasSuffix(canonical(host), ".localhost") {
		return "127.0.0.1"
	}
	return host
}

// resolveAndCheck stands in for the check at dial time, which would see only the proxy.
func (g *Guard) resolveAndCheck(ctx context.Context, u *url.URL) error {
	host := canonical(u.Hostname())
	if g.allowsName(host) {
		return nil
	}
	port, err := net.DefaultResolver.LookupPort(ctx, "tcp", cmp.Or(u.Port(), u.Scheme))
	if err != nil {
		return err
	}
	ips, err := net.DefaultResolver.LookupNetIP(ctx, "ip", dialName(host))
	if err != nil {
		return err
	}
	for _, ip := range ips {
		if err := g.Check(host, netip.AddrPortFrom(ip, uint16(port))); err != nil {
			return err
		}
	}
	return nil
}
