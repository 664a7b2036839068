package access

import (
	"net/http"
	"net/netip"
	"testing"
	"time"
)

func TestNetworkOf(t *testing.T) {
	t.Parallel()
	proxies := []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}
	for _, c := range []struct {
		peer      string
		forwarded []string
		want      string
	}{
		{"127.0.0.1:1", []string{"192.0.2.1"}, "127.0.0.1/32"}, // not trusted for being loopback
		{"10.0.0.1:1", nil, "10.0.0.1/32"},
		{"10.0.0.1:1", []string{"198.51.100.1, 192.0.2.1"}, "192.0.2.1/32"}, // the first is the client's own claim
		{"10.0.0.1:1", []string{"198.51.100.1", "192.0.2.1:443, 10.0.0.2"}, "192.0.2.1/32"},
		{"10.0.0.1:1", []string{"192.0.2.1, unknown"}, "10.0.0.1/32"},
		{"[::ffff:10.0.0.1]:1", []string{"2001:db8::1:2:3:4"}, "2001:db8::/64"},
	} {
		r := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": c.forwarded}}
		if got := networkOf(r, proxies).String(); got != c.want {
			t.Errorf("%s forwarding %q is %s, want %s", c.peer, c.forwarded, got, c.want)
		}
	}
}

func TestAnHourOfGuessingCostsLittle(t *testing.T) {
	t.Parallel()
	g, now, hashed := newGuesses(), time.Now(), 0
	address := netip.MustParseAddr("10.0.0.0")
	for range 36_000 {
		now, address = now.Add(100*time.Millisecond), address.Next()
		g.try(client{network: netip.PrefixFrom(address, 32)}, now, func() bool { hashed++; return false })
	}
	if hashed < 720 || hashed > 750 || len(g.clients) > 30 {
		t.Errorf("hashed %d passwords and remembers %d clients, want one every 5 seconds and a minute's worth", hashed, len(g.clients))
	}
}
