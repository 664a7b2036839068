package web

import (
	"errors"
	"net/http"

	"essence/internal/store"
)

// unsubscribe ends a subscription on a POST, from its own form or from a mail program (RFC 8058).
// The token is all the proof it asks for.
func (s *server) unsubscribe(r *http.Request) (*reply, error) {
	page := s.site.Unsubscribed()
	sub, err := s.store.SubscriptionByToken(r.Context(), r.PathValue("token"))
	switch {
	case errors.Is(err, store.ErrNotFound):
		// A link that was cut short must not say that it worked.
		return nil, notFound("This subscription has already ended, or the link to it is incomplete.")
	case err != nil:
		return nil, err
	case r.Method != http.MethodPost:
		page = s.site.ConfirmUnsubscribe(sub.Address, sub.Topic())
	default:
		if err := s.store.RemoveSubscription(r.Context(), sub.ID); err != nil {
			return nil, err
		}
	}
	rep, err := htmlReply(r, page)
	if err == nil {
		rep.cacheControl = "no-store"
	}
	return rep, err
}
