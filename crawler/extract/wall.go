package extract

import (
	"slices"
	"strings"
)

// Walls are short. These sizes keep the phrases below from condemning a full article that quotes them.
const (
	maxNoticeSize = 3000 // a consent wall or a challenge
	maxTeaserSize = 1500 // above an invitation to subscribe
	maxLockedSize = 600  // on a page that only declares itself locked, as metered sites do with full text
)

// challengeTitles are whole titles of pages that stand in for the one asked for.
var challengeTitles = []string{
	"just a moment", "one moment please", "attention required", "attention required cloudflare", "access denied", "403 forbidden",
	"access to this page has been denied", "pardon our interruption", "are you a robot", "robot check", "security check",
	"human verification", "verifying your connection", "making sure you re not a bot", "client challenge", "ddos guard",
}

var challengePhrases = []string{
	"verify you are human", "verifying you are human", "verify that you are human", "confirm you are a human", "are not a robot",
	"re not a robot", "checking your browser", "enable javascript and cookies", "enable js and disable", "complete the security check",
	"unusual traffic from your", "unusual activity from your", "please enable javascript", "need to enable javascript", "request unsuccessful",
}

var consentPhrases = []string{
	"we use cookies", "site uses cookies", "we and our partners", "accept all cookies", "your privacy choices",
	"we value your privacy", "store and/or access information", "wir verwenden cookies", "wir nutzen cookies", "wir und unsere partner",
	"mit werbung und tracking", "nous utilisons des cookies", "nos partenaires utilis", "utilizamos cookies", "usamos cookies",
	"nuestros socios", "utilizziamo i cookie", "i nostri partner", "gebruiken cookies", "gebruikt cookies", "använder cookies",
}

var paywallPhrases = []string{
	"subscribe to continue", "subscribe to read", "subscribe to unlock", "subscribe to keep reading", "to continue reading",
	"sign in to continue", "log in to continue", "register to continue", "for subscribers only", "only available to subscribers",
	"exclusive to subscribers", "already a subscriber", "reached your limit", "reached your article limit", "to read the full article",
	"weiterlesen mit", "bereits abonnent", "nur für abonnenten", "réservé aux abonnés", "réservée aux abonnés", "déjà abonné",
	"exclusivo para suscriptores", "suscríbete para seguir", "ya eres suscriptor", "exclusivo para assinantes", "riservato agli abbonati",
	"sei già abbonato", "alleen voor abonnees", "有料会員", "会員限定です", "有料記事",
}

// walled reports whether the page shows something else in place of its article. root holds p.Text.
func walled(p Page, m *metadata, l *layout, root int) bool {
	if m.locked() && l.inside(root, hidden) {
		return true // the text was sent, but readers are not shown it, and a wall is not to be bypassed
	}
	size := textSize([]byte(p.Text))
	if size > maxNoticeSize {
		return false
	}
	text := strings.ToLower(p.Text)
	return !m.declaresArticle() && isChallenge(p.Title, text) || isConsentWall(p, text) || isTeaser(size, m, l, root)
}

func isChallenge(title, text string) bool {
	return slices.Contains(challengeTitles, phrase(title)) || len(text) < maxTeaserSize && containsAny(text, challengePhrases)
}

// isConsentWall looks only at the opening, where a report about cookies does not speak in the first person.
func isConsentWall(p Page, text string) bool {
	const opening = 300 // bytes
	text = text[:min(len(text), opening)]
	return containsAny(text, consentPhrases) && !strings.ContainsAny(text, "“„«") &&
		containsAny(strings.ToLower(p.Text), []string{"cookie", "tracking"})
}

func isTeaser(size int, m *metadata, l *layout, root int) bool {
	const reach, noticeSize = 5, 300 // blocks after the text, and the longest invitation
	if size > maxTeaserSize {
		return false
	}
	if size < maxLockedSize && m.locked() {
		return true
	}
	near := l.blocks[l.boxes[root].start:min(l.boxes[root].end+reach, len(l.blocks))]
	return slices.ContainsFunc(near, func(b block) bool {
		return b.size < noticeSize && containsAny(strings.ToLower(b.text), paywallPhrases)
	})
}
