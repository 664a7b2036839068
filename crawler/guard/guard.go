// Package guard keeps requests away from private, loopback and link-local addresses,
// where a feed could otherwise point the crawler at the operator's own network.
package guard

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"code.dny.dev/ssrf"
	"golang.org/x/net/idna"
)

// Setting is how the operator makes an exception.
const Setting = "ESSENCE_ALLOW_HOSTS"

// webPorts are those that a public address may be asked on. Others belong to services that are not web sites.
var webPorts = []uint16{80, 443, 8080, 8443}

// Guard decides which addresses may be dialled.
type Guard struct {
	names    []string
	prefixes []netip.Prefix
	public   *ssrf.Guardian
}

// New returns a guard that also lets through the given host names, addresses and CIDR ranges, on any port.
func New(allowed []string) (*Guard, error) {
	g := &Guard{public: ssrf.New()}
	for _, entry := range allowed {
		entry = strings.TrimSpace(entry)
		if prefix, err := netip.ParsePrefix(entry); err == nil {
			g.prefixes = append(g.prefixes, prefix)
		} else if ip, err := netip.ParseAddr(strings.Trim(entry, "[]")); err == nil {
			g.prefixes = append(g.prefixes, netip.PrefixFrom(ip.Unmap(), ip.Unmap().BitLen()))
		} else if strings.ContainsAny(entry, "/:@* ") {
			return nil, fmt.Errorf("%s: %q is not a host name, an address or a CIDR range; give no scheme, port or wildcard", Setting, entry)
		} else if entry != "" {
			g.names = append(g.names, canonical(entry))
		}
	}
	return g, nil
}

func canonical(host string) string {
	if ascii, err := idna.Lookup.ToASCII(host); err == nil {
		host = ascii
	}
	return strings.TrimSuffix(strings.ToLower(host), ".")
}

// RefusedError says that an address may not be fetched, and how to allow it.
type RefusedError struct {
	Host   string
	Reason string
}

func (e *RefusedError) Error() string {
	return fmt.Sprintf("%s is refused: %s; to fetch it all the same, add it to %s", e.Host, e.Reason, Setting)
}

// Check returns a *RefusedError unless host, which resolved to target, may be dialled.
func (g *Guard) Check(host string, target netip.AddrPort) error {
	ip := target.Addr().Unmap().WithZone("")
	if g.allowsName(host) || slices.ContainsFunc(g.prefixes, func(p netip.Prefix) bool { return p.Contains(ip) }) {
		return nil
	}
	if ssrf.IPv6NAT64Prefix.Contains(ip) { // how an IPv6-only network reaches the IPv4 address at its end
		ip = netip.AddrFrom4([4]byte(ip.AsSlice()[12:]))
	}
	if g.public.SafeAddr(ip) != nil {
		return &RefusedError{host, fmt.Sprintf("%s is a private or reserved address", ip)}
	}
	if !slices.Contains(webPorts, target.Port()) {
		return &RefusedError{host, fmt.Sprintf("%d is not a usual port for a web site", target.Port())}
	}
	return nil
}

func (g *Guard) allowsName(host string) bool {
	return len(g.names) > 0 && slices.Contains(g.names, canonical(host))
}
