package news

import (
	"net/netip"
	"net/url"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// Outlet is a publisher: a site, not a feed.
type Outlet struct {
	Site     string // its identity: see SiteOf
	Name     string // what readers see
	Priority int    // the operator's preference: -1, 0 or 1
}

// SiteOf returns the registrable domain of an address, or its host where that is
// an IP address or a bare name. It returns "" for an address with no host.
func SiteOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	host := strings.TrimSuffix(strings.ToLower(u.Hostname()), ".")
	if _, err := netip.ParseAddr(host); err == nil {
		return host
	}
	if site, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		return site
	}
	return host
}
