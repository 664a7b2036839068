package access

import (
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// An allowance is a burst of wrong passwords, and the time in which one more is earned.
type allowance struct {
	burst int
	every time.Duration
}

var (
	eachClient = allowance{burst: 5, every: time.Minute}
	eachCrowd  = allowance{burst: 30, every: 5 * time.Second}
)

func (a allowance) limiter() *rate.Limiter { return rate.NewLimiter(rate.Every(a.every), a.burst) }

func (a allowance) wait(l *rate.Limiter, now time.Time) time.Duration {
	return time.Duration(max(0, 1-l.TokensAt(now)) * float64(a.every))
}

// guesses limits the wrong guesses at one password. Each counts against its client and against that client's
// crowd, which bounds the work that many addresses can cause. Clients that have known the password are a
// crowd apart, so strangers cannot use up their allowance.
type guesses struct {
	mu                  sync.Mutex
	clients             map[client]*rate.Limiter // those that have guessed wrong lately
	strangers, familiar *rate.Limiter
	proven              map[client]bool
}

// mostProven bounds the memory that those who know a password can take.
const mostProven = 10_000

// client is a browser that has signed in before, known by its old session, or else a network.
type client struct {
	session string
	network netip.Prefix
}

func newGuesses() *guesses {
	return &guesses{clients: map[client]*rate.Limiter{}, strangers: eachCrowd.limiter(), familiar: eachCrowd.limiter(), proven: map[client]bool{}}
}

// try calls isRight unless the client must wait. Calls take turns, so that
// a burst cannot outrun the count and only one password is hashed at a time.
func (g *guesses) try(who client, now time.Time, isRight func() bool) (right bool, wait time.Duration) {
	g.mu.Lock()
	defer g.mu.Unlock()
	crowd := g.strangers
	if who.session != "" || g.proven[who] {
		crowd = g.familiar
	}
	own := g.clients[who]
	if own == nil {
		own = eachClient.limiter()
	}
	if wait = max(eachClient.wait(own, now), eachCrowd.wait(crowd, now)); wait > 0 {
		return false, wait
	}
	if isRight() {
		if len(g.proven) < mostProven {
			g.proven[who] = true
		}
		return true, 0
	}
	own.AllowN(now, 1)
	crowd.AllowN(now, 1)
	maps.DeleteFunc(g.clients, func(_ client, l *rate.Limiter) bool { return l.TokensAt(now) >= float64(eachClient.burst) })
	g.clients[who] = own
	return false, 0
}

// networkOf says where a request is from: its address, or for IPv6 the /64 that one household is given.
// X-Forwarded-For is believed only as far back as trusted proxies wrote it.
func networkOf(r *http.Request, proxies []netip.Prefix) netip.Prefix {
	from := parseHop(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		before := parseHop(hop)
		if !before.IsValid() || !slices.ContainsFunc(proxies, func(p netip.Prefix) bool { return p.Contains(from) }) {
			break
		}
		from = before
	}
	network, _ := from.Prefix(min(64, from.BitLen()))
	return network
}

// parseHop reads an address with or without a port. It gives the zero address for anything else.
func parseHop(hop string) netip.Addr {
	hop = strings.TrimSpace(hop)
	address, err := netip.ParseAddr(hop)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(hop)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}
