package crawler

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"essence/crawler/feed"
	"essence/crawler/internal/plain"
	"essence/internal/news"
)

// fullPollEvery is how often a feed is asked for without validators, since some servers answer 304 for ever.
const fullPollEvery = 24 * time.Hour

// Poll asks a feed for its entries, and returns them with the feed's next state. A failure is recorded
// in that state. Store the two together: new validators without their entries would hide those for a day.
// If ctx is cancelled, the feed comes back as it was.
func (c *Crawler) Poll(ctx context.Context, f news.Feed, now time.Time) (news.Feed, []news.Entry) {
	r := request{address: f.URL, kind: &feedFile, header: validators(f, now)}
	if f.IsPage {
		r.kind = &webPage
	}
	answer, err := c.get(ctx, r)
	if err != nil && errors.Is(ctx.Err(), context.Canceled) {
		return f, nil
	}
	if err != nil && ctx.Err() != nil { // left as it was, the feed would be due again at once, for ever
		err = networkError(ctx.Err())
	}
	if err != nil {
		return failed(f, err, now), nil
	}
	defer answer.release()
	if answer.status == http.StatusNotModified {
		return succeeded(f, quieter(f.Interval), freshFor(answer.header, now), now), nil
	}
	listed, err := readListing(answer, f.IsPage)
	if err != nil {
		return failed(f, err, now), nil
	}
	if answer.movedTo != nil {
		f.URL = answer.movedTo.String()
	}
	f.Title = cmp.Or(f.Title, listed.Title)
	f.ETag, f.LastModified, f.LastFullPoll = validator(answer.header, "ETag"), validator(answer.header, "Last-Modified"), now
	return succeeded(f, intervalFor(listed.Entries, now), max(listed.TTL, freshFor(answer.header, now)), now), listed.Entries
}

func validators(f news.Feed, now time.Time) http.Header {
	header := http.Header{}
	if now.Sub(f.LastFullPoll) >= fullPollEvery {
		return header
	}
	if f.ETag != "" {
		header.Set("If-None-Match", f.ETag)
	}
	if f.LastModified != "" {
		header.Set("If-Modified-Since", f.LastModified)
	}
	return header
}

// validator returns a field only if it can be stored and sent back unchanged.
func validator(header http.Header, name string) string {
	if value := header.Get(name); value == plain.Line(value, plain.MaxName) {
		return value
	}
	return ""
}

// readListing reads an answer as a feed or a section page, and says what it is if it is neither.
func readListing(answer *response, isPage bool) (listed feed.Feed, err error) {
	if isPage {
		var page feed.Page
		page, err = feed.ParsePage(answer.body, answer.contentType, answer.url)
		if listed = page.Section(); err == nil && len(listed.Entries) == 0 {
			err = errors.New("the page has no links to articles")
		}
	} else {
		listed, err = feed.Parse(answer.body, answer.contentType, answer.url)
	}
	if err != nil && isChallenge(answer.header, answer.body) {
		err = &Error{Reason: challengeReason, cause: err}
	}
	return listed, err
}
