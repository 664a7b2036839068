package admin

import (
	"net/http"
	"slices"

	"github.com/a-h/templ"

	"essence/internal/news"
)

func (s *server) overview(r *http.Request, f frame) (templ.Component, error) {
	const mostFeeds, mostHosts = 5, 10
	status, err := s.Store.Status(r.Context(), s.CodeVersion)
	if err != nil {
		return nil, err
	}
	feeds, err := s.Store.Feeds(r.Context())
	if err != nil {
		return nil, err
	}
	troubled := slices.DeleteFunc(feeds, func(feed news.Feed) bool { return !inTrouble(feed) })
	hosts, err := s.Store.HostQueues(r.Context(), mostHosts)
	return f.overviewPage(status, troubled[:min(mostFeeds, len(troubled))], len(troubled), hosts), err
}

func (s *server) pollAll(r *http.Request) (done, error) {
	return done{s.Site.Path("/admin"), "Every feed that is not paused is due now."}, s.Work.PollNow(r.Context())
}
