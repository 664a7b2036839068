package mailer

import (
	"context"
	"fmt"
	"strings"

	"essence/internal/edition"
	"essence/internal/store"
	"essence/internal/text"
	"essence/summarizer/facts"
	"essence/web/views"
)

// letter is one mail's news. Its Site has the subscriber's time zone.
type letter struct {
	views.Site

	sub     store.Subscription
	updates []update // never empty
}

func (l letter) subject() string {
	const longest = 120 // characters of a headline
	subject := fmt.Sprintf("%.*s", longest, l.updates[0].story.Headline.Text)
	if more := len(l.updates) - 1; more > 0 {
		subject += ", and " + views.Count(more, "more story", "more stories")
	}
	switch {
	case l.sub.Search != "":
		subject = fmt.Sprintf("%.*s: %s", longest/2, l.sub.Search, subject)
	case l.sub.Story != 0 && l.updates[0].continuing:
		subject = "Update: " + subject
	}
	return text.CleanLine(subject)
}

func (l letter) date() string { return l.Now().In(l.Location).Format("Monday, 2 January 2006") }

func (l letter) storyLink(u update) string { return l.Absolute(l.Story(u.story.ID)) }

func (l letter) unsubscribeLink() string {
	return l.Absolute(l.Path(views.UnsubscribeRoute + l.sub.Token))
}

func (l letter) reason() string {
	return "Every sentence is its outlet’s own. You get this mail when there is news in " + l.sub.Topic() + "."
}

// movement writes "People killed: 2 → 3".
func movement(c edition.Change) string {
	from, to := facts.Format(c.From, c.Unit), facts.Format(c.To.Value, c.Unit)
	if c.Disputed {
		return fmt.Sprintf("%s: %s or %s, disputed", c.Label, from, to)
	}
	return fmt.Sprintf("%s: %s → %s", c.Label, from, to)
}

func (l letter) plainText() string {
	var body strings.Builder
	fmt.Fprintf(&body, "ESSENCE · %s\n", l.date())
	for _, u := range l.updates {
		headline := u.story.Headline.Text
		if u.continuing {
			headline = "Update: " + headline
		}
		fmt.Fprintf(&body, "\n\n== %s ==\n%s\n", headline, l.storyLink(u))
		for _, c := range u.changes {
			fmt.Fprintf(&body, "\n* %s (%s)\n  %s\n", movement(c), c.To.Source, c.To.URL)
		}
		for _, line := range u.sentences {
			fmt.Fprintf(&body, "\n%s (%s, %s)\n%s\n", line.Text, line.Source, l.Stamp(line.At), line.URL)
		}
	}
	fmt.Fprintf(&body, "\n\n-- \n%s\nUnsubscribe: %s\n", l.reason(), l.unsubscribeLink())
	return body.String()
}

func (l letter) html(ctx context.Context) (string, error) {
	var body strings.Builder
	err := l.page().Render(ctx, &body)
	return body.String(), err
}
