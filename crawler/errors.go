package crawler

import (
	"bytes"
	"compress/gzip"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"syscall"
	"time"

	"essence/crawler/guard"
	"essence/crawler/internal/plain"
)

// Error says in plain words why a document could not be had. Its text holds no credentials.
type Error struct {
	Reason    string
	Status    int       // the HTTP status, if the server gave a failing one
	Temporary bool      // asking again may help
	Postponed bool      // nothing was asked, so this counts against no page or feed
	Until     time.Time // when the host may be asked again, if it is paused
	Reached   string    // the address that failed, after any redirects

	cause error
}

func (e *Error) Error() string { return e.Reason }

func (e *Error) Unwrap() error { return e.cause }

func (e *Error) refused() bool {
	_, refused := errors.AsType[*guard.RefusedError](e)
	return refused
}

// IsPostponed reports whether a request was never sent, because its host is paused.
func IsPostponed(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Postponed
}

// pageRetries are the waits before a page is asked for again.
var pageRetries = []time.Duration{2 * time.Minute, 15 * time.Minute, time.Hour, 6 * time.Hour}

// RetryAt says whether and when a failed Fetch is worth repeating. failures counts this one too.
func RetryAt(err error, failures int, now time.Time) (time.Time, bool) {
	failure, ok := errors.AsType[*Error](err)
	if !ok { // we were interrupted, or the waits for a slot took too long
		failure = &Error{Temporary: true}
	}
	switch {
	case failure.Postponed:
		return failure.Until, true
	case !failure.Temporary || failures > len(pageRetries):
		return time.Time{}, false
	case failures == 1 && !failure.Until.IsZero(): // only once, or a short Retry-After would use up every try in seconds
		return failure.Until, true
	}
	return later(now.Add(pageRetries[max(failures, 1)-1]), failure.Until), true
}

func isTimeout(err error) bool {
	netErr, ok := errors.AsType[net.Error](err)
	return ok && netErr.Timeout()
}

func networkError(err error) *Error {
	failure := &Error{Temporary: true, cause: err}
	if refusal, ok := errors.AsType[*guard.RefusedError](err); ok {
		failure.Reason, failure.Temporary = refusal.Error(), false
	} else if dns, ok := errors.AsType[*net.DNSError](err); ok {
		failure.Reason = fmt.Sprintf("the name %s could not be looked up; check its spelling and this machine's network", dns.Name)
	} else if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		failure.Reason = "the site's certificate is not valid: " + certificate.Err.Error()
	} else {
		failure.Reason = connectionFault(err)
	}
	failure.Reason = plain.Line(failure.Reason, plain.MaxTitle)
	return failure
}

func connectionFault(err error) string {
	operation, _ := errors.AsType[*net.OpError](err)
	switch {
	case operation != nil && operation.Op == "proxyconnect":
		return "the proxy could not be reached; check HTTP_PROXY and HTTPS_PROXY"
	case isTimeout(err):
		return "the server took too long to answer"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "the server refused the connection"
	case errors.Is(err, syscall.ECONNRESET), errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return "the server broke off the connection"
	case errors.Is(err, syscall.ENETUNREACH), errors.Is(err, syscall.EHOSTUNREACH):
		return "there is no route to the server; check this machine's network"
	case errors.Is(err, gzip.ErrHeader), errors.Is(err, gzip.ErrChecksum):
		return "the server's compressed answer is damaged"
	}
	return "the connection failed: " + err.Error()
}

var statusReasons = map[int]string{
	http.StatusUnauthorized:               "the server wants a valid user name and password",
	http.StatusPaymentRequired:            "the server wants a subscription",
	http.StatusForbidden:                  "the server refuses us",
	http.StatusNotFound:                   "there is nothing at this address",
	http.StatusGone:                       "the publisher has removed it for good",
	http.StatusProxyAuthRequired:          "the proxy wants a user name and password",
	http.StatusTooManyRequests:            "the server asked us to slow down",
	http.StatusUnavailableForLegalReasons: "the server withholds it for legal reasons",
}

const challengeReason = "the site answers with a bot challenge, which Essence does not try to pass"

func statusError(answer *http.Response) *Error {
	status := answer.StatusCode
	reason, known := statusReasons[status]
	switch {
	case isChallenge(answer.Header, opening(answer)):
		reason = challengeReason
	case status >= http.StatusInternalServerError:
		reason = "the server is in trouble"
	case !known:
		reason = "the server gave an unexpected answer"
	}
	return &Error{
		Reason: fmt.Sprintf("%s (HTTP %d)", reason, status), Status: status,
		Temporary: status >= http.StatusInternalServerError || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout,
	}
}

// challengeSigns are words of the pages that firewalls serve in place of what was asked for.
var challengeSigns = []string{
	"<title>just a moment", "<title>attention required", "checking your browser", "cf_chl_", "captcha-delivery",
	"px-captcha", "_incapsula_resource", "are you a robot", "you are human", "you are a human", "enable javascript and cookies",
}

func isChallenge(header http.Header, page []byte) bool {
	page = bytes.ToLower(page[:min(len(page), 32<<10)])
	return header.Get("Cf-Mitigated") == "challenge" ||
		slices.ContainsFunc(challengeSigns, func(sign string) bool { return bytes.Contains(page, []byte(sign)) })
}
