package browsertest

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestFaultsAreNoticed(t *testing.T) {
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, `<!DOCTYPE html><title>Faulty</title><p style="width: 900px">Wide</p>
			<img src="`+other.URL+`/tracker.gif"><img src="/lost.gif"><script>console.error("alas"); missing()</script>`)
	}))
	defer site.Close()

	tab := Start(t).Tab(t, site.URL, Device{Width: 390})
	tab.Open("/")
	faults := strings.Join(append(tab.audit(), tab.watch.take()...), "\n")
	for _, want := range []string{"scrolls sideways", "image-alt", "another origin", "404", "alas", "missing is not defined"} {
		if !strings.Contains(faults, want) {
			t.Errorf("no fault mentions %q:\n%s", want, faults)
		}
	}
}
