package guard

import (
	"net/netip"
	"strings"
	"testing"
)

// These are checks of addresses as values: nothing is dialled.
func TestCheck(t *testing.T) {
	g, err := New([]string{" Intranet.example ", "10.1.0.0/16", "[fd00::7]", ""})
	if err != nil {
		t.Fatal(err)
	}
	for target := range strings.FieldsSeq(`127.0.0.1:80 0.0.0.0:80 10.2.0.1:80 172.16.0.1:443 192.168.1.1:80 169.254.0.9:80 100.64.0.1:80
		224.0.0.1:80 [::1]:80 [::]:80 [fe80::1%eth0]:80 [fd00::8]:80 [::ffff:127.0.0.1]:80 [64:ff9b::a00:1]:80 [2002:7f00:1::]:80 11.1.1.1:5432`) {
		if err := g.Check("gazette.example", netip.MustParseAddrPort(target)); err == nil || !strings.Contains(err.Error(), Setting) {
			t.Errorf("%s: got %v, want a refusal that names the setting", target, err)
		}
	}
	for target := range strings.FieldsSeq("11.1.1.1:443 [::ffff:11.1.1.1]:80 [64:ff9b::b01:101]:80 [2a00::1]:8080 10.1.2.3:5000 [fd00::7]:81") {
		if err := g.Check("gazette.example", netip.MustParseAddrPort(target)); err != nil {
			t.Errorf("%s: %v", target, err)
		}
	}
	if err := g.Check("intranet.example.", netip.MustParseAddrPort("192.168.1.1:81")); err != nil {
		t.Errorf("an allowed name: %v", err)
	}
}

func TestMistypedExceptionsAreErrors(t *testing.T) {
	for _, entry := range []string{"http://intranet", "intranet:8080", "10.0.0.0/33", "*.lan"} {
		if _, err := New([]string{entry}); err == nil {
			t.Errorf("%q was accepted", entry)
		}
	}
}
