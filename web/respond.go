package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"essence/internal/store"
)

const (
	// pageTimeout is the longest that making one reply may take.
	pageTimeout = 10 * time.Second
	// maxAddress is the most bytes in a path and its query.
	maxAddress = 8 << 10
	// pagesAtOnce bounds the memory that readers can take, and leaves database connections for the crawl.
	pagesAtOnce = 8
)

// handler makes the reply to a request. It writes nothing itself, and leaves its errors to failure.
type handler func(*http.Request) (*reply, error)

// problem is an error that is the reader's to know. Every other error stays in the log.
type problem struct {
	status  int
	message string
}

func (p problem) Error() string { return p.message }

func badRequest(format string, args ...any) error {
	return problem{http.StatusBadRequest, fmt.Sprintf(format, args...)}
}

func notFound(message string) error { return problem{http.StatusNotFound, message} }

// fresh serves a handler's reply, made anew for each request.
func (s *server) fresh(h handler) http.Handler {
	return s.respond(func(r *http.Request) (*reply, error) { return run(r.Context(), h, r) })
}

// cached serves a handler whose reply depends only on the address and the database.
func (s *server) cached(h handler) http.Handler {
	return s.respond(func(r *http.Request) (*reply, error) {
		return s.cache.get(r.URL.RequestURI(), func() (*reply, error) {
			queue := s.making
			if asksForAnalysis(r) {
				queue = s.analysing
			}
			// Other readers may be waiting for this reply, so it outlives the one who asked first.
			return run(context.WithoutCancel(r.Context()), queue.limit(h), r)
		})
	})
}

// slots holds a token for each handler at work.
type slots chan struct{}

// limit makes a handler wait for a free slot.
func (free slots) limit(h handler) handler {
	return func(r *http.Request) (*reply, error) {
		select {
		case free <- struct{}{}:
			defer func() { <-free }()
			return h(r)
		case <-r.Context().Done():
			return nil, r.Context().Err()
		}
	}
}

func (s *server) respond(h handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var rep *reply
		err := checkAddress(r)
		if err == nil {
			rep, err = h(r)
		}
		if err != nil {
			if r.Context().Err() != nil {
				return // the reader has gone
			}
			rep = s.failure(r, err)
		}
		SetSecurityHeaders(w.Header(), s.site.Indexable)
		rep.send(w, r)
	})
}

// run calls a handler within the time limit, and turns its panic into an error.
func run(ctx context.Context, h handler, r *http.Request) (rep *reply, err error) {
	ctx, cancel := context.WithTimeout(ctx, pageTimeout)
	defer cancel()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return h(r.WithContext(ctx))
}

// failure explains an error to the reader: as JSON in the API, and otherwise as a page.
func (s *server) failure(r *http.Request, err error) *reply {
	var p problem
	switch {
	case errors.As(err, &p):
	case errors.Is(err, store.ErrNotFound):
		p = problem{http.StatusNotFound, "There is nothing at this address. It may have been removed."}
	case errors.Is(err, context.DeadlineExceeded):
		s.log.WarnContext(r.Context(), "a page took too long", "path", r.URL.Path, "error", err)
		p = problem{http.StatusServiceUnavailable, "The server is busy. Please try again in a moment."}
	default:
		s.log.ErrorContext(r.Context(), "a page failed", "path", r.URL.Path, "error", err)
		p = problem{http.StatusInternalServerError, "The fault is ours, and its cause is in the server's log. Please try again in a moment."}
	}

	var rep *reply
	if strings.HasPrefix(r.URL.Path, "/api/") {
		rep, err = jsonReply(struct {
			Error string `json:"error"`
		}{p.message})
	} else {
		rep, err = htmlReply(r, s.site.Failure(p.status, p.message))
	}
	if err != nil {
		rep = newReply(plainText, []byte(p.message))
	}
	rep.cacheControl = "no-store"
	return rep.withStatus(p.status)
}
