package web_test

import (
	"strings"
	"testing"

	"essence/internal/browsertest"
)

func TestReadersOwnState(t *testing.T) {
	t.Parallel()
	browser := browsertest.Start(t)
	s := newSite(t, capsizes, searchGoesOn, libraryOpens, libraryQueues)
	origin := s.listen()
	open := func(t *testing.T, link string) *browsertest.Tab {
		tab := browser.Tab(t, origin, browsertest.Device{Width: 1280})
		tab.Open(link)
		return tab
	}
	slot := func(title string) string {
		return `[data-story="` + strings.TrimPrefix(s.story(title), "/story/") + `"]`
	}
	ferry, library := slot(capsizes.Title), slot(libraryOpens.Title)

	t.Run("keys", func(t *testing.T) {
		tab := open(t, "/news/week")
		tab.Press("jjkmf")
		sees(t, tab, ".lead.read .flag", "Following")
		tab.Press("mf")
		seesNo(t, tab, ".read, .flag")
		tab.Press("j")
		headline := tab.Texts(".feature h2")[0]
		tab.FollowKey("\r")
		sees(t, tab, "h1", headline)
		tab.Press("/ferry")
		tab.FollowKey("\r")
		sees(t, tab, ".results h3", "ferry")

		tab.FollowKey("?")
		tab.Click("[data-keys-off]")
		tab.Open("/news/week")
		tab.Press("jf")
		seesNo(t, tab, ".flag")
	})
	t.Run("muted words and outlets", func(t *testing.T) {
		tab := open(t, "/news/following")
		tab.Type("[data-add=words] input", "LÍBRARY\rport sel\r")
		tab.Open("/news/week")
		seesNo(t, tab, library)
		sees(t, tab, ferry, "Port Selwyn") // part of a word mutes nothing
		tab.Click("[data-muted-notice] button")
		sees(t, tab, library, "Arden")

		tab.Open("/news/sources")
		tab.Click(`[data-mute-outlet="Valley Post"]`)
		tab.Open("/news" + s.story(capsizes.Title))
		seesNo(t, tab, `#summary [data-outlet="Valley Post"]`)
		sees(t, tab, "[data-muted-notice]", "muted")
		tab.Audit()
	})
	t.Run("what is read, followed and new", func(t *testing.T) {
		tab := open(t, "/news"+s.story(capsizes.Title))
		tab.Click("[data-follow-story]")
		tab.Open("/news/search?q=otters")
		tab.Click("[data-follow-topic]")
		tab.Open("/news/week")
		sees(t, tab, ferry+".read", "Following")
		tab.Audit()

		// The reader left an hour ago, and had been sent all the news so far.
		s.exec(`UPDATE summaries SET created_at = created_at - interval '2 hours'`)
		browsertest.Eval[int](tab, `{
			const state = JSON.parse(localStorage["essence/news"]);
			localStorage["essence/news"] = JSON.stringify({ ...state, active: state.active - 3600 });
			0 }`)
		s.publish(tollRises, otters)
		tab.Open("/news/week")
		sees(t, tab, ferry+":not(.read) .flag", "Changed since you read it")
		sees(t, tab, slot(otters.Title)+" .flag", "New")
		seesNo(t, tab, library+" .flag")

		tab.Open("/news/following")
		tab.Wait("[data-list=stories] .flag")
		tab.Wait(`[data-list=topics] a[href*="/story/"]`)
		tab.Audit()
		tab.Follow("[data-list=stories] a")
		sees(t, tab, ".unread", "nine")
		tab.Open("/news" + s.story(capsizes.Title))
		seesNo(t, tab, ".unread")
	})
}
