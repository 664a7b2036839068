package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/a-h/templ"
	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/gzip"
)

const (
	plainText = "text/plain; charset=utf-8"
	jpeg      = "image/jpeg"

	// smallestCompressed is about one packet: a shorter body gains nothing.
	smallestCompressed = 1024
)

// reply is a whole answer, made before any of it is sent, so that a failure never leaves half a page.
// One reply may be sent many times at once.
type reply struct {
	status       int
	contentType  string
	cacheControl string
	location     string
	etag         string
	body         []byte
	compressed   func() []byte // does its work once, and only if a reader accepts gzip
}

func newReply(contentType string, body []byte) *reply {
	return &reply{
		status:       http.StatusOK,
		contentType:  contentType,
		cacheControl: "no-cache",
		// Weak, because it stands for the compressed bytes too.
		etag:       `W/"` + strconv.FormatUint(xxhash.Sum64(body), 36) + `"`,
		body:       body,
		compressed: sync.OnceValue(func() []byte { return compress(body) }),
	}
}

func htmlReply(r *http.Request, page templ.Component) (*reply, error) {
	buffer := templ.GetBuffer()
	defer templ.ReleaseBuffer(buffer)
	if err := page.Render(r.Context(), buffer); err != nil {
		return nil, fmt.Errorf("render the page: %w", err)
	}
	return newReply("text/html; charset=utf-8", bytes.Clone(buffer.Bytes())), nil
}

func jsonReply(value any) (*reply, error) {
	body, err := json.Marshal(value)
	if err != nil {
		return nil, fmt.Errorf("encode the answer: %w", err)
	}
	return newReply("application/json", append(body, '\n')), nil
}

// movedTo redirects to a link of this site. Browsers ask again each time, since the operator may undo a merge.
func movedTo(link string) *reply {
	rep := newReply(plainText, nil).withStatus(http.StatusMovedPermanently)
	rep.location = link
	return rep
}

func (rep *reply) withStatus(status int) *reply {
	rep.status = status
	return rep
}

func (rep *reply) send(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Add("Cache-Control", rep.cacheControl) // a closed site has said "private" already
	body := rep.body
	compressible := len(body) >= smallestCompressed && rep.contentType != jpeg
	if compressible {
		h.Set("Vary", "Accept-Encoding")
	}
	if rep.status == http.StatusMethodNotAllowed {
		h.Set("Allow", "GET, HEAD")
	}
	if rep.location != "" {
		h.Set("Location", rep.location)
	}
	if rep.status == http.StatusOK {
		h.Set("Etag", rep.etag)
		if known := r.Header.Get("If-None-Match"); known == "*" || strings.Contains(known, rep.etag[len("W/"):]) {
			w.WriteHeader(http.StatusNotModified)
			return
		}
	}
	if compressible && acceptsGzip(r.Header.Get("Accept-Encoding")) {
		h.Set("Content-Encoding", "gzip")
		body = rep.compressed()
	}
	h.Set("Content-Type", rep.contentType)
	h.Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(rep.status)
	_, _ = w.Write(body) // it fails only when the reader has gone
}

func acceptsGzip(header string) bool {
	for offer := range strings.SplitSeq(strings.ToLower(header), ",") {
		coding, weight, _ := strings.Cut(offer, ";")
		if strings.TrimSpace(coding) == "gzip" {
			q, err := strconv.ParseFloat(strings.TrimPrefix(strings.TrimSpace(weight), "q="), 64)
			return err != nil || q > 0
		}
	}
	return false
}

var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func compress(body []byte) []byte {
	var out bytes.Buffer
	zw := compressors.Get().(*gzip.Writer)
	defer compressors.Put(zw)
	zw.Reset(&out)
	_, _ = zw.Write(body) // a bytes.Buffer takes everything
	_ = zw.Close()
	return out.Bytes()
}
