package mailer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/mail"
	"strings"
	"time"

	"essence/internal/news"
	"essence/internal/store"
	"essence/internal/store/fulltext"
	"essence/internal/text"
)

// Form is a subscription as the operator typed it. With neither Search nor Story it is to the daily edition.
type Form struct {
	Address string
	Search  string
	Story   string // its number, or the address of its page
	At      string // the local time, such as "7:30" or "6pm"; empty is 07:00
	Zone    string // such as "Europe/Rome"; empty is the site's
}

func refuse(format string, args ...any) error { return store.Refusal(fmt.Sprintf(format, args...)) }

// Subscribe checks a form and stores it. The same address and topic again only changes the time.
func Subscribe(ctx context.Context, db *store.Store, form Form) (sub store.Subscription, err error) {
	if sub.Address, err = parseAddress(form.Address); err != nil {
		return sub, err
	}
	if sub.Minute, err = parseClock(cmp.Or(strings.TrimSpace(form.At), "07:00")); err != nil {
		return sub, err
	}
	sub.Zone = strings.TrimSpace(form.Zone)
	if _, err := time.LoadLocation(sub.Zone); err != nil || sub.Zone == "Local" { // which differs between workers
		return sub, refuse("%.60q is not a time zone: write it as Europe/Rome", sub.Zone)
	}
	switch search, story := text.CleanLine(form.Search), strings.TrimSpace(form.Story); {
	case search != "" && story != "":
		err = refuse("a subscription is to a search or to a story, not both")
	case search != "":
		sub.Search, err = search, checkSearch(search)
	case story != "":
		sub.Story, err = findStory(ctx, db, story)
	}
	if err != nil {
		return sub, err
	}
	return db.SaveSubscription(ctx, sub)
}

// parseAddress returns the bare address of one mailbox, which is safe in a header and in an SMTP command.
func parseAddress(typed string) (string, error) {
	const longest = 254 // RFC 5321
	parsed, err := mail.ParseAddress(strings.TrimSpace(typed))
	// The parser takes the quotes off a local part such as "a b", after which it is no address.
	if err != nil || len(parsed.Address) > longest || strings.Contains((&mail.Address{Address: parsed.Address}).String(), `"`) ||
		parsed.Address != text.CleanLine(parsed.Address) {
		return "", refuse("%.80q is not an e-mail address: write one, as reader@example.org", typed)
	}
	return parsed.Address, nil
}

func parseClock(typed string) (minute int, err error) {
	compact := strings.NewReplacer(" ", "", ".", ":").Replace(strings.ToUpper(typed))
	for _, layout := range []string{"15:04", "15", "3:04PM", "3PM"} {
		if t, err := time.Parse(layout, compact); err == nil {
			return t.Hour()*60 + t.Minute(), nil
		}
	}
	return 0, refuse("%.20q is not a time of day: write it as 07:30", typed)
}

func checkSearch(search string) error {
	query, err := fulltext.Parse(search)
	if err != nil {
		return store.Refusal(err.Error())
	}
	if query.Empty() {
		return refuse("the search %q has no word to look for", search)
	}
	return nil
}

func findStory(ctx context.Context, db *store.Store, typed string) (news.StoryID, error) {
	id, ok := news.ParseStoryID(typed)
	if !ok {
		return 0, refuse("%.80q is not a story: give its number, or the address of its page", typed)
	}
	story, err := db.Story(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return 0, refuse("there is no story %d", id)
	}
	return story.ID, err
}
