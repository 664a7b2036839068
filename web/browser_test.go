package web_test

import (
	"fmt"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"essence/internal/browsertest"
	"essence/web"
)

const (
	towerReport  = "Small plane crashes into Corvin Tower in Valmora"
	searchField  = ".masthead [type=search]"
	searchButton = ".masthead form button"
)

// listen serves the site on loopback under the sub-path /news, and returns its origin.
func (s *site) listen() string {
	server := httptest.NewUnstartedServer(s)
	origin := "http://" + server.Listener.Addr().String()
	s.configure(origin+"/news", web.Options{Demo: true})
	server.Start()
	s.t.Cleanup(server.Close)
	return origin
}

func sees(t *testing.T, tab *browsertest.Tab, selector, phrase string) {
	t.Helper()
	if shown := strings.Join(tab.Texts(selector), "\n"); !strings.Contains(strings.ToLower(shown), strings.ToLower(phrase)) {
		t.Errorf("%s does not show %q:\n%s", selector, phrase, shown)
	}
}

func seesNo(t *testing.T, tab *browsertest.Tab, selector string) {
	t.Helper()
	if shown := tab.Texts(selector); len(shown) > 0 {
		t.Errorf("%s is shown: %q", selector, shown)
	}
}

func TestInABrowser(t *testing.T) {
	t.Parallel()
	browser := browsertest.Start(t)
	s := demoSite(t)
	s.illustrate()
	tower := "/news" + s.story(towerReport)
	origin := s.listen()

	// Each width meets each colour scheme, and each of those meets both states of JavaScript.
	for _, device := range []browsertest.Device{
		{Width: 390}, {Width: 1280, Dark: true}, {Width: 390, Dark: true, NoScript: true}, {Width: 1280, NoScript: true},
	} {
		t.Run(fmt.Sprintf("%+v", device), func(t *testing.T) {
			t.Parallel()
			tab := browser.Tab(t, origin, device)
			readTheDay(t, tab, tower)
			searchATopic(t, tab)
			watchFactsChange(t, tab, tower)
			readRightToLeft(t, tab)
			if scripted := len(tab.Texts("[data-follow-story]")) > 0; scripted == device.NoScript {
				t.Errorf("the Follow button is shown: %v", scripted)
			}
		})
	}
	t.Run("every page unfolded on a phone", func(t *testing.T) {
		t.Parallel()
		tab := browser.Tab(t, origin, browsertest.Device{Width: 390, Dark: true})
		for _, link := range []string{
			"/news/", "/news/archive", "/news/changes", "/news/sources", "/news/following", "/news/nowhere",
			"/news/search?q=injured+Valmora", "/news/search?q=zeppelin+Valmora", tower + "?tree=1",
		} {
			tab.Open(link)
			browsertest.Eval[int](tab, `[...document.querySelectorAll("details")].map((d) => (d.open = true)).length`)
			tab.Audit()
		}
	})
}

func readTheDay(t *testing.T, tab *browsertest.Tab, tower string) {
	tab.Open("/news/")
	tab.Audit()
	sees(t, tab, "h1", "Thursday, 16 April 2026")
	seesNo(t, tab, ".lead .others li")
	tab.Click(".lead .others summary")
	if len(tab.Texts(".lead .others li")) == 0 {
		t.Error("other headlines do not unfold")
	}
	if !browsertest.Eval[bool](tab, `document.querySelector(".lead img").naturalWidth > 0`) {
		t.Error("the lead has no picture")
	}

	tab.Follow(`[data-key="["]`)
	sees(t, tab, "h1", "Wednesday, 15 April 2026")
	tab.Follow(".nameplate")
	tab.Follow(`h2 a[href="` + tower + `"]`)
	sees(t, tab, summaryLines, "Corvin Tower")
	tab.Follow(`.toolbar a[href$="short"]`)
	if lines := tab.Texts(summaryLines); len(lines) != 2 {
		t.Errorf("the short summary is %q", lines)
	}
	tab.Click(".sources .choose")
	tab.Follow("button[form=tailor]")
	if outlets := slices.Compact(tab.Texts("#summary .credit bdi")); !slices.Equal(outlets, []string{"Northgate Wire"}) {
		t.Errorf("the summary of the first article quotes %q", outlets)
	}
}

func searchATopic(t *testing.T, tab *browsertest.Tab) {
	tab.Type(searchField, "how many were injured in Valmora")
	tab.Follow(searchButton)
	tab.Audit()
	sees(t, tab, ".answer h2", "36")
	sees(t, tab, ".results mark", "Valmora")

	tab.Open("/news/search?q=wildfire")
	tab.Follow(".histogram a")
	tab.Follow(".results h3 a")
	sees(t, tab, "h1", "wildfire")
}

func watchFactsChange(t *testing.T, tab *browsertest.Tab, tower string) {
	tab.Follow(`.masthead a[href$="/changes"]`)
	tab.Follow(`.change h3 a[href="` + tower + `#fact-1"]`)
	tab.Audit()
	sees(t, tab, "#fact-1 h3", "Reported deaths rose from 2 to 3")
	seesNo(t, tab, "#fact-1 tbody tr")
	tab.Click("#fact-1 > .chart .revises circle")
	tab.Wait("#fact-1 tr:target")
	sees(t, tab, "tr:target", "rose to three")
}

func readRightToLeft(t *testing.T, tab *browsertest.Tab) {
	tab.Open("/news/week?section=culture")
	tab.Follow(`[lang=ar] > a[href^="/news/story"], a[lang=ar][href^="/news/story"]`)
	tab.Audit()
	directions := browsertest.Eval[[]string](tab, `[...document.querySelectorAll("h1, `+summaryLines+`")].map((e) => e.lang + " " + getComputedStyle(e).direction)`)
	if len(directions) < 2 || !slices.Equal(slices.Compact(directions), []string{"ar rtl"}) {
		t.Errorf("the headline and sentences are %q", directions)
	}
}
